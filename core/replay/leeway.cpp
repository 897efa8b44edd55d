#include "core/replay/leeway.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish::replay {
namespace {

void read_tolerances(const Input& table, const std::string& prefix, Leeway& leeway) {
  for (const Input& entry : table.entries()) {
    const std::string name = prefix + entry.name();
    if (entry.is(Value::Kind::table)) {
      read_tolerances(entry, name + ".", leeway);
    } else if (name == "*") {
      leeway.tolerance = entry.number({0, limits::amount});
    } else {
      leeway.tolerances.emplace_back(name, entry.number({0, limits::amount}));
    }
  }
}

/// Those of its fields, events and metrics. Each of its words may be the kind of an event.
std::vector<std::string> names_in(const Replay& replay) {
  std::vector<std::string> names = names_of(replay.header().fields, &FieldInfo::name);
  for (const std::string& word : replay.header().symbols)
    names.push_back(std::string(event_prefix) + word);
  for (const Metric& metric : replay.ending().metrics) names.push_back(metric.name);
  return names;
}

bool is_a_number(const Value& value) {
  return value.is(Value::Kind::integer) || value.is(Value::Kind::decimal);
}

}  // namespace

Leeway Leeway::read(const Input& tolerance, const Input& ignore) {
  Leeway leeway;
  if (tolerance.is(Value::Kind::table)) {
    read_tolerances(tolerance, "", leeway);
  } else if (tolerance) {
    leeway.tolerance = tolerance.number({0, limits::amount});
  }
  for (const Input& name : ignore.one_or_more()) leeway.ignored.push_back(name.text());
  return leeway;
}

Leeway Leeway::stated_by(const Header& header) {
  if (!header.is_of_a_trace()) return {};
  const Value document = parse_toml(header.scenario, header.name);
  TableReader scenario(Input(document, "scenario"), "");
  TableReader trace(scenario["trace"], "");
  return read(scenario["tolerance"] ? scenario["tolerance"] : trace["tolerance"],
              scenario["ignore"]);
}

void Leeway::add(const Leeway& given) {
  if (given.tolerance) {
    tolerance = given.tolerance;
    tolerances.clear();
  }
  tolerances.insert(tolerances.end(), given.tolerances.begin(), given.tolerances.end());
  ignored.insert(ignored.end(), given.ignored.begin(), given.ignored.end());
}

Allowance::Allowance(Leeway leeway, const Replay& a, const Replay& b) : leeway_(std::move(leeway)) {
  if (!leeway_.lets_anything_pass()) return;
  idle_names_ = leeway_.ignored;
  for (const auto& [name, amount] : leeway_.tolerances) idle_names_.push_back(name);
  for (const Replay* side : {&a, &b}) {
    const std::vector<std::string>& own = side->header().trace.decimals;
    decimals_.insert(decimals_.end(), own.begin(), own.end());
    for (const std::string& name : names_in(*side)) {
      std::erase_if(idle_names_, [&](const std::string& pattern) {
        return fits_pattern(name, pattern) || pattern.starts_with(name + ".");
      });
    }
  }
}

bool Allowance::ignores(const std::string& name) const { return fits_any(name, leeway_.ignored); }

std::optional<double> Allowance::named_tolerance(const std::string& name) const {
  std::optional<double> found;
  for (const auto& [pattern, amount] : leeway_.tolerances) {
    if (fits_pattern(name, pattern)) found = amount;
  }
  return found;
}

double Allowance::amount_for(const Place& place, bool is_fraction) const {
  if (place.named) return *place.named;
  return is_fraction || std::ranges::count(decimals_, place.innermost) > 0
             ? leeway_.tolerance.value_or(0)
             : 0;
}

bool Allowance::is_close(const Place& place, const Value& a, const Value& b) const {
  if (a == b || ignores(place.path)) return true;
  if (is_a_number(a) && is_a_number(b)) {
    const double amount =
        amount_for(place, a.is(Value::Kind::decimal) || b.is(Value::Kind::decimal));
    return amount > 0 && std::abs(a.as_decimal() - b.as_decimal()) <= amount;
  }
  if (a.kind() != b.kind() || (a.children().empty() && b.children().empty())) return false;
  if (a.is(Value::Kind::array)) {
    return std::ranges::equal(a.children(), b.children(), [&](const Value& x, const Value& y) {
      return is_close(place, x, y);
    });
  }
  const auto is_close_at = [&](const Value& entry) {
    const std::string& key = entry.key();
    const std::string path = place.path + "." + key;
    const std::optional<double> named = named_tolerance(path);
    if (a.find(key) == nullptr || b.find(key) == nullptr) return ignores(path);
    return is_close({place.field, path, place.field + "." + key, named ? named : place.named},
                    *a.find(key), *b.find(key));
  };
  return std::ranges::all_of(a.children(), is_close_at) &&
         std::ranges::all_of(b.children(), [&](const Value& entry) {
           return a.find(entry.key()) != nullptr || is_close_at(entry);
         });
}

bool Allowance::excuses(const std::string& field, const Value& a, const Value& b) const {
  return leeway_.lets_anything_pass() &&
         is_close({field, field, field, named_tolerance(field)}, a, b);
}

// An event's description leaves out a value of 0.
bool Allowance::excuses_events(const Value& a, const Value& b) const {
  const auto part = [](const Value& event, const char* key) {
    return event.find(key) != nullptr ? *event.find(key) : Value::integer(0);
  };
  return std::ranges::all_of(std::array{"event", "target", "detail"},
                             [&](const char* key) { return part(a, key) == part(b, key); }) &&
         excuses(std::string(event_prefix) + part(a, "event").as_text(), part(a, "value"),
                 part(b, "value"));
}

// Noise within the tolerance may tip the rounding of a metric, or of a sum of events' values.
bool Allowance::excuses(const Metric& a, const Metric& b) const {
  const bool is_healing = a.name.ends_with(".healing_done");
  const bool is_sum =
      is_healing || a.name.ends_with(".damage_dealt") || a.name.ends_with(".damage_taken");
  std::optional<double> named = named_tolerance(a.name);
  if (!named && is_sum) named = named_tolerance(is_healing ? "event.heal" : "event.hit");
  const double amount = amount_for({a.name, a.name, a.name, named},
                                   is_sum || a.value % a.scale != 0 || b.value % b.scale != 0);
  return static_cast<double>(std::abs(a.value - b.value)) <=
         std::ceil(amount * static_cast<double>(a.scale));
}

}  // namespace skirmish::replay
