#pragma once

#include "core/commands/command.hpp"

namespace skirmish::commands {

struct TableRequest {
  std::optional<std::string> folder;
  std::optional<std::string> out;
  std::vector<std::string> metrics;
  FolderOption scrutiny;
};

struct TableResult {
  std::optional<std::string> file;               ///< That it was written to.
  std::function<void(std::ostream&)> write_csv;  ///< Reads the batch a row at a time.

  [[nodiscard]] Value to_value() const {
    return record({{"file", Value::text(file.value_or(""))}});
  }
};

[[nodiscard]] TableResult table(const TableRequest& request, const Context& context);

}  // namespace skirmish::commands
