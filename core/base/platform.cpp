#include "core/base/platform.hpp"

#include <unistd.h>

namespace skirmish {

int process_id() { return getpid(); }
bool stdout_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace skirmish
