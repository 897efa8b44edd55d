#include "cli/result_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/line_diff.hpp"
#include "core/replay/endings.hpp"
#include "core/replay/traced.hpp"

namespace skirmish::cli {
namespace {

using Kind = Value::Kind;
using replay::Difference;

std::string clip(std::string text, std::size_t longest = 90) {
  if (text.size() <= longest) return text;
  std::size_t end = longest;
  while ((static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;  // Inside a character.
  return text.substr(0, end) + "...";
}

std::string unindented(const Value& text) {
  std::string lines;
  for (const std::string_view line : split(text.as_text(), '\n')) lines.append(trim(line)) += '\n';
  return lines;
}

std::string change_words(const std::string& field, const Value& a, const Value& b);

/// For two maps, or two lists that hold maps: the first entry that differs. Otherwise empty.
std::string entry_change_words(const std::string& field, const Value& a, const Value& b) {
  if (a.is(Kind::array) && b.is(Kind::array) && a.children().size() == b.children().size()) {
    const auto [at_a, at_b] = std::ranges::mismatch(a.children(), b.children());
    if (at_a == a.children().end() || !(at_a->is_map() || at_b->is_map())) return "";
    return change_words(fmt::format("{}[{}]", field, at_a - a.children().begin() + 1), *at_a,
                        *at_b);
  }
  if (!a.is_map() || !b.is_map()) return "";
  const auto in = [](const Value& map, const std::string& key) {
    return map.find(key) != nullptr ? *map.find(key) : Value();
  };
  for (const Value* map : {&a, &b}) {
    for (const Value& entry : map->children()) {
      if (in(a, entry.key()) != in(b, entry.key()))
        return change_words(field + "[" + entry.key() + "]", in(a, entry.key()),
                            in(b, entry.key()));
    }
  }
  return "";
}

/// "field a -> b", narrowed to the one entry and part that differ first where that is shorter.
std::string change_words(const std::string& field, const Value& a, const Value& b) {
  const std::vector<Value>& in_a = a.children();
  const std::vector<Value>& in_b = b.children();
  if (std::string entry = entry_change_words(field, a, b); !entry.empty()) return entry;
  if (!in_a.empty() && in_a.size() == in_b.size() && a.kind() == b.kind() && a != b &&
      (a.is(Kind::table) || (in_a[0].is(Kind::table) && !in_a[0].is_map()))) {
    const auto [at_a, at_b] = std::ranges::mismatch(in_a, in_b);
    if (a.is(Kind::table)) return change_words(field + "." + at_a->key(), *at_a, *at_b);
    if (const Value& label = at_a->children()[0]; label == at_b->children()[0]) {
      return change_words(field + "[" + value_words(label) + "]", *at_a, *at_b);
    }
  }
  const auto words = value_words(a) == value_words(b) ? print_inline : value_words;
  return fmt::format("{} {} -> {}", field, clip(words(a)), clip(words(b)));
}

std::string change_words(const Difference& difference) {
  if (difference.field != "event")
    return change_words(difference.field, difference.a, difference.b);
  return fmt::format("event {} -> {}", event_words(difference.a), event_words(difference.b));
}

/// Prints `start` and the items, going on to further lines where one would get too long.
void print_wrapped(const Console& console, std::string start, const std::vector<std::string>& items,
                   const char* separator) {
  constexpr std::size_t width = 100;
  constexpr std::size_t indent = 12;
  for (const std::string& item : items) {
    if (&item != items.data()) {
      start += separator;
      if (start.size() + 1 + item.size() > width) {
        console.out << start << '\n';
        start.assign(indent - 1, ' ');
      }
      start += ' ';
    }
    start += item;
  }
  console.out << start << '\n';
}

void print_account(const Console& console, const char* label, const replay::Account& account) {
  const std::vector<std::string> notes = mind_words(account);
  const std::string reason =
      account.reason.is(Kind::none) ? "no decision yet" : value_words(account.reason);
  print_wrapped(console, fmt::format("    {:<8}{}{}", label, reason, notes.empty() ? "" : ": "),
                notes, ",");
  std::vector<std::string> events;
  for (const Value& event : account.events) {
    const std::string& kind = event.find("event")->as_text();
    if (kind != "decide" && kind != "target") events.push_back(event_words(event));
  }
  if (!events.empty()) print_wrapped(console, fmt::format("{:12}", ""), first_few(events, 2), ";");
}

void print_list(const Console& console, const std::string& heading, std::vector<std::string> items,
                std::size_t most) {
  if (items.empty()) return;
  items = first_few(std::move(items), most);
  console.out << "  " << heading << (items.size() == 1 ? ": " : ":\n    ") << join(items, "\n    ")
              << '\n';
}

std::string verdict_words(const Difference& first, Aspect aspect, double tick_ms) {
  if (first.is_of_a_metric) return "the metrics differ";
  return fmt::format("{} from tick {} ({} s)",
                     aspect == Aspect::mind ? "minds differ" : "behaviour differs", first.tick,
                     metric_text(std::llround(first.tick * tick_ms), 1000));
}

void print_first(const Console& console, const replay::ReplayDiff& diff, const Difference& first) {
  if (first.unit.empty()) {
    console.out << "  " << change_words(first)
                << (first.field == "ticks" ? ": one run ends while the other goes on\n" : "\n");
    return;
  }
  console.out << "  " << console.paint(first.unit + "  " + change_words(first), Tone::strong)
              << '\n';
  if (first.field == "faction" || first.field == "survives") return;
  replay::Account before = diff.a;
  for (const auto& [old_name, name] : diff.renamed) {
    if (old_name == diff.a.reason.as_text())
      before.reason = Value::text(fmt::format("{} (then called {})", name, old_name));
  }
  print_account(console, "before:", before);
  print_account(console, "after:", diff.b);
  std::vector<std::string> others;
  for (const Difference& other : diff.others)
    others.push_back(other.unit + "  " + change_words(other));
  print_list(console, "in the same tick", others, 2);
}

void print_inputs(const Console& console, const replay::ReplayDiff& diff) {
  if (const std::optional<Difference>& changed = diff.changed_input)
    console.out << fmt::format("  the inputs differed first, at tick {}: {}\n", changed->tick,
                               change_words(*changed));
  const auto line = [](const Value& input) { return clip(input_words(input)); };
  print_list(console, "the last inputs", names_of(diff.inputs, line), diff.inputs.size());
}

void print_leeway(const Console& console, const replay::ReplayDiff& diff) {
  const replay::Leeway& leeway = diff.leeway;
  if (leeway.tolerance > 0)
    console.out << fmt::format("  decimals within {} of each other count as equal\n",
                               leeway.tolerance.value_or(0));
  for (const auto& [name, amount] : leeway.tolerances)
    console.out << fmt::format("  numbers of {} within {} of each other count as equal\n", name,
                               amount);
  if (!leeway.ignored.empty()) console.out << "  ignored: " << join(leeway.ignored, ", ") << '\n';
  for (const std::string& name : diff.idle_names)
    console.out << fmt::format("  neither run has a field, event or metric {}\n", quote(name));
}

/// A replay without whole minds lacks most fields of mind, which is no news.
void print_unshared_fields(const Console& console, const char* when, std::vector<std::string> names,
                           const replay::Replay& owner, const replay::Replay& other) {
  std::erase_if(names, [&](const std::string& name) {
    return !other.has_whole_minds() &&
           owner.header().fields[*owner.find_field(name)].aspect == Aspect::mind;
  });
  if (!names.empty()) console.out << fmt::format("  fields only {}: {}\n", when, join(names, ", "));
}

std::vector<std::string> endings(const replay::Replay& before, const replay::Replay& after,
                                 const replay::ReplayDiff& diff) {
  const replay::Ending& a = before.ending();
  const replay::Ending& b = after.ending();
  const FightEnd end_a = replay::fight_end_of(before);
  const FightEnd end_b = replay::fight_end_of(after);
  const bool are_known = end_a != FightEnd::undecided && end_b != FightEnd::undecided;
  std::vector<std::string> lines;
  if (a.winner != b.winner || (diff.first && are_known && end_a != end_b))
    lines.push_back(fmt::format("{}{} -> {}", a.winner != b.winner ? "winner " : "",
                                replay::ending_words(a.winner, end_a),
                                replay::ending_words(b.winner, end_b)));
  if (a.ticks != b.ticks) lines.push_back(fmt::format("ticks {} -> {}", a.ticks, b.ticks));
  // Who died matters most, and then who was hurt.
  std::vector<replay::MetricChange> changes = diff.metrics;
  std::ranges::stable_sort(changes, {}, [](const replay::MetricChange& change) {
    return std::pair(!change.name.ends_with(".deaths"), !change.name.ends_with(".damage_taken"));
  });
  for (const replay::MetricChange& change : changes) {
    lines.push_back(fmt::format("{} {} -> {}", change.name, metric_text(change.a, change.scale),
                                metric_text(change.b, change.scale)));
  }
  return lines;
}

}  // namespace

void print_diff(const Console& console, const replay::Replay& a, const replay::Replay& b,
                const replay::ReplayDiff& diff) {
  const replay::Header& head_a = a.header();
  const replay::Header& head_b = b.header();
  console.out << fmt::format("{}, seed {}: ", head_a.name, head_a.seed);
  if (diff.first) {
    console.out << console.paint(verdict_words(*diff.first, diff.aspect,
                                               replay::tick_length(head_a).as_decimal()),
                                 Tone::bad)
                << '\n';
    print_first(console, diff, *diff.first);
    if (diff.mind) {
      console.out << fmt::format(
          "  {} differed first, at tick {}: {}\n",
          diff.mind->unit == diff.first->unit ? "its mind" : "the mind of " + diff.mind->unit,
          diff.mind->tick, change_words(*diff.mind));
    }
    print_inputs(console, diff);
  } else {
    console.out << console.paint("identical", Tone::good)
                << fmt::format(" over {} ticks (hash {})\n", a.ending().ticks,
                               hash_text(a.ending().hash));
  }

  print_leeway(console, diff);
  for (const replay::Replay* side : {&a, &b}) {
    if (!side->failure().empty()) {
      console.out << fmt::format("  {} ends where its run failed: {}\n", path_text(side->path()),
                                 side->failure());
    } else if (side->recovered()) {
      console.out << fmt::format("  {} was recovered, and holds only {} ticks of its run\n",
                                 path_text(side->path()), side->ending().ticks);
    }
  }
  if (head_a.seed != head_b.seed)
    console.out << fmt::format("  the seeds differ: {} -> {}\n", head_a.seed, head_b.seed);
  std::vector<std::string> changes;
  for (const DocumentChange& change : diff.scenario) {
    if (change.before.as_text().find('\n') != std::string::npos && change.after.is(Kind::text)) {
      constexpr std::size_t most_lines = 12;
      console.out << fmt::format("  {} differs:\n", change.path);
      for (const std::string& line :
           first_few(commands::changed_lines(unindented(change.before), unindented(change.after)),
                     most_lines))
        console.out << "    " << clip(line, 1000) << '\n';
      continue;
    }
    changes.push_back(fmt::format("{} {} -> {}", change.path, clip(print_inline(change.before)),
                                  clip(print_inline(change.after))));
  }
  print_list(console, "the scenarios differ", changes, 3);
  if (head_a.build != head_b.build)
    console.out << fmt::format("  the builds differ: {} -> {}\n", head_a.build, head_b.build);
  if (head_a.rules != head_b.rules && !head_a.is_of_a_trace() && !head_b.is_of_a_trace())
    console.out << fmt::format(
        "  Skirmish's rules differ: revision {} -> {}; docs/upgrading.md says what changed\n",
        head_a.rules, head_b.rules);
  print_unshared_fields(console, "before", diff.only_in_a, a, b);
  print_unshared_fields(console, "after", diff.only_in_b, b, a);
  if (diff.first || head_a.is_of_a_trace())
    print_list(console, diff.first ? "in the end" : "but its metrics differ", endings(a, b, diff),
               4);
}

}  // namespace skirmish::cli
