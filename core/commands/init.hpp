#pragma once

#include "core/commands/command.hpp"

namespace skirmish::commands {

struct InitRequest {
  std::optional<std::string> model;
  std::optional<std::string> from;
  std::vector<std::string> bases;
  std::optional<std::int64_t> level;
  std::optional<std::int64_t> group;
  std::optional<std::string> monster;
  std::optional<std::int64_t> map;
  std::optional<std::string> pet;
  std::optional<std::string> enemy;
  std::optional<std::string> difficulty;
  std::optional<std::string> out;
  std::optional<std::int64_t> jobs;
  EncodingOption encoding;
};

struct InitResult {
  std::string toml;
  std::optional<std::string> file;  ///< That it was written to.
  std::vector<std::string> notes;   ///< What was chosen or made up.

  [[nodiscard]] Value to_value() const {
    return record({{file ? "file" : "scenario", Value::text(file.value_or(toml))}});
  }
};

[[nodiscard]] InitResult init(const InitRequest& request, const Context& context);

/// A commented scenario for one of the built-in models.
[[nodiscard]] std::string starter_for(std::string_view model);

}  // namespace skirmish::commands
