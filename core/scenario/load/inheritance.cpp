#include "core/scenario/load/inheritance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/reader.hpp"
#include "core/scenario/scenario.hpp"

namespace skirmish {
namespace {

/// The entry, its base, and so on.
std::vector<const Value*> lineage_of(const Value& section, const Value& entry) {
  std::vector<const Value*> line{&entry};
  while (const Value* like = line.back()->find("like")) {
    const Input name(*like);
    const Value* base = section.find(name.text());
    if (base == nullptr)
      (void)name.one_of(names_of(section.children(), &Value::key),
                        section.key() == "types" ? "type" : "skill");
    if (const auto again = std::ranges::find(line, base); again != line.end()) {
      const std::vector<const Value*> cycle(again, line.end());
      name.fail(fmt::format(
          "this makes a cycle: {} is like {}",
          join(names_of(cycle, [](const Value* one) { return one->key(); }), " is like "),
          name.text()));
    }
    if (std::ssize(line) > limits::nesting)
      name.fail(fmt::format("a chain of \"like\" can have at most {} steps", limits::nesting));
    line.push_back(base);
  }
  return line;
}

}  // namespace

void lay_definition(Value& base, const Value& top) {
  const Value* below = std::as_const(base).find("model");
  if (const Value* model = top.find("model");
      model != nullptr && below != nullptr && *model != *below)
    base.erase("ai");
  overlay(base, top);
}

Value with_inherited(const Value& section, const Value& entry) {
  if (entry.find("like") == nullptr) return entry;
  Value whole = Value::table(entry.where());
  whole.set_key_where(entry.key_where());
  std::vector<const Value*> line = lineage_of(section, entry);
  std::ranges::reverse(line);
  for (const Value* one : line) {
    if (!one->is(Value::Kind::table)) Input(*one).mismatch("a table");
    lay_definition(whole, *one);
  }
  whole.erase("like");
  return whole;
}

// It looks before it edits, so that the frozen parts of a document stay so.
void expand_likes(Value& document) {
  for (const char* key : {"skills", "types"}) {
    const Value* section = std::as_const(document).find(key);
    if (section == nullptr || !section->is(Value::Kind::table)) continue;
    std::vector<std::pair<std::string, Value>> wholes;
    for (const Value& entry : section->children()) {
      if (entry.find("like") == nullptr) continue;
      wholes.emplace_back(entry.key(), with_inherited(*section, entry));
    }
    for (auto& [name, whole] : wholes) document.find(key)->set(name, std::move(whole));
  }
}

void change_scenario(Value& document, const Override& change) {
  const std::vector<std::string>& path = change.path;
  const Value* section = std::as_const(document).find(path[0]);
  const bool may_inherit = path.size() > 3 && (path[0] == "types" || path[0] == "skills");
  const Value* entry = may_inherit && section != nullptr ? section->find(path[1]) : nullptr;
  if (entry != nullptr && entry->find("like") != nullptr) {
    const Value whole = with_inherited(*section, *entry);
    const Value* value = &whole;
    for (auto part = path.begin() + 2; value != nullptr && part + 1 != path.end(); ++part) {
      value = value->find(*part);
      if (value == nullptr || !value->is(Value::Kind::array)) continue;
      apply_override(document, {{path.begin(), part + 1}, *value});
      break;
    }
  }
  apply_override(document, change);
}

}  // namespace skirmish
