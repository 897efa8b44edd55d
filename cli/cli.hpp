#pragma once

#include <string>
#include <vector>

#include "core/scenario/model.hpp"
#include "core/sim/ai/brain.hpp"

namespace skirmish::cli {

struct Console;

enum ExitCode : int {
  fine = 0,
  differs = 1,  ///< Or an expectation failed.
  bad_input = 2,
  io_failure = 3,  ///< Or a damaged replay.
  interrupted = 130,
};

/// Runs one command line, given without the program's name, and returns its exit code.
int run(const std::vector<std::string>& arguments, const Registry& registry, const Console& plain);

/// The whole of a program's `main`: Skirmish's command line, with these models beside its own.
int run_program(int argc, char** argv, const Registry& own_models = {});

}  // namespace skirmish::cli
