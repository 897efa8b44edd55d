#pragma once

#include <string>

namespace skirmish {

/// What the exception in flight says, whatever its type. Call it only in a `catch`. An interruption
/// and a lack of memory are no fault of the code that threw, so those are thrown on.
[[nodiscard]] std::string words_of_exception();

}  // namespace skirmish
