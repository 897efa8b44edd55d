#pragma once

// All that a program with models of its own needs. docs/own-model.md is the guide.
#include "cli/cli.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "core/tools/registry.hpp"
