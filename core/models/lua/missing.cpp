#include "core/models/lua/missing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/lua/tokens.hpp"

namespace skirmish::lua {
namespace {

/// For each name, the rest of a sentence that begins "there is no NAME here, ".
const std::map<std::string, std::string_view, std::less<>>& missing_things() {
  static const auto things = [] {
    std::map<std::string, std::string_view, std::less<>> all;
    const auto add = [&](std::string_view names, std::string_view why) {
      for (const std::string& name : words(names)) all[name] = why;
    };
    add("coroutine",
        "as a paused function can't be saved in a replay; keep the step that it has reached in "
        "memory, or use a sequence of the module \"skirmish.tree\"");
    add("os",
        "as the clock and the system differ between runs; use me.now_ms for the time, and "
        "math.random needs no seed");
    add("io",
        "as a replay must run without any other file; use print to show text in explain, and "
        "params or require to bring data in");
    add("load loadstring",
        "as all code must be known when the script loads; write a function, or require a module");
    add("dofile loadfile",
        "as a replay must hold every file; use require, which finds files in the script's folder");
    add("package module",
        "as require looks only in the script's folder and below; name a module by its path from "
        "there, as in require(\"lib.class\"), and end it by returning its table");
    add("debug",
        "as it could change what all units share; an error names its line anyway, and print "
        "shows values in explain");
    add("collectgarbage",
        "as the collector's work differs between runs; leave the call out, since garbage is "
        "collected between thoughts");
    add("utf8", "as the limits can't count its work; use string.byte, or a pattern");
    add("string.pack string.unpack string.packsize",
        "as their bytes differ between machines; keep the values in a table");
    add("string.dump", "as bytecode is not safe to load; memory can hold the function itself");
    add("jit ffi", "as this is Lua 5.4 and not LuaJIT; use plain tables and functions");
    add("bit bit32", "as this is Lua 5.4; use the operators &, |, ~, << and >>");
    add("setfenv getfenv", "as this is Lua 5.4; pass a table, or declare a local _ENV");
    add("table.getn table.maxn", "as this is Lua 5.4; write #list");
    add("math.mod", "as this is Lua 5.4; use % or math.fmod");
    add("math.log10", "as this is Lua 5.4; write math.log(x, 10)");
    add("math.ldexp math.frexp", "as this is Lua 5.4; use ^ and math.log(x, 2)");
    add("math.cosh math.sinh math.tanh", "as this is Lua 5.4; work it out from math.exp");
    return all;
  }();
  return things;
}

/// The first missing thing that a line names. If `member` is given, it must end in that.
std::string missing_in_line(std::string_view line, std::string_view member) {
  const std::vector<Token> tokens = tokens_of(line);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!member.empty() && tokens[i] != member) continue;
    const bool is_member = i >= 2 && tokens[i - 1] == "." && tokens[i - 2] != "_G";
    std::string name =
        is_member ? fmt::format("{}.{}", tokens[i - 2], tokens[i]) : std::string(tokens[i]);
    if (is_missing(name) && (member.empty() || (i >= 2 && tokens[i - 1] == "."))) return name;
  }
  return "";
}

}  // namespace

bool is_missing(std::string_view name) { return missing_things().contains(name); }

std::string why_missing(std::string_view name) {
  return fmt::format("there is no {} here, {}", name, missing_things().find(name)->second);
}

// Lua's message ends in what it knows of the nil, as in "(global 'os')" or "(field 'dump')".
std::string with_nil_explained(std::string message, const Source& source, int line) {
  if (!message.starts_with("attempt to call a nil value") &&
      !message.starts_with("attempt to index a nil value"))
    return message;
  const std::vector<std::string_view> parts = split(message, '\'');
  const std::vector<std::string_view> lines = split(source.code, '\n');
  const std::string_view variable = parts.size() == 3 ? parts[1] : "";
  std::string name;
  if (parts[0].ends_with("(global ")) {
    name = variable;
  } else if (parts[0].ends_with("(local ") || parts[0].ends_with("(upvalue ")) {
    if (const auto alias = source.aliases.find(variable); alias != source.aliases.end())
      name = alias->second;
  } else if (line >= 1 && line <= std::ssize(lines)) {
    name = missing_in_line(lines[static_cast<std::size_t>(line) - 1], variable);
  }
  return is_missing(name) ? why_missing(name) : message;
}

}  // namespace skirmish::lua
