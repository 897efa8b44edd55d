#pragma once

#include <filesystem>
#include <optional>

#include "core/document/reader.hpp"

namespace skirmish {

/// The file that a value names. Its path starts at `folder`, or at its own file if that is shared.
[[nodiscard]] std::filesystem::path path_named(const Input& name,
                                               const std::filesystem::path& folder);

/// A scenario whose references to other files are being resolved.
struct Importing {
  std::filesystem::path folder;  ///< Where its relative paths start.
  std::string encoding;          ///< Empty if it states none.
  Warnings& warnings;

  [[nodiscard]] std::filesystem::path path_of(const Input& name) const {
    return path_named(name, folder);
  }
};

/// Reads one game's or model's own files into a scenario. A `ModelKind` brings it along, so that
/// the engine knows no game's files.
class Importer {
 public:
  Importer() = default;
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  virtual ~Importer() = default;

  /// Its keys in `[import]`.
  [[nodiscard]] virtual std::vector<std::string> keys() const { return {}; }
  /// The tables that one of those keys names, for its model's section.
  [[nodiscard]] virtual Value import(const std::string& /*key*/, const Input& /*names*/,
                                     const Importing& /*into*/) const {
    return {};
  }
  /// Adds to the document the files that its model's types name.
  virtual void import_for_types(Value& /*document*/, const Importing& /*into*/) const {}
  /// The `rows` of a map, or nothing if the file is no terrain of this game.
  [[nodiscard]] virtual std::optional<Value> import_map(const std::filesystem::path& /*file*/,
                                                        const Location& /*named_at*/,
                                                        Warnings& /*warnings*/) const {
    return std::nullopt;
  }
};

}  // namespace skirmish
