#include "core/models/lua/loaded_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/lua/chunks.hpp"

namespace skirmish::lua {

LoadedFiles::LoadedFiles(const Source& script) : files_{{&script, "script", script_chunk}} {}

LoadedFiles::File& LoadedFiles::add_module(const Source& source, const std::string& label,
                                           bool is_built_in) {
  constexpr std::size_t longest = 50;  // Lua would cut a longer name in its messages.
  const auto known = std::ranges::find(files_.begin() + 1, files_.end(), &source, &File::source);
  if (known != files_.end()) return *known;
  std::string chunk = "=" + label;
  if (label.size() > longest || chunk == script_chunk || chunk == library_chunk)
    chunk = fmt::format("={}~{}", label.substr(label.size() - std::min(label.size(), longest)),
                        files_.size());
  return files_.emplace_back(File{&source, label, std::move(chunk), is_built_in});
}

std::uint32_t LoadedFiles::number_of(std::string_view chunk) const {
  return static_cast<std::uint32_t>(std::ranges::find(files_, chunk, &File::chunk) -
                                    files_.begin());
}

const LoadedFiles::File* LoadedFiles::file_on_top(lua_State* state) const {
  lua_Debug function;
  lua_pushvalue(state, -1);
  lua_getinfo(state, ">S", &function);
  const std::uint32_t file = number_of(function.source);
  return file < files_.size() && lua_iscfunction(state, -1) == 0 ? &files_[file] : nullptr;
}

Place LoadedFiles::place_at(lua_State* state, int level) const {
  for (lua_Debug frame; lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    const std::uint32_t file = number_of(frame.source);
    if (file < files_.size() && !files_[file].is_built_in) return {file, frame.currentline};
  }
  return {};
}

Place LoadedFiles::take_place(std::string& message) const {
  const std::size_t colon = message.find(':');
  const std::size_t end = message.find(": ");
  if (end == std::string::npos || end == colon) return {};
  const std::string chunk = "=" + message.substr(0, colon);
  const std::uint32_t file = number_of(chunk);
  const auto line = parse_integer(message.substr(colon + 1, end - colon - 1));
  if (!line || (file == files_.size() && chunk != library_chunk)) return {};
  message.erase(0, end + 2);
  const Place inner = take_place(message);  // An error that has passed through a call back.
  if (inner.line != 0 || file == files_.size() || files_[file].is_built_in) return inner;
  return {file, static_cast<int>(*line)};
}

}  // namespace skirmish::lua
