#include "core/report/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/replay/diff.hpp"
#include "core/report/page.hpp"
#include "core/report/tape.hpp"

namespace skirmish::report {
namespace {

using replay::Replay;

/// Fills the tapes together, until the range ends or they are too large.
void record_tapes(const std::vector<Footage>& footage, const std::vector<Setting>& settings,
                  replay::TickRange range, std::vector<Tape>& tapes, Viewer& viewer) {
  constexpr std::size_t most_bytes = std::size_t{48} << 20U;
  tapes.clear();
  for (std::size_t i = 0; i < footage.size(); ++i)
    tapes.emplace_back(footage[i].replay, settings[i], range.first);
  viewer.shown = {range.first, range.first - 1};
  for (std::size_t bytes = 0; viewer.shown.last < range.last && bytes < most_bytes;
       ++viewer.shown.last) {
    bytes = 0;
    for (Tape& tape : tapes) {
      tape.add_tick();
      bytes += tape.size();
    }
  }
  viewer.cut_short = viewer.shown.last < range.last;
}

/// What is left of two paths without the parts that both begin and end with.
std::array<std::string, 2> telling_names(const std::vector<Footage>& pair) {
  std::array<std::vector<std::string>, 2> parts;
  for (std::size_t i = 0; i < 2; ++i) {
    for (const auto& part : std::filesystem::path(pair[i].path)) parts[i].push_back(part.string());
  }
  auto& [a, b] = parts;
  while (a.size() > 1 && b.size() > 1 && a.back() == b.back()) {
    a.pop_back();
    b.pop_back();
  }
  while (a.size() > 1 && b.size() > 1 && a.front() == b.front()) {
    a.erase(a.begin());
    b.erase(b.begin());
  }
  return {"A: " + join(a, "/"), "B: " + join(b, "/")};
}

Value change_row(const DocumentChange& change) {
  std::vector<std::string> row{change.path};
  for (const Value* value : {&change.before, &change.after})
    row.push_back(value->is(Value::Kind::none) ? "not set" : print_inline(*value));
  return list_of(row);
}

std::string title_of(const Replay& replay) {
  return fmt::format("{}, seed {}", replay.header().name, replay.header().seed);
}

}  // namespace

Viewer view(const std::vector<Footage>& footage, std::optional<replay::TickRange> ticks,
            const Registry& registry, const std::filesystem::path& file,
            const replay::Leeway& leeway) {
  constexpr Tick run_up = 25;
  const Replay& a = footage.front().replay;
  const Replay& b = footage.back().replay;
  replay::TickRange range = ticks.value_or(replay::TickRange{});
  range.last = std::min(range.last, std::max({a.ending().ticks, b.ending().ticks, Tick{1}}) - 1);
  if (range.first > range.last)
    throw InputError(fmt::format("tick {} is past the replay's end", range.first));
  const bool is_pair = footage.size() > 1;
  const replay::ReplayDiff diff =
      is_pair ? replay::diff(a, b, false, leeway) : replay::ReplayDiff();
  const std::optional<replay::Difference>& first = diff.first;

  std::vector<Setting> settings;
  settings.reserve(footage.size());
  for (const Footage& one : footage) settings.emplace_back(one.replay, registry);
  Viewer viewer;
  std::vector<Tape> tapes;
  record_tapes(footage, settings, range, tapes, viewer);
  if (!ticks && first && first->tick > viewer.shown.last)
    record_tapes(footage, settings, {std::max(first->tick - run_up, 0), range.last}, tapes, viewer);

  Value data = Value::table();
  Value& runs = data.set("runs", Value::array());
  for (std::size_t i = 0; i < tapes.size(); ++i) {
    Value& run = runs.append(tapes[i].to_value());
    run.set("name", Value::text(is_pair ? telling_names(footage).at(i) : ""));
    run.set("explain",
            Value::text("skirmish explain " + shell_quote(footage[i].path) + footage[i].options));
  }
  data.set("changes",
           is_pair ? list_of(compare_documents(settings[0].document(), settings[1].document()),
                             change_row)
                   : Value::array());
  data.set("difference", first ? record({{"tick", Value::integer(first->tick)},
                                         {"unit", Value::text(first->unit)},
                                         {"field", Value::text(first->field)}})
                               : Value());
  write_page({title_of(a) + (title_of(b) != title_of(a) ? " against " + title_of(b) : ""), "view",
              [&](JsonWriter& json) { json.put_all(data); }},
             file);
  return viewer;
}

}  // namespace skirmish::report
