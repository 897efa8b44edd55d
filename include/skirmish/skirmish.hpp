#pragma once

// All that a program with models of its own needs. docs/own-model.md is the guide.
#include "cli/cli.hpp"
#include "core/jobs/registry.hpp"
#include "core/sim/simple_model.hpp"
