#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/runs/sweep.hpp"

namespace skirmish {

/// Gathers what loading finds in the entries of a batch, and tells each thing once. It says that a
/// change has no effect only if that is so in every entry that has the change.
class BatchWarnings {
 public:
  void add(Warnings findings, const std::filesystem::path& file, const Variant& variant);
  void pass_on(Warnings& warnings) const;

 private:
  struct Idle {
    std::string scope;  ///< The named variant that makes the change, or empty for all entries.
    std::size_t entries = 0;
  };

  Warnings found_;
  std::set<std::string> told_;
  std::map<std::string, std::size_t> entries_;  // By scope.
  std::map<std::string, Idle> idle_;            // By the place of the change.
};

}  // namespace skirmish
