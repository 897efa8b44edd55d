#include "core/base/version.hpp"

namespace skirmish {

std::string build_name() { return SKIRMISH_BUILD_NAME; }

}  // namespace skirmish
