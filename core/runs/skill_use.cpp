#include "core/runs/skill_use.hpp"

#include "core/sim/world/world.hpp"

namespace skirmish {
namespace {

constexpr std::string_view skipped_prefix = "skipped: ";
constexpr std::string_view failed_prefix = "failed: ";

/// The skill that was used, or else the first that was tried.
std::string picked_in(const Deliberation& deliberation) {
  for (const std::string_view verdict : {std::string_view("chosen"), failed_prefix}) {
    for (const Candidate& candidate : deliberation.candidates) {
      if (candidate.choice == "skill" && candidate.verdict.starts_with(verdict))
        return candidate.name;
    }
  }
  return "";
}

}  // namespace

void SkillTally::add(const SkillTally& other) {
  chosen += other.chosen;
  for (Counts SkillTally::*counts :
       {&SkillTally::skipped, &SkillTally::failed, &SkillTally::beaten}) {
    for (const auto& [name, count] : other.*counts) (this->*counts)[name] += count;
  }
}

Value SkillTally::to_value() const {
  Value table = Value::table();
  const auto list = [&](const char* total_key, const char* key, const Counts& counts) {
    std::int64_t total = 0;
    Value parts = Value::table();
    for (const auto& [name, count] : counts)
      total += parts.set(name, Value::integer(count)).as_integer();
    table.set(total_key, Value::integer(total));
    table.set(key, std::move(parts));
    return total;
  };
  table.set("rated", Value::integer(0));
  table.set("chosen", Value::integer(chosen));
  const std::int64_t lost = list("beaten", "beaten_by", beaten);
  table.set("rated", Value::integer(chosen + lost + list("failed", "failed_for", failed)));
  list("skipped", "skipped_for", skipped);
  return table;
}

void SkillUse::add(const World& world, const Deliberation& deliberation) {
  const std::string picked = picked_in(deliberation);
  for (const Candidate& candidate : deliberation.candidates) {
    if (candidate.choice != "skill") continue;
    SkillTally& tally = types[world.type(deliberation.unit).name][candidate.name];
    const std::string& verdict = candidate.verdict;
    if (verdict == "chosen") {
      ++tally.chosen;
    } else if (verdict.starts_with(skipped_prefix)) {
      ++tally.skipped[verdict.substr(skipped_prefix.size())];
    } else if (verdict.starts_with(failed_prefix)) {
      ++tally.failed[verdict.substr(failed_prefix.size())];
    } else {
      ++tally.beaten[picked];
    }
  }
}

void SkillUse::add(const SkillUse& other) {
  for (const auto& [type, skills] : other.types) {
    for (const auto& [name, tally] : skills) types[type][name].add(tally);
  }
}

}  // namespace skirmish
