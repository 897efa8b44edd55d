#pragma once

#include <filesystem>
#include <set>

#include "core/document/value.hpp"

namespace skirmish {

/// All that a table's files say, in order, without their spacing and comments.
struct Wording {
  bool is_xml = false;
  std::vector<std::string> words = {};
};

/// A folder's tables, and its other files by name.
struct FolderContents {
  Value tables = Value::table();
  std::map<std::string, std::filesystem::path> sources;  ///< For each table.
  std::map<std::string, Wording> wordings;               ///< Likewise.
  std::set<std::filesystem::path> read;
  std::map<std::string, std::filesystem::path> others;
};

}  // namespace skirmish
