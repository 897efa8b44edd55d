#pragma once

#include <filesystem>
#include <mutex>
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

/// Gives what `load_document` does, for many variants of a scenario in turn. It reads the scenario
/// and what that imports only once, and the documents share all that their overrides leave alone.
/// It keeps only the latest scenario. Any thread may call it.
class VariantDocuments {
 public:
  [[nodiscard]] Value load(const std::filesystem::path& path,
                           const std::vector<std::string>& overrides, const Registry& registry,
                           Warnings& warnings);

 private:
  /// An `[import]` or a `[map]` as these overrides make it. It is frozen, so it remembers what its
  /// files held.
  struct Section {
    std::vector<std::string> overrides;
    Value value;
  };

  [[nodiscard]] Value with_overrides(const std::filesystem::path& path,
                                     const std::vector<std::string>& overrides);

  std::mutex mutex_;
  std::filesystem::path path_;
  std::vector<std::string> encoding_;  // The overrides that set it.
  Value parsed_;
  std::vector<Section> sections_;  // The few that were used last, in that order.
};

/// Reads a Moving AI `.map` file into the `rows` of a scenario's map.
[[nodiscard]] Value import_moving_ai_map(const std::filesystem::path& path,
                                         const Location& named_at);

}  // namespace skirmish
