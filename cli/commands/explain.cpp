#include "core/commands/explain.hpp"

#include <fmt/core.h>

#include "cli/result_text.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

using commands::Rationale;

std::string sighting_words(const Rationale::Sighting& sighting) {
  return sighting.unit +
         (sighting.position.is(Value::Kind::none) ? "" : " at " + value_words(sighting.position)) +
         (sighting.hp.is(Value::Kind::none) ? "" : " with " + value_words(sighting.hp) + " life");
}

void print_section(const Console& console, const char* heading,
                   const std::vector<std::string>& lines) {
  if (!lines.empty())
    console.out << '\n'
                << console.paint(heading, Tone::strong) << "\n  " << join(lines, "\n  ") << '\n';
}

/// The path taken is the nodes that did not fail, as long as none above them did.
void print_tree(const Console& console, const Rationale& why) {
  TextRows rows{{"Its behaviour tree", "result"}};
  std::vector<bool> is_on_path;  // For the latest node at each depth.
  for (const Candidate& node : why.deliberation.candidates) {
    if (node.choice != "node") continue;
    const std::vector<std::string_view> names = split(node.name, '/');
    is_on_path.resize(names.size() - 1, true);
    is_on_path.push_back((is_on_path.empty() || is_on_path.back()) &&
                         !node.verdict.starts_with("failed") &&
                         !node.verdict.starts_with("interrupted"));
    rows.push_back({fmt::format("{:{}}{} {}", "", 2 * names.size(), is_on_path.back() ? '>' : ' ',
                                names.back()),
                    node.verdict});
  }
  if (rows.size() == 1) return;
  console.out << '\n';
  console.table(rows, "ll");
}

void print_candidates(const Console& console, const Rationale& why) {
  TextRows rows{{"For", "it weighed", "total", "terms", "verdict"}};
  for (const Candidate& candidate : why.deliberation.candidates) {
    if (candidate.choice == "node") continue;
    std::vector<std::string> terms;
    for (const Term& term : candidate.terms)
      terms.push_back(fmt::format("{} {}", term.name, term.value));
    const std::string& target = why.unit_names[candidate.target.raw()];
    const std::optional<std::int64_t> total = candidate.total;
    rows.push_back(
        {"  " + candidate.choice,
         candidate.name + (target.empty() || target == candidate.name ? "" : " on " + target),
         total ? std::to_string(*total) : "", join(terms, ", "), candidate.verdict});
  }
  if (rows.size() == 1) return;
  console.out << '\n';
  console.table(rows, "llrll");
}

void print_rationale(const Console& console, const Rationale& why) {
  const Tick tick = why.tick;
  const std::string reason = console.paint(value_words(why.recorded.reason), Tone::strong);
  if (!why.failure.empty()) {
    console.out << console.paint("This build does not reproduce the replay: " + why.failure,
                                 Tone::bad)
                << fmt::format("\nAt tick {} the recorded reason of {} is {}\n", tick,
                               why.self.unit, reason);
  } else if (why.is_of_a_trace) {
    console.out << fmt::format("Tick {}: {} is {}. ", tick, sighting_words(why.self),
                               value_words(why.status))
                << (why.decided_at ? fmt::format("Its recorded reason, since tick {}: {}\n",
                                                 *why.decided_at, reason)
                                   : "It has had no field \"reason\" yet\n");
  } else if (!why.decided_at) {
    console.out << fmt::format("{} is {} at tick {}, and has made no decision yet\n", why.self.unit,
                               value_words(why.status), tick);
  } else {
    const Tick decided_at = *why.decided_at;
    if (decided_at != tick)
      console.out << fmt::format("{} is {} at tick {}, and makes no decision then. Its latest:\n",
                                 why.self.unit, value_words(why.status), tick);
    console.out << fmt::format(
        "Tick {}: {} {}\n", decided_at, sighting_words(why.self),
        why.deliberation.reason ? "decides: " + reason : "thinks, and gives no reason");
  }
  print_section(console, "It saw", names_of(why.seen, sighting_words));
  print_tree(console, why);
  print_candidates(console, why);
  print_section(console, "It rolled", names_of(why.deliberation.rolls, [](const Roll& roll) {
                  return fmt::format("{}: {}, of 0 to {}", roll.purpose, roll.value,
                                     roll.sides - 1);
                }));
  print_section(console, "Its mind afterwards", mind_words(why.recorded));
  std::vector<std::string> lines;
  for (const Value& event : why.recorded.events) {
    const Value* cause = why.is_of_a_trace ? event.find("reason") : nullptr;
    lines.push_back(event_words(event) +
                    (cause != nullptr ? ", for the reason " + cause->as_text() : ""));
  }
  print_section(console, "In that tick", lines);
  print_section(console, "The last inputs", names_of(why.inputs, input_words));
}

}  // namespace

Command explain_command() {
  const auto options = std::make_shared<commands::ExplainRequest>();
  return {
      Topic::looking,
      "explain",
      "Show why a unit did what it did",
      {"skirmish explain out/replays/raid/1.skr --tick 412 --unit drake"},
      with_run_arguments(
          options->run, {{"replay", "REPLAY", "The replay to look into, or a scenario to run first",
                          &options->replay},
                         {"--tick", "N",
                          "The tick; if the unit doesn't decide then, its latest decision is shown",
                          Number{&options->tick, 0, limits::ticks}},
                         {"--unit", "NAME", "The unit", &options->unit}}),
      performing(options, commands::explain, print_rationale)};
}

}  // namespace skirmish::cli
