#pragma once

#include <filesystem>
#include <string>

#include "core/document/value.hpp"

// The files that are written for Skirmish itself: scenarios, spreadsheets and Lua scripts. They are
// UTF-8, as TOML demands, even beside a game's files that are not. So a stated encoding is for
// those of them that are not UTF-8.
namespace skirmish {

/// What is stated of a scenario's own bytes, or nothing. `given` is from the command line, and
/// outranks the scenario's key `encoding`.
[[nodiscard]] std::string scenario_encoding(std::string_view bytes, const std::string& given,
                                            const Location& file);

/// What a scenario's key `encoding` states, or nothing.
[[nodiscard]] std::string stated_encoding(const Value& document);

/// What is stated of another such file's bytes, if the scenario states `encoding`.
[[nodiscard]] std::string encoding_beside_scenario(std::string_view bytes,
                                                   const std::string& encoding);

/// The length of the Lua comment or string that `text` starts with, or 0. `text` is not empty.
[[nodiscard]] std::size_t lua_comment_or_string(std::string_view text);

/// Its source, without carriage returns. Throws if bytes outside its comments don't decode.
[[nodiscard]] std::string read_lua_script(const std::filesystem::path& path,
                                          const Location& named_at, const std::string& encoding);

}  // namespace skirmish
