// toml++ can print too, but it sorts keys and lengthens decimals; this keeps the author's form.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/memos.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

using Kind = Value::Kind;

bool is_table_array(const Value& value) {
  return value.is(Kind::array) && !value.children().empty() &&
         std::ranges::all_of(value.children(), [](const Value& v) { return v.is(Kind::table); });
}

bool has_header(const Value& value) { return value.is(Kind::table) || is_table_array(value); }

std::string print_entry(const Value& value) {
  constexpr std::size_t longest_line = 90;
  std::string text = print_inline(value);
  if (value.is(Kind::array) && text.size() > longest_line) {
    text = "[\n";
    for (const Value& item : value.children()) text += "  " + print_inline(item) + ",\n";
    text += "]";
  }
  return print_key(value.key()) + " = " + text + "\n";
}

std::string print_table(const Value& table, const std::string& prefix) {
  return remembered(table, prefix, [&] {
    std::string out;
    for (const Value& child : table.children()) {
      if (!has_header(child)) out += print_entry(child);
    }
    for (const Value& child : table.children()) {
      if (!has_header(child)) continue;
      const std::string path = prefix + print_key(child.key());
      if (child.is(Kind::table)) {
        if (child.children().empty() || !std::ranges::all_of(child.children(), has_header))
          out.append("\n[").append(path).append("]\n");
        out += print_table(child, path + ".");
      } else {
        for (const Value& item : child.children())
          out.append("\n[[").append(path).append("]]\n").append(print_table(item, path + "."));
      }
    }
    return out;
  });
}

}  // namespace

std::string print_key(const std::string& key) {
  const bool bare = std::all_of(key.begin(), key.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  });
  return bare && !key.empty() ? key : quote(key);
}

std::string print_toml(const Value& document) { return print_table(document, ""); }

std::string print_inline(const Value& value) {
  std::vector<std::string> parts;
  for (const Value& child : value.children()) {
    parts.push_back((value.is(Kind::table) ? print_key(child.key()) + " = " : "") +
                    print_inline(child));
  }
  switch (value.kind()) {
    case Kind::none:
      break;
    case Kind::boolean:
      return value.as_boolean() ? "true" : "false";
    case Kind::integer:
      // TOML's whole numbers end below 2^63.
      return value.as_text().empty() ? std::to_string(value.as_integer()) : quote(value.as_text());
    case Kind::decimal: {
      const std::string text = fmt::format("{}", value.as_decimal());
      return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
    }
    case Kind::text:
      return quote(value.as_text());
    case Kind::array:
      return "[" + join(parts, ", ") + "]";
    case Kind::table:
      return parts.empty() ? "{}" : "{ " + join(parts, ", ") + " }";
  }
  return "(not set)";
}

}  // namespace skirmish
