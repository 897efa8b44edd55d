#include "core/scenario/load/roster.hpp"

#include <algorithm>
#include <utility>

#include "core/document/memos.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/names_in_use.hpp"

namespace skirmish {
namespace {

constexpr std::array roster_sections{"skills", "types"};

void for_each_definition(const Value& document, const auto& visit) {
  for (const char* key : roster_sections) {
    const Value* section = document.find(key);
    if (section == nullptr || !section->is(Value::Kind::table)) continue;
    for (const Value& entry : section->children()) visit(std::string(key), entry);
  }
}

bool is_in_a_script(const Value& document, const std::string& name) {
  const Value* lua = document.find("lua");
  const Value* scripts = lua != nullptr ? lua->find("scripts") : nullptr;
  return scripts != nullptr && std::ranges::any_of(scripts->children(), [&](const Value& source) {
           return source.as_text().find(name) != std::string::npos;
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
    for (const Value& entry : section->children()) {
      if (used.contains(key, entry.key())) kept.set(entry.key(), entry);
    }
  }
  return smaller;
}

}  // namespace

void settle_roster(Value& document, const std::function<void(const Value&)>& check) {
  bool has_work = false;
  for_each_definition(document, [&](const std::string& /*section*/, const Value& entry) {
    has_work |= entry.where().is_shared || entry.find("like") != nullptr;
  });
  if (!has_work) return;

  const Value written = document;
  const std::vector<std::string> paths = expand_likes(document);
  const std::set<std::string> bases(paths.begin(), paths.end());
  const auto is_no_base = [&](const std::string& section, const Value& entry) {
    return !bases.contains(section + '.' + entry.key());
  };
  Value fight = with_only_used(document, [&](const std::string& section, const Value& entry) {
    return !entry.where().is_shared && is_no_base(section, entry);
  });
  bool is_checked = false;
  for_each_definition(written, [&](const std::string& section, const Value& entry) {
    if (std::as_const(fight).find(section)->find(entry.key()) != nullptr ||
        !is_no_base(section, entry))
      return;
    (void)remembered(entry, "", [&] {
      if (!std::exchange(is_checked, true)) check(with_only_used(document, is_no_base));
      return true;
    });
  });
  document = std::move(fight);
}

}  // namespace skirmish
