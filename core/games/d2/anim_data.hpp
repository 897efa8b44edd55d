#pragma once

#include <string_view>

#include "core/document/value.hpp"

namespace skirmish::d2 {

/// Reads AnimData.d2 as the table `animdata`, with only the modes that a fight can need. Throws an
/// `InputError` that names the byte at which the file is damaged.
[[nodiscard]] Value read_anim_data(std::string_view bytes, const Location& where);

}  // namespace skirmish::d2
