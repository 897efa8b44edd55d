#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/document/value.hpp"
#include "core/scenario/model.hpp"

namespace skirmish {

/// Replaces a document's references to other files (`map.file`, `[import]`) with their contents.
/// Relative paths start at `folder`. What the document says itself lies over what it imports. The
/// key `encoding` is used up.
void resolve_imports(Value& document, const std::filesystem::path& folder, const Registry& registry,
                     Warnings& warnings);

/// Reads a scenario file, applies `--set` assignments, and resolves its imports. A scenario with
/// no name takes the file's.
[[nodiscard]] Value load_document(const std::filesystem::path& path,
                                  const std::vector<std::string>& overrides,
                                  const Registry& registry, Warnings& warnings);

/// Reads a Moving AI `.map` file into the `rows` of a scenario's map.
[[nodiscard]] Value import_moving_ai_map(const std::filesystem::path& path,
                                         const Location& named_at);

}  // namespace skirmish
