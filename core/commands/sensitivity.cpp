#include "core/commands/sensitivity.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish::commands {
namespace {

bool is_number(const Value& value) {
  return value.is(Value::Kind::integer) || value.is(Value::Kind::decimal);
}

/// A range such as a damage is one number here. Places, and what is no part of the fight, are none.
void list_numbers(const Value& value, const std::string& path, std::vector<Influence>& found) {
  static const std::vector<std::string> others =
      words("at to points hold_at only map expect seeds tolerance inputs game_seed");
  if (std::ranges::count(others, value.key()) > 0) return;
  const std::vector<Value>& children = value.children();
  if (is_number(value) || (value.is(Value::Kind::array) && !children.empty() &&
                           std::ranges::all_of(children, is_number)))
    return found.push_back({path, value, value, value});
  for (const Value& child : children) {
    const Value* name = value.is(Value::Kind::array) ? child.find("name") : nullptr;
    std::string part = name != nullptr ? name->as_text() : std::to_string(&child - children.data());
    if (value.is(Value::Kind::table)) part = child.key();
    if (part.find_first_of(".=") == std::string::npos)
      list_numbers(child, path.empty() ? part : fmt::format("{}.{}", path, part), found);
  }
}

/// A whole number moves by at least 1, unless it may become a fraction.
Value nudged(const Value& value, double share, bool may_be_fraction) {
  constexpr double fine = 1e6;
  if (value.is(Value::Kind::array))
    return list_of(value.children(),
                   [&](const Value& item) { return nudged(item, share, may_be_fraction); });
  const double move =
      value.as_decimal() == 0 ? std::copysign(1, share) : std::abs(value.as_decimal()) * share;
  if (value.is(Value::Kind::decimal) ||
      (may_be_fraction && move != std::round(move) && std::abs(move) < 5))
    return Value::decimal(std::round((value.as_decimal() + move) * fine) / fine);
  const std::int64_t steps = std::max(std::llround(std::abs(move)), 1LL);
  return Value::integer(value.as_integer() + (share < 0 ? -steps : steps));
}

class Prober {
 public:
  Prober(const Value& document, std::string metric, const SensitivityRequest& request, Seeds seeds,
         Evaluator& evaluator)
      : document_(document),
        metric_(std::move(metric)),
        patterns_(patterns_in(request.keys)),
        nudge_(static_cast<double>(request.nudge.value_or(10)) / 100),
        seeds_(std::move(seeds)),
        evaluator_(evaluator),
        base_(evaluator.load(document)) {
    require_metric(*base_.info, metric_, "--metric");
  }

  /// A game's tables have only the rows that the fight can reach. The bases of its types and skills
  /// count too.
  [[nodiscard]] std::vector<Influence> all_keys() const {
    Value resolved = parse_toml(base_.scenario().resolved, base_.scenario().name);
    for (const char* key : {"skills", "types"}) {
      const Value* written = document_.find(key);
      Value* used = resolved.find(key);
      for (std::size_t i = 0; written != nullptr && used != nullptr && i < used->children().size();
           ++i) {
        const Value* entry = written->find(used->children()[i].key());
        const Value* like = entry != nullptr ? entry->find("like") : nullptr;
        if (like != nullptr && used->find(like->as_text()) == nullptr)
          used->set(like->as_text(), *written->find(like->as_text()));
      }
    }
    if (const Value* tournament = document_.find("tournament"))
      resolved.set("tournament", *tournament);
    std::vector<Influence> all;
    list_numbers(resolved, "", all);
    // A match's own spawns and types are made from its entrants.
    const Fight written{{}, "", document_};
    std::erase_if(all, [&](const Influence& one) { return !written.has_entry_for(one.key); });
    return all;
  }

  [[nodiscard]] std::vector<Influence> matching_keys() const {
    std::vector<Influence> keys = all_keys();
    std::erase_if(keys, [&](const Influence& one) { return !fits_any(one.key, patterns_); });
    return keys;
  }

  void measure(Influences& result) {
    std::vector<Influence> keys = matching_keys();
    const auto measure_all = [&] {
      result.base = estimate_of(base_runs_ = run(base_));
      for (Influence& influence : keys) {
        const bool is_known = measure(influence);
        (is_known ? result.influences : result.unknown).push_back(std::move(influence));
        result.unmeasured.erase(result.unmeasured.begin());
        std::ranges::stable_sort(result.influences, std::greater(), [](const Influence& one) {
          return std::pair(std::abs(one.effect), one.changes_behaviour);
        });
      }
    };
    evaluator_.until_stopped(measure_all, [&] {
      if (result.influences.empty()) return std::string();
      return fmt::format("{} has the largest effect, {}, with {} keys to go",
                         result.influences[0].key, figure(result.influences[0].effect),
                         result.unmeasured.size());
    });
    result.variants = variants_;
  }

 private:
  struct Result {
    std::optional<std::int64_t> value;
    std::uint64_t hash = 0;
  };

  [[nodiscard]] MetricReader reader() const { return {*base_.info->schema, metric_}; }

  [[nodiscard]] Estimate estimate_of(const std::vector<Result>& runs) const {
    RunningStats stats;
    for (const Result& one : runs) {
      if (one.value) stats.add(*one.value);
    }
    if (stats.count() < 2)
      throw InputError("this needs at least two seeds whose runs have " + metric_);
    return reader().estimate(stats);
  }

  std::vector<Result> run(const Evaluator::Loaded& loaded) {
    ++variants_;
    const MetricReader metric(*loaded.info->schema, metric_);
    std::vector<Result> results;
    evaluator_.run(loaded, seeds_, [&](const RunResult& run) {
      results.push_back({metric.of(run), chain(run.hash, run.outcome.value_or(0))});
    });
    return results;
  }

  /// The scenario's own runs, if the key can't go that way.
  std::vector<Result> run_nudged(const Influence& influence, double share, Value& value) {
    // A script or a game may count on a whole number that nothing here checks.
    const bool is_checked = base_.runner->traits().checks_all_numbers;
    for (const bool may_be_fraction : {is_checked, false}) {
      const Value tried = nudged(influence.value, share, may_be_fraction);
      std::optional<Evaluator::Loaded> loaded;
      try {
        loaded = evaluator_.load(document_, {influence.key + "=" + print_inline(tried)}, true);
      } catch (const InputError& /*out of its range*/) {
        continue;
      }
      value = tried;
      return run(*loaded);
    }
    return base_runs_;
  }

  /// False if the key can go neither way, or no seed has the metric on both sides.
  bool measure(Influence& influence) {
    constexpr double alpha = 0.05;
    const std::vector<Result> low = run_nudged(influence, -nudge_, influence.low);
    const std::vector<Result> high = run_nudged(influence, nudge_, influence.high);
    RunningStats differences;
    for (std::size_t i = 0; i < low.size(); ++i) {
      if (low[i].value && high[i].value)
        differences.add(high[i].value.value_or(0) - low[i].value.value_or(0));
      influence.changes_behaviour |=
          low[i].hash != base_runs_[i].hash || high[i].hash != base_runs_[i].hash;
    }
    const double nudges =
        influence.low == influence.value || influence.high == influence.value ? 1 : 2;
    const double scale = nudges * static_cast<double>(reader().scale());
    const Interval interval = difference_interval(differences, alpha);
    influence.effect = differences.mean() / scale;
    influence.interval = {interval.low / scale, interval.high / scale};
    return influence.low != influence.high && differences.count() > 0;
  }

  const Value& document_;
  std::string metric_;
  std::vector<std::string> patterns_;  // Of keys.
  double nudge_;
  Seeds seeds_;
  Evaluator& evaluator_;
  Evaluator::Loaded base_;
  std::int64_t variants_ = 0;
  std::vector<Result> base_runs_;
};

void require_fitting_patterns(const std::vector<std::string>& patterns,
                              const std::vector<std::string>& keys) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(keys,
                            [&](const std::string& key) { return fits_pattern(key, pattern); }))
      continue;
    const std::optional<std::string> meant = closest(pattern, keys);
    throw InputError(Location::in("--keys " + pattern),
                     "no number of the scenario has such a key; " +
                         (meant ? "did you mean " + quote(*meant) + "?"
                                : "write one like 'types.*.hp', and give a key that has its "
                                  "default with --set"));
  }
}

void probe(const std::vector<Fight>& fights, const SensitivityRequest& request, const Seeds& seeds,
           Evaluator& evaluator, std::vector<Influences>& parts) {
  std::vector<Prober> probers;
  std::vector<std::string> keys;
  for (std::size_t i = 0; i < fights.size(); ++i) {
    const std::size_t earlier = probers.size();
    for (const std::string& text : request.metrics) {
      const auto [fight, metric] =
          MetricOfFight::parse(text, fights, Location::in("--metric " + text));
      if (fight.value_or(i) != i) continue;
      Influences& part = parts.emplace_back(Influences{fights[i].name, metric});
      probers.emplace_back(fights[i].document, metric, request, seeds, evaluator);
      part.unmeasured = names_of(probers.back().matching_keys(), &Influence::key);
    }
    if (probers.size() == earlier)
      throw InputError(fmt::format("{0} has no metric; add --metric {0}:METRIC, or leave it out",
                                   fights[i].name));
    for (const Influence& one : probers.back().all_keys()) keys.push_back(one.key);
  }
  require_fitting_patterns(patterns_in(request.keys), keys);
  for (std::size_t i = 0; i < probers.size() && !evaluator.stop(); ++i)
    probers[i].measure(parts[i]);
}

Value influences_value(const Influences& part, const SearchBasis& basis) {
  const auto effect = [](const Influence& one) {
    return record({{"key", Value::text(one.key)},
                   {"effect", Value::decimal(one.effect)},
                   {"interval", one.interval.to_value()},
                   {"value", one.value},
                   {"low", one.low},
                   {"high", one.high},
                   {"changes_behaviour", Value::boolean(one.changes_behaviour)}});
  };
  const auto key = [](const Influence& one) { return Value::text(one.key); };
  return record({{"scenario", Value::text(part.scenario)},
                 {"metric", Value::text(part.metric)},
                 {"base", part.base ? Value::decimal(part.base->mean) : Value()},
                 {"variants", Value::integer(part.variants)},
                 {"runs", Value::integer(basis.runs)},
                 {"approximations", list_of(basis.approximations)},
                 {"warnings", list_of(basis.warnings)},
                 {"effects", list_of(part.influences, effect)},
                 {"unknown", list_of(part.unknown, key)},
                 {"stopped", basis.stop_value()},
                 {"unmeasured", list_of(part.unmeasured)}});
}

}  // namespace

Value SensitivityResult::to_value() const {
  if (parts.size() == 1) return influences_value(parts[0], basis);
  const auto part_value = [&](const Influences& part) { return influences_value(part, basis); };
  return record({{"scenarios", list_of(parts, part_value)},
                 {"runs", Value::integer(basis.runs)},
                 {"stopped", basis.stop_value()}});
}

SensitivityResult sensitivity(const SensitivityRequest& request, const Context& context) {
  if (request.metrics.empty() || request.keys.empty())
    throw InputError("sensitivity needs --metric METRIC and --keys PATTERN");
  const Seeds seeds = seeds_in(request.seeds).value_or(Seeds{{1, 200}});
  SensitivityResult result;
  SearchOptions::Question question{"sensitivity", request.keys};
  question.arguments.push_back(fmt::format("{} {} {}", join(request.metrics, " "),
                                           request.nudge.value_or(0), request.seeds.value_or("")));
  result.basis = request.common.evaluate(
      context, question, [&](const std::vector<Fight>& fights, Evaluator& evaluator) {
        probe(fights, request, seeds, evaluator, result.parts);
      });
  result.remarks = result.basis.stop_words();
  return result;
}

}  // namespace skirmish::commands
