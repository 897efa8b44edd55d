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

void print_candidates(const Console& console, const Rationale& why) {
  TextRows rows{{"For", "it weighed", "total", "terms", "verdict"}};
  for (const Candidate& candidate : why.deliberation.candidates) {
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
    console.out << fmt::format("Tick {}: {} decides: {}\n", decided_at, sighting_words(why.self),
                               reason);
  }
  print_section(console, "It saw", names_of(why.seen, sighting_words));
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
