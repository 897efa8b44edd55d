#include "cli/cli.hpp"
#include "core/base/platform.hpp"
#include "core/jobs/registry.hpp"

int main(int argc, char** argv) {
  skirmish::survive_failed_writes();
  return skirmish::cli::run({argv + 1, argv + argc}, skirmish::builtin_models(),
                            skirmish::cli::Console::standard());
}
