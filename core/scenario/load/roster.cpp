#include "core/scenario/load/roster.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/document/memos.hpp"
#include "core/document/reader.hpp"
#include "core/document/record.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/names_in_use.hpp"

namespace skirmish {
namespace {

constexpr std::array roster_sections{"skills", "types"};

void for_each_definition(const Value& document, const auto& visit) {
  for (const char* key : roster_sections) {
    const Value* section = document.find(key);
    if (section == nullptr || !section->is(Value::Kind::table)) continue;
    for (const Value& entry : section->children()) visit(section->key(), entry);
  }
}

bool is_in_a_script(const Value& document, const std::string& name) {
  const Value* lua = document.find("lua");
  const Value* scripts = lua != nullptr ? lua->find("scripts") : nullptr;
  return scripts != nullptr && std::ranges::any_of(scripts->children(), [&](const Value& source) {
           return source.as_text().find('"' + name + '"') != std::string::npos ||
                  source.as_text().find('\'' + name + '\'') != std::string::npos;
         });
}

/// With only the definitions that the fight uses, those that `stays` holds for, and what they use.
Value with_only_used(const Value& document, const auto& stays) {
  NamesInUse used(document);
  for_each_definition(document, [&](const std::string& section, const Value& entry) {
    if (stays(section, entry) || (section == "skills" && is_in_a_script(document, entry.key())))
      used.use(section, entry.key());
  });
  Value smaller = document;
  for (const char* key : roster_sections) {
    const Value* section = document.find(key);
    if (section == nullptr || !section->is(Value::Kind::table)) continue;
    Value& kept = smaller.set(key, Value::table(section->where()));
    for (const Value* entry : used.of(key)) kept.set(entry->key(), *entry);
  }
  return smaller;
}

/// Whether another definition of its section is like it.
bool is_a_base(const Value& section, const Value& entry) {
  const auto bases = remembered(section, "", [&] {
    auto names = std::make_shared<std::set<std::string>>();
    for (const Value& other : section.children()) {
      if (const Value* like = other.find("like")) names->insert(like->as_text());
    }
    return names;
  });
  return bases->contains(entry.key());
}

/// Works out each `like`, and takes out the bases that nothing else names. Of the other
/// definitions, those stay that `stays` holds for. `whole` has all definitions, and its sections
/// are frozen.
Value without_bases(Value document, const Value& whole, const auto& stays) {
  expand_likes(document);
  return with_only_used(document, [&](const std::string& section, const Value& entry) {
    return stays(section, entry) && !is_a_base(*whole.find(section), entry);
  });
}

std::map<std::string, Value> tags_in(const Value* types) {
  if (types == nullptr || !types->is(Value::Kind::table)) return {};
  return remembered(*types, "", [&] {
    std::map<std::string, Value> tags;
    for (const Value& type : types->children()) {
      if (type.find("tags") == nullptr) continue;
      for (const Input& tag : Input(*type.find("tags")).one_or_more())
        tags.emplace(tag.text(), tag.value());
    }
    return tags;
  });
}

/// Priorities and scripts may ask about a tag that none of this fight's types has.
void keep_tags(const Value& whole, Value& fight) {
  std::map<std::string, Value> others = tags_in(whole.find("types"));
  for (const auto& [name, tag] : tags_in(fight.find("types"))) others.erase(name);
  if (others.empty()) return;
  if (const Value* own = whole.find("tags")) {
    for (const Input& tag : Input(*own).one_or_more()) others.emplace(tag.text(), tag.value());
  }
  fight.set("tags", list_of(others, [](const auto& one) { return one.second; }));
}

}  // namespace

void settle_roster(Value& document, const std::function<void(const Value&)>& check) {
  bool has_work = false;
  for_each_definition(document, [&](const std::string& /*section*/, const Value& entry) {
    has_work = has_work || entry.where().is_shared || entry.find("like") != nullptr;
  });
  if (!has_work) return;
  for (const char* key : roster_sections) {
    if (Value* section = document.find(key)) section->freeze();
  }

  const auto is_own = [](const std::string& /*section*/, const Value& entry) {
    return !entry.where().is_shared;
  };
  const auto is_any = [](const std::string& /*section*/, const Value& /*entry*/) { return true; };
  // A large roster is cut down first, so that only what the fight uses is worked out.
  Value fight = without_bases(with_only_used(document, is_own), document, is_own);
  bool is_checked = false;
  for_each_definition(document, [&](const std::string& section, const Value& entry) {
    if (std::as_const(fight).find(section)->find(entry.key()) != nullptr) return;
    (void)remembered(entry, "", [&] {
      if (!std::exchange(is_checked, true)) check(without_bases(document, document, is_any));
      return true;
    });
  });
  keep_tags(document, fight);
  document = std::move(fight);
}

}  // namespace skirmish
