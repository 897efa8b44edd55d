#pragma once

/// \file
/// For an AI that thinks for one unit at a time. docs/own-model.md is the guide, and docs/api.md
/// lists every call.
///
///     class Guard {
///      public:
///       struct Mind {                                // All that one unit remembers.
///         static void fields(auto& self, auto&& field) {}
///       };
///       Guard(Setup& setup, TableReader& ai);        // Reads one type's `ai` table.
///       void think(Agent& agent, Mind& mind) const;  // Makes one decision.
///     };
///
///     int main(int argc, char** argv) {
///       return cli::run_program(argc, argv, {simple_model<Guard>("guard")});
///     }
///
/// The contract: `think` may run on any thread, and for units in any order. It must depend only on
/// its `Agent`, its `Mind` and what the constructor read. `run --self-check` tests that.

// `cli::run_program`: Skirmish's command line, with your models added.
#include "cli/cli.hpp"
// `TableReader` and `Input`: keys and values, with errors that name the file and line.
#include "core/document/reader.hpp"
// `Setup`: a scenario's skills and states, and your reasons, AI states, messages and metrics.
#include "core/scenario/load/setup.hpp"
// `Agent`: what a unit sees and does.
#include "core/sim/ai/agent.hpp"
// `simple_model`: makes a model of your class.
#include "core/sim/ai/simple_model.hpp"
// `builtin_models`.
#include "core/commands/registry.hpp"
