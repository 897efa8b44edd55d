#pragma once

#include <functional>

#include "core/batch/run.hpp"

namespace skirmish {

/// Calls `visit` for the runs of two result folders, paired by scenario, variant and seed, one
/// scenario after another. A run without a twin has null for it. With `any_names`, two folders of
/// one scenario each are paired whatever those are called.
void for_each_pair(const std::filesystem::path& a, const std::filesystem::path& b, bool any_names,
                   const std::function<void(const RunResult* a, const RunResult* b)>& visit);

}  // namespace skirmish
