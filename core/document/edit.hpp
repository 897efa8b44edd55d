#pragma once

#include <string>
#include <vector>

#include "core/document/value.hpp"

namespace skirmish {

/// A new value for one place of a document.
struct Override {
  /// Keys, or for an array an index from 0 or the `name` of one of its tables.
  std::vector<std::string> path;
  Value value;

  /// From `--set PATH=VALUE`.
  [[nodiscard]] static Override parse(const std::string& assignment);
  /// `path` has dots between its parts.
  [[nodiscard]] static Override of(std::string_view path, Value value);
  bool operator==(const Override&) const = default;
};

/// Missing tables on the way are made.
void apply_override(Value& document, const Override& change);
inline void apply_override(Value& document, const std::string& assignment) {
  apply_override(document, Override::parse(assignment));
}

/// Whether `apply_override` put a value there.
[[nodiscard]] bool is_from_command_line(const Location& where);

/// Copies `top` onto `base`. Tables merge key by key; anything else is replaced.
void overlay(Value& base, const Value& top);

struct DocumentChange {
  std::string path;  ///< As `apply_override` takes it.
  Value before;      ///< Of kind `none` where the key is not set.
  Value after;
};

[[nodiscard]] std::vector<DocumentChange> compare_documents(const Value& before,
                                                            const Value& after);

}  // namespace skirmish
