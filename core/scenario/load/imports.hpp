#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "core/document/edit.hpp"
#include "core/scenario/model.hpp"

namespace skirmish {

/// Replaces a document's references to other files (`map.file`, `[import]`) with their contents.
/// Relative paths start at `folder`. What the document says itself lies over what it imports. The
/// key `encoding` is used up.
void resolve_imports(Value& document, const std::filesystem::path& folder, const Registry& registry,
                     Warnings& warnings);

/// Reads a scenario's file over those that it includes, and applies `--set` assignments.
[[nodiscard]] Value read_document(const std::filesystem::path& path,
                                  const std::vector<std::string>& overrides);
/// Likewise for a scenario that has no file.
[[nodiscard]] Value read_document(const Value& own, const std::vector<std::string>& overrides);

/// `read_document`, and then `resolve_imports`.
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

  /// As `read_document`.
  [[nodiscard]] Value read(const std::filesystem::path& path,
                           const std::vector<std::string>& overrides);

 private:
  /// What these changes make of a part of the scenario. It is frozen, so an `[import]` or a `[map]`
  /// remembers what its files held.
  struct Part {
    std::vector<Override> changes;
    Value value;
  };

  /// `parts` has the few that were used last, in that order.
  static const Value& kept(std::vector<Part>& parts, std::vector<Override> changes,
                           const std::function<Value()>& make);

  std::mutex mutex_;
  std::filesystem::path path_;
  std::vector<Part> layers_;  // Whole documents, before any other change.
  std::vector<Part> sections_;
};

/// Reads a Moving AI `.map` file into the `rows` of a scenario's map.
[[nodiscard]] Value import_moving_ai_map(const std::filesystem::path& path,
                                         const Location& named_at);

}  // namespace skirmish
