#include "core/scenario/load/idle_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/document/memos.hpp"
#include "core/scenario/load/table_row.hpp"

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
  explicit NamesInUse(const Value& document) {
    for (const std::string_view name : sections_of_definitions) {
      const Value* section = document.find(name);
      if (section == nullptr || !section->is(Value::Kind::table)) continue;
      sections_.push_back(section);
      question_ += name;
      for (const Value& definition : section->children())
        question_.append(1, '\n').append(definition.key());
      question_ += '\t';
    }
    for (const Value& section : document.children()) {
      if (std::ranges::count(sections_of_definitions, section.key()) == 0) use_names_in(section);
    }
  }

  [[nodiscard]] bool contains(std::string_view section, const std::string& name) const {
    return std::ranges::any_of(used_, [&](const Name& used) {
      return sections_[used.first]->key() == section && definition_of(used).key() == name;
    });
  }

 private:
  /// The place of a section among `sections_`, and of a definition in that.
  using Name = std::pair<std::size_t, std::size_t>;
  using Names = std::vector<Name>;

  [[nodiscard]] const Value& definition_of(const Name& name) const {
    return sections_[name.first]->children()[name.second];
  }

  void use_names_in(const Value& value) {
    Names names;
    add_names_in(value, "", names);
    for (const Name& name : names) {
      if (used_.insert(name).second && sections_[name.first]->key() != "factions")
        use_names_in(definition_of(name));
    }
  }

  void add_names_in(const Value& value, std::string_view section, Names& names) const {
    if (value.is(Value::Kind::text) && value.key() != "name") add(value.as_text(), section, names);
    if (value.children().empty()) return;
    const auto in_children = [&] {
      Names found;
      for (const Value& child : value.children()) {
        add(child.key(), "", found);
        add_names_in(child, value.is(Value::Kind::array) ? section : section_named_by(child.key()),
                     found);
      }
      std::ranges::sort(found);
      found.erase(std::ranges::unique(found).begin(), found.end());
      return found;
    };
    // What an array names under a key such as `skills` depends on that key too.
    const Names found = section.empty() || value.is(Value::Kind::table)
                            ? remembered(value, question_, in_children)
                            : in_children();
    names.insert(names.end(), found.begin(), found.end());
  }

  /// From one section, or from all.
  void add(const std::string& name, std::string_view only, Names& names) const {
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      if (!only.empty() && sections_[i]->key() != only) continue;
      if (const Value* definition = sections_[i]->find(name))
        names.emplace_back(i, definition - sections_[i]->children().data());
    }
  }

  std::vector<const Value*> sections_;
  std::string question_;  // The names of all definitions.
  std::set<Name> used_;
};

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
  if (is_from_command_line(error.where) && error.cause.starts_with("missing key"))
    blame_within(document, "", error);
}

}  // namespace skirmish
