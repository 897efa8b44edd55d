#pragma once

#include <optional>
#include <string>

#include "core/base/error.hpp"

namespace skirmish {

/// What to write instead, if the parser stopped at one of the mistakes that beginners make.
/// `complaint` is the parser's own description.
[[nodiscard]] std::optional<std::string> toml_advice(std::string_view text, const Location& where,
                                                     std::string_view complaint);

}  // namespace skirmish
