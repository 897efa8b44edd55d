#pragma once

#include <string>

#include "core/models/lua/source.hpp"

// What other Luas have and a script lacks. Each such name is nil, so that a library can test for
// it. The error that comes of using it is then put into better words.
namespace skirmish::lua {

/// `name` is a global, or a member such as "string.dump".
[[nodiscard]] bool is_missing(std::string_view name);
/// Says why something is missing, and what to write instead.
[[nodiscard]] std::string why_missing(std::string_view name);
/// `why_missing`, if the message is Lua's own about using a missing thing at that line. Otherwise
/// the message.
[[nodiscard]] std::string with_nil_explained(std::string message, const Source& source, int line);

}  // namespace skirmish::lua
