#include "core/scenario/load/names_in_use.hpp"

#include <algorithm>

#include "core/document/memos.hpp"

namespace skirmish {
namespace {

/// The section whose definitions a key's values name, if the key is the engine's own. Else empty.
std::string_view section_named_by(const std::string& key) {
  if (key == "skill" || key == "skills") return "skills";
  if (key == "type") return "types";
  return key == "faction" ? "factions" : "";
}

}  // namespace

NamesInUse::NamesInUse(const Value& document) {
  for (const std::string_view name : sections) {
    const Value* section = document.find(name);
    if (section == nullptr || !section->is(Value::Kind::table)) continue;
    sections_.push_back(section);
    question_ += name;
    for (const Value& definition : section->children())
      question_.append(1, '\n').append(definition.key());
    question_ += '\t';
  }
  Names names;
  for (const Value& section : document.children()) {
    if (std::ranges::count(sections, section.key()) == 0) add_names_in(section, "", names);
  }
  use_all(std::move(names));
}

void NamesInUse::use(std::string_view section, const std::string& name) {
  Names names;
  add(name, section, names);
  use_all(std::move(names));
}

bool NamesInUse::contains(std::string_view section, const std::string& name) const {
  Names names;
  add(name, section, names);
  return !names.empty() && used_.contains(names[0]);
}

std::vector<const Value*> NamesInUse::of(std::string_view section) const {
  std::vector<const Value*> definitions;
  for (const auto& [index, place] : used_) {
    if (sections_[index]->key() == section)
      definitions.push_back(&sections_[index]->children()[place]);
  }
  return definitions;
}

void NamesInUse::use_all(Names names) {
  while (!names.empty()) {
    const auto [section, place] = names.back();
    names.pop_back();
    if (used_.emplace(section, place).second && sections_[section]->key() != "factions")
      add_names_in(sections_[section]->children()[place], "", names);
  }
}

void NamesInUse::add_names_in(const Value& value, std::string_view section, Names& names) const {
  if (value.is(Value::Kind::text) && value.key() != "name" && value.key() != "counts_as")
    add(value.as_text(), section, names);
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

void NamesInUse::add(const std::string& name, std::string_view only, Names& names) const {
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    if (!only.empty() && sections_[i]->key() != only) continue;
    if (const Value* definition = sections_[i]->find(name))
      names.emplace_back(i, definition - sections_[i]->children().data());
  }
}

}  // namespace skirmish
