#pragma once

#include <filesystem>

#include "core/document/edit.hpp"

// A scenario lies over the files that it includes, and over their and its own spreadsheets.
namespace skirmish {

/// One of the files that a scenario is made of.
struct Layer {
  std::filesystem::path path;
  std::string encoding;       ///< What its bytes are read in, as `decode_text` takes it.
  std::string sheet_of = {};  ///< "types" or "skills", if it is a spreadsheet.
  char decimal = 0;           ///< A spreadsheet's decimal mark, if one is stated.
};

struct LayeredScenario {
  Value document;
  std::vector<Layer> layers;  ///< From the lowest to the scenario's own file.
};

/// Whether it changes which files are read, or how.
[[nodiscard]] bool chooses_layers(const Override& change);

/// Reads a scenario's file and those below it. Of the changes, it makes only those that choose
/// layers. A scenario with no name takes its own file's.
[[nodiscard]] LayeredScenario read_layers(const std::filesystem::path& path,
                                          const std::vector<Override>& changes = {});
/// Likewise for a scenario that has no file. Its paths start at the current folder.
[[nodiscard]] Value with_layers(Value own, const std::vector<Override>& changes);

struct NamedFiles {
  std::vector<std::filesystem::path> included;
  std::vector<std::filesystem::path> sheets;
};

/// The layers that a file names itself. None if it can't be read.
[[nodiscard]] NamedFiles files_named_by(const std::filesystem::path& path);

/// Whether it has all that a fight needs, unlike a file that is only there to be included.
[[nodiscard]] bool is_whole_scenario(const Value& document);

}  // namespace skirmish
