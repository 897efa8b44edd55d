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
// `simple_model`, which makes a model of your class, with `Agent`, `Setup` and `TableReader`.
#include "core/sim/ai/simple_model.hpp"

namespace skirmish {

using facade::Map;
using facade::Scenario;
using facade::Setup;
using facade::World;

}  // namespace skirmish
