#include "core/scenario/load/idle_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/scenario/load/names_in_use.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish {
namespace {

/// The file from which all the cells within a value come. Null if there are several, or if the
/// command line gave any.
const std::string* sole_file_of(const Value& value) {
  if (value.children().empty())
    return is_from_command_line(value.where()) ? nullptr : value.where().file.get();
  return remembered(value, "", [&]() -> const std::string* {
    const std::string* file = sole_file_of(value.children().front());
    for (const Value& child : std::span(value.children()).subspan(1)) {
      if (file == nullptr || sole_file_of(child) != file) return nullptr;
    }
    return file;
  });
}

bool is_override(const Location& where) { return where.is_variant || is_from_command_line(where); }

/// The first value within it that the command line or a variant gave, or null.
const Value* first_override(const Value& value) {
  if (is_override(value.where())) return &value;
  return remembered(value, "", [&]() -> const Value* {
    for (const Value& child : value.children()) {
      if (const Value* found = first_override(child)) return found;
    }
    return nullptr;
  });
}

/// For an entry that may be a slip for one of its siblings.
std::string other_entries(const Value& table, const Value& entry) {
  std::vector<std::string> names;
  for (const Value& sibling : table.children()) {
    if (&sibling != &entry) names.push_back(sibling.key());
  }
  return names.empty() ? "" : suggestion(entry.key(), names);
}

void blame_within(const Value& table, const std::string& path, const InputError& error) {
  for (const Value& entry : table.children()) {
    if (!entry.is(Value::Kind::table)) continue;
    if (entry.where() == error.where && table.children().size() > 1 && !path.empty()) {
      throw InputError(error.where,
                       fmt::format("the scenario has no {}{}{} (as a new one: {})", path,
                                   entry.key(), other_entries(table, entry), error.cause));
    }
    blame_within(entry, path + entry.key() + ".", error);
  }
}

}  // namespace

void warn_of_idle_definitions(const Value& document, Warnings& warnings) {
  std::optional<NamesInUse> used;
  for (const std::string_view name : NamesInUse::sections) {
    const Value* section = document.find(name);
    if (section == nullptr || first_override(*section) == nullptr) continue;
    for (const Value& definition : section->children()) {
      const Value* change = first_override(definition);
      if (change == nullptr) continue;
      if (!used) used.emplace(document);
      if (used->contains(name, definition.key())) continue;
      warnings.push_back(
          {change->where(), "no-effect",
           fmt::format("this changes nothing, as no unit uses {}.{}{}", name, definition.key(),
                       change == &definition ? other_entries(*section, definition) : "")});
    }
  }
}

std::vector<const Value*> changed_rows(const Value& table) {
  const std::string* own_file = table.where().file.get();
  const auto is_changed = [&](const Value& part) {
    return own_file == nullptr || sole_file_of(part) != own_file;
  };
  std::vector<const Value*> rows;
  if (table.memos() != nullptr && !is_changed(table)) return rows;
  for (const Value& row : table.children()) {
    if (is_changed(row)) rows.push_back(&row);
  }
  return rows;
}

void warn_of_idle_cells(Setup& setup, const Value& table, const Value& row,
                        const std::string& row_name, bool row_is_used) {
  for (const Value& cell : row.children()) {
    if (!cell.children().empty()) {
      warn_of_idle_cells(setup, table, cell, row_name, row_is_used);
    } else if (row_is_used && cell.where() == row.where()) {
      continue;  // It came with a whole row, which need not have been written for this scenario.
    } else if ((cell.where().file != table.where().file || is_from_command_line(cell.where())) &&
               !CellsRead::contains(cell)) {
      setup.warn(
          cell.where(), "no-effect",
          row_is_used
              ? fmt::format("this changes nothing, as no rule in this scenario reads {} in {}",
                            quote(cell.key()), row_name)
              : "this changes nothing, as no unit uses " + row_name);
      if (!row_is_used) return;
    }
  }
}

void blame_new_table(const Value& document, const InputError& error) {
  if (is_override(error.where) && error.cause.starts_with("missing key"))
    blame_within(document, "", error);
}

}  // namespace skirmish
