#include "core/scenario/load/idle_changes.hpp"

#include <fmt/core.h>

#include <set>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"

namespace skirmish {
namespace {

constexpr std::array<std::string_view, 4> sections_of_definitions{"states", "skills", "types",
                                                                  "factions"};

/// The section whose definitions a key's values name, if the key is the engine's own. Else empty.
std::string_view section_named_by(const std::string& key) {
  if (key == "skill" || key == "skills") return "skills";
  if (key == "type") return "types";
  return key == "faction" ? "factions" : "";
}

/// Goes by names alone, so that it holds for any model: a definition is in use if its name stands
/// outside the definitions, or in one that is in use, except under a key for another kind of thing.
class NamesInUse {
 public:
  explicit NamesInUse(const Value& document) : document_(document) {
    for (const Value& section : document.children()) {
      if (std::ranges::count(sections_of_definitions, section.key()) == 0)
        add_names_in(section, "");
    }
  }

  [[nodiscard]] bool contains(std::string_view section, const std::string& name) const {
    return names_.contains({section, name});
  }

 private:
  void add_names_in(const Value& value, std::string_view section) {
    if (value.is(Value::Kind::text) && value.key() != "name") add(value.as_text(), section);
    for (const Value& child : value.children()) {
      add(child.key(), "");
      add_names_in(child, value.is(Value::Kind::array) ? section : section_named_by(child.key()));
    }
  }

  /// To one section, or to all.
  void add(const std::string& name, std::string_view only) {
    for (const std::string_view section : sections_of_definitions) {
      if ((!only.empty() && section != only) || !names_.emplace(section, name).second) continue;
      const Value* definitions = section == "factions" ? nullptr : document_.find(section);
      if (const Value* definition = definitions != nullptr ? definitions->find(name) : nullptr)
        add_names_in(*definition, "");
    }
  }

  const Value& document_;
  std::set<std::pair<std::string_view, std::string>> names_;
};

/// The first value within it that the command line gave, or null.
const Value* first_override(const Value& value) {
  if (is_from_command_line(value.where())) return &value;
  for (const Value& child : value.children()) {
    if (const Value* found = first_override(child)) return found;
  }
  return nullptr;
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

void warn_of_idle_definitions(Setup& setup, const Value& document) {
  std::optional<NamesInUse> used;
  for (const std::string_view name : sections_of_definitions) {
    const Value* section = document.find(name);
    if (section == nullptr) continue;
    for (const Value& definition : section->children()) {
      const Value* change = first_override(definition);
      if (change == nullptr) continue;
      if (!used) used.emplace(document);
      if (used->contains(name, definition.key())) continue;
      setup.warn(
          change->where(), "no-effect",
          fmt::format("this changes nothing, as no unit uses {}.{}{}", name, definition.key(),
                      change == &definition ? other_entries(*section, definition) : ""));
    }
  }
}

void warn_of_idle_cells(Setup& setup, const Value& table, const Value& row,
                        const std::string& row_name, bool row_is_used) {
  for (const Value& cell : row.children()) {
    if (!cell.children().empty()) {
      warn_of_idle_cells(setup, table, cell, row_name, row_is_used);
    } else if (row_is_used && cell.where() == row.where()) {
      continue;  // It came with a whole row, which need not have been written for this scenario.
    } else if (!cell.was_read() &&
               (cell.where().file != table.where().file || is_from_command_line(cell.where()))) {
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
  if (is_from_command_line(error.where) && error.cause.starts_with("missing key"))
    blame_within(document, "", error);
}

}  // namespace skirmish
