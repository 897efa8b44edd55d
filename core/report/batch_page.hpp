#pragma once

#include "core/batch/stored_batch.hpp"

namespace skirmish::report {

/// Writes the page for one batch, or for two and how they differ.
void write_batch_page(std::vector<StoredBatch>& batches, const std::filesystem::path& file);

}  // namespace skirmish::report
