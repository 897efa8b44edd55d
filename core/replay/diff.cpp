#include "core/replay/diff.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/replay/outcome.hpp"
#include "core/replay/renames.hpp"
#include "core/replay/sides.hpp"
#include "core/replay/traced.hpp"
#include "core/state/datum.hpp"

namespace skirmish::replay {
namespace {

/// The ticks from which values need comparing.
struct Suspects {
  Tick behaviour = never;
  Tick mind = never;
  bool hashes_decide = true;  ///< Whether both have the same fields of behaviour.
};

/// A field that a trace lacks is one that it never set, and is in no hash.
bool are_traces(const Replay& a, const Replay& b) {
  return a.header().is_of_a_trace() && b.header().is_of_a_trace();
}

Suspects compare_hashes(const Replay& a, const Replay& b) {
  const auto fields_of = [&](const Replay& replay, Aspect aspect) {
    if (are_traces(a, b)) return std::vector<FieldInfo>();
    std::vector<FieldInfo> fields = replay.header().fields;
    std::erase_if(fields, [&](const FieldInfo& field) { return field.aspect != aspect; });
    return fields;
  };
  Suspects from;
  from.hashes_decide = fields_of(a, Aspect::behaviour) == fields_of(b, Aspect::behaviour);
  if (!from.hashes_decide) from.behaviour = 0;
  if (fields_of(a, Aspect::mind) != fields_of(b, Aspect::mind)) from.mind = 0;
  if (a.ending().hash == b.ending().hash && a.mind_hash() == b.mind_hash() && a.mind_hash() != 0)
    return from;
  CheckpointReader reader_a(a);
  CheckpointReader reader_b(b);
  Checkpoint ours;
  Checkpoint theirs;
  Tick compared = 0;  // Up to the latest checkpoint that both have.
  const Tick common = std::min(a.ending().ticks, b.ending().ticks);
  while (from.behaviour == never || from.mind == never) {
    const bool is_behind = ours.ticks <= theirs.ticks;
    if ((is_behind ? ours : theirs).ticks >= common) break;
    (is_behind ? ours : theirs) = (is_behind ? reader_a : reader_b).next();
    if (ours.ticks != theirs.ticks) continue;
    if (ours.hash.behaviour != theirs.hash.behaviour)
      from.behaviour = std::min(from.behaviour, compared);
    if (ours.hash.mind != theirs.hash.mind || ours.hash.mind == 0)
      from.mind = std::min(from.mind, compared);
    compared = ours.ticks;
  }
  if (compared < common) {
    from.behaviour = std::min(from.behaviour, compared);
    from.mind = std::min(from.mind, compared);
  }
  return from;
}

/// Looks in ticks `from` up to `end`, and makes what it finds the result's first difference.
void find_first(const Replay& a, const Replay& b, Aspect aspect, Tick from, Tick end,
                const Allowance& allowance, ReplayDiff& result) {
  if (from >= end) return;
  for (Lockstep both(a, b, from, allowance); both.advance() && both.a().tick() < end;) {
    std::vector<Difference> found = both.differences(aspect);
    if (found.empty()) continue;
    result.first = found.front();
    result.aspect = aspect;
    result.others.assign(found.begin() + 1, found.end());
    result.a = account_of(both.a(), found.front().unit);
    result.b = account_of(both.b(), found.front().unit);
    return;
  }
}

std::optional<Difference> find_mind(const Replay& a, const Replay& b, Tick from,
                                    const Difference& first, const Allowance& allowance,
                                    Renames& renames) {
  std::optional<Difference> anyone;
  if (from >= first.tick) return anyone;
  for (Lockstep both(a, b, from, allowance); both.advance() && both.a().tick() < first.tick;) {
    for (const Difference& difference : both.differences(Aspect::mind)) {
      if (renames.explain(difference.a, difference.b)) continue;
      if (difference.unit == first.unit) return difference;
      if (!anyone) anyone = difference;
    }
  }
  return anyone;
}

std::optional<Difference> find_changed_side(const Replay& a, const Replay& b) {
  if (a.header().scenario == b.header().scenario) return std::nullopt;
  const Sides before = sides_of(a);
  const Sides after = sides_of(b);
  const std::optional<std::string> spawn = changed_side(before, after);
  if (!spawn) return std::nullopt;
  const Cursor start(a);
  return Difference{0, std::ranges::find(start.state().units, *spawn, &UnitRecord::spawn)->name,
                    "faction", Value::text(before.at(*spawn)), Value::text(after.at(*spawn))};
}

/// What sets two runs apart when no value of any tick does.
std::optional<Difference> find_in_endings(const Replay& a, const Replay& b, const Suspects& from) {
  const Ending& ours = a.ending();
  const Ending& theirs = b.ending();
  const Tick common = std::min(ours.ticks, theirs.ticks);
  if (ours.ticks != theirs.ticks)
    return Difference{common, "", "ticks", Value::integer(ours.ticks),
                      Value::integer(theirs.ticks)};
  if (from.hashes_decide && from.behaviour < common)
    return Difference{from.behaviour, "", "hash", Value::text(hash_text(ours.hash)),
                      Value::text(hash_text(theirs.hash))};
  if (a.failure().empty() != b.failure().empty() || (are_traces(a, b) && !a.failure().empty()))
    return Difference{common, "", "failure", text_or_none(a.failure()), text_or_none(b.failure())};
  if (!a.recovered() && !b.recovered() && ours.winner != theirs.winner &&
      renamed_winner(ours.winner, sides_of(a), sides_of(b)) != theirs.winner)
    return Difference{std::max(common - 1, 0), "", "winner", text_or_none(ours.winner),
                      text_or_none(theirs.winner)};
  return std::nullopt;
}

void find_cause_in_minds(const Replay& a, const Replay& b, Tick from, const Allowance& allowance,
                         ReplayDiff& result) {
  if (!result.first) return;
  Renames renames(a, b);
  result.mind = find_mind(a, b, from, *result.first, allowance, renames);
  for (const auto& [before, after] : renames.known()) {
    if (before == result.a.reason.as_text()) result.renamed[before] = after;
  }
}

Value heading_of(const Cursor& cursor, UnitId unit) {
  const std::optional<std::size_t> walking = cursor.replay().find_field("walking");
  const std::optional<std::size_t> field = cursor.replay().find_field("goal");
  if (!walking || !field || cursor.replay().header().is_of_a_trace() ||
      !cursor.value(*walking, unit).as_boolean())
    return {};
  Value goal = cursor.value(*field, unit);
  if (const Value& follow = goal.table_at("follow"); follow.is(Value::Kind::text))
    return record({{"follow", follow}});
  const auto coordinate = [&](const char* axis) { return goal.table_at(axis); };
  return record({{"to", list_of(std::array{"to.x", "to.y"}, coordinate)}});
}

void compare_fields(const Replay& a, const Replay& b, bool strict, const Allowance& allowance,
                    ReplayDiff& result) {
  for (const FieldInfo& field : b.header().fields) {
    if (!twin_of(field, a)) result.only_in_b.push_back(field.name);
  }
  for (const FieldInfo& field : a.header().fields) {
    if (twin_of(field, b) || allowance.ignores(field.name)) continue;
    result.only_in_a.push_back(field.name);
    if (!result.first && (strict || field.aspect == Aspect::behaviour)) {
      result.first = {0, "", field.name, Value::text("recorded"), Value::text("missing")};
      result.aspect = field.aspect;
    }
  }
}

void find_inputs(const Header& a, const Header& b, Tick tick, ReplayDiff& result) {
  const std::vector<PlayerInput>& ours = a.trace.inputs;
  const std::vector<PlayerInput>& theirs = b.trace.inputs;
  result.inputs = inputs_before(ours.empty() ? b : a, tick);
  if (ours.empty() || theirs.empty()) return;
  const auto [in_a, in_b] =
      std::ranges::mismatch(ours, theirs, [](const PlayerInput& x, const PlayerInput& y) {
        return x.line == y.line || input_value(x) == input_value(y);
      });
  const Tick tick_a = in_a != ours.end() ? in_a->tick : never;
  const Tick tick_b = in_b != theirs.end() ? in_b->tick : never;
  const Tick first = std::min(tick_a, tick_b);
  if (first > tick) return;
  result.changed_input = {first, "", "input",
                          tick_a == first ? *input_value(*in_a).find("input") : Value(),
                          tick_b == first ? *input_value(*in_b).find("input") : Value()};
}

std::vector<MetricChange> compare_metrics(const Ending& a, const Ending& b) {
  std::map<std::string_view, const Metric*> in_b;
  for (const Metric& metric : b.metrics) in_b[metric.name] = &metric;
  std::vector<MetricChange> changes;
  for (const Metric& metric : a.metrics) {
    const auto twin = in_b.find(metric.name);
    if (twin != in_b.end() && twin->second->value != metric.value) {
      changes.push_back({metric.name, metric.value, twin->second->value, metric.scale});
    }
  }
  return changes;
}

}  // namespace

Account account_of(const Cursor& cursor, const std::string& name) {
  const std::vector<UnitRecord>& units = cursor.state().units;
  const auto found = std::ranges::find(units, name, &UnitRecord::name);
  Account account;
  if (found == units.end()) return account;
  const UnitId unit = UnitId::at(static_cast<std::size_t>(found - units.begin()));

  // A model's fields share a prefix, and are all defaults for the units of other models.
  const std::vector<FieldInfo>& fields = cursor.replay().header().fields;
  const auto model_of = [](const FieldInfo& field) {
    return field.name.substr(0, field.name.find('.') + 1);
  };
  std::string model;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].name == "reason") account.reason = cursor.value(i, unit);
    if (fields[i].explains && cursor.value(i, unit) != cursor.value(i, {}))
      model = model_of(fields[i]);
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (datum::is_held_by(fields[i]) && cursor.value(i, unit).is(Value::Kind::none)) continue;
    if (fields[i].explains && model_of(fields[i]) == model) {
      account.notes.set(fields[i].name.substr(model.size()), cursor.value(i, unit));
    } else if ((fields[i].name == "casting" || fields[i].name == "grounds") &&
               cursor.value(i, unit) != cursor.value(i, {})) {
      account.notes.set(fields[i].name, cursor.value(i, unit));
    }
  }
  account.heading = heading_of(cursor, unit);
  for (const Event& event : cursor.events()) {
    if (event.unit == unit || event.target == unit)
      account.events.push_back(cursor.describe(event));
  }
  return account;
}

ReplayDiff diff(const Replay& a, const Replay& b, bool strict, const Leeway& given) {
  for (const Replay* side : {&a, &b}) {
    if (strict && !side->has_whole_minds())
      throw InputError("--strict compares minds, but " + path_text(side->path()) +
                       " holds only behaviour and reasons, as a golden's replay does, or one "
                       "recorded with --detail reasons");
  }
  ReplayDiff result;
  result.leeway = Leeway::stated_by(b.header());
  if (!result.leeway.lets_anything_pass()) result.leeway = Leeway::stated_by(a.header());
  result.leeway.add(given);
  const Allowance allowance(result.leeway, a, b);
  result.idle_names = allowance.idle_names();
  Suspects from = compare_hashes(a, b);
  from.hashes_decide &= !result.leeway.lets_anything_pass();
  const Tick common = std::min(a.ending().ticks, b.ending().ticks);
  result.first = find_changed_side(a, b);
  if (!result.first) find_first(a, b, Aspect::behaviour, from.behaviour, common, allowance, result);
  if (strict)
    find_first(a, b, Aspect::mind, from.mind, result.first ? result.first->tick : common, allowance,
               result);
  if (!result.first) result.first = find_in_endings(a, b, from);
  const auto is_whole = [](const Replay& side) {
    return !side.recovered() && side.failure().empty();
  };
  if (!result.first && are_traces(a, b) && is_whole(a) && is_whole(b))
    result.first = outcome_difference(a, b, allowance);
  if (!strict) find_cause_in_minds(a, b, from.mind, allowance, result);
  if (!are_traces(a, b)) compare_fields(a, b, strict, allowance, result);
  if (result.first) find_inputs(a.header(), b.header(), result.first->tick, result);

  if (a.header().scenario != b.header().scenario) {
    result.scenario = compare_documents(parse_toml(a.header().scenario, path_text(a.path())),
                                        parse_toml(b.header().scenario, path_text(b.path())));
  }
  result.metrics = compare_metrics(a.ending(), b.ending());
  return result;
}

}  // namespace skirmish::replay
