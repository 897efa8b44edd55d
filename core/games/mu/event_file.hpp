#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/games/mu/tokens.hpp"

namespace skirmish::mu {

/// The settings of one of MuEmu's events, such as `Data/Event/Raklion.dat`: sections of numbers.
class EventFile {
 public:
  /// In the folder `Event` in or beside the last of these monster folders that has it.
  [[nodiscard]] static std::optional<EventFile> find(
      const std::vector<std::filesystem::path>& folders, const std::string& name,
      const std::string& encoding);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The first `count` numbers of a section, as an array. Throws if it has fewer.
  [[nodiscard]] Value numbers(int section, std::size_t count) const;
  /// All the numbers of a section. None if there is no such section.
  [[nodiscard]] Value numbers(int section) const;

 private:
  EventFile(std::filesystem::path path, const std::string& encoding);

  std::filesystem::path path_;
  Location file_;
  std::vector<Token> tokens_;
};

/// IGCN's settings for the Kanturu event, in or beside the last of these folders that has them.
[[nodiscard]] std::optional<std::filesystem::path> find_igcns_kanturu(
    const std::vector<std::filesystem::path>& folders);

}  // namespace skirmish::mu
