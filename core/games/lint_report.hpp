#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/document/value.hpp"

namespace skirmish::lint {

struct Report {
  std::vector<std::pair<std::string, std::int64_t>> counts;
  std::vector<Finding> findings;                ///< By file and line, none twice.
  std::set<std::filesystem::path> tables_read;  ///< The games' files, in normal form.

  /// Adds to the count of this name.
  void count(const std::string& name, std::size_t amount);
  void add(Severity severity, const Location& where, std::string code, std::string message);
  void add(const InputError& error, std::string code);
  [[nodiscard]] std::int64_t total(Severity severity) const;
  [[nodiscard]] Value to_value() const;
};

struct Options {
  bool all = false;  ///< For Diablo II, every row and not only those that pets use.
  /// Stock folders that the linted one lies over, in order.
  std::vector<std::filesystem::path> bases = {};
  std::string encoding = {};   ///< Of files that are not UTF-8, if the user has stated it.
  bool is_for_engine = false;  ///< Whether a scenario is an outside game's even without `[game]`.

  /// That encoding, for a scenario.
  [[nodiscard]] std::vector<std::string> overrides() const;
};

[[nodiscard]] std::string_view name_of(Severity severity);

}  // namespace skirmish::lint
