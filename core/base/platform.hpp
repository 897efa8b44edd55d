#pragma once

// Everything that needs the operating system beyond the standard library.
namespace skirmish {

[[nodiscard]] int process_id();
[[nodiscard]] bool stdout_is_terminal();
[[nodiscard]] bool stderr_is_terminal();

}  // namespace skirmish
