#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/event_file.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/init/fight.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::init {
namespace {

using Seconds = std::vector<int>;

int seconds_of(const Value& cell) {
  constexpr std::int64_t a_day = 86'400;
  return static_cast<int>(std::clamp<std::int64_t>(cell.as_integer(), 0, a_day));
}

/// The `Time` of each element at the end of a path of tags.
void collect_times(const mu::XmlElement& element, std::span<const std::string> path,
                   Seconds& times) {
  if (const Value* time = path.empty() ? element.attributes.find("time") : nullptr)
    times.push_back(seconds_of(mu::read_cell(time->as_text(), "Time", time->where())));
  for (const mu::XmlElement& child : element.children) {
    if (!path.empty() && child.tag == lowercase(path[0]))
      collect_times(child, path.subspan(1), times);
  }
}

/// The last cell of each of the first `rows` rows of a section, which are `width` cells wide.
Seconds last_cells(const mu::EventFile& file, int section, std::size_t rows, std::size_t width) {
  const Value cells = file.numbers(section, rows * width);
  Seconds times;
  for (std::size_t row = 1; row <= rows; ++row)
    times.push_back(seconds_of(cells.children()[row * width - 1]));
  return times;
}

/// A list of times in the Kanturu event's settings.
struct KanturuTimes {
  const char* tags;  // In IGCN's file.
  int section;       // In MuEmu's.
  std::size_t width;
  Seconds stock;
};

Seconds kanturu_times(const Origin& origin, const KanturuTimes& wanted,
                      std::filesystem::path& source) {
  if (const auto igcns = mu::find_igcns_kanturu(origin.folders())) {
    source = *igcns;
    const mu::XmlElement root = mu::read_xml_tree(mu::read_table_text(source, {}, origin.encoding),
                                                  Location::in(path_text(source)));
    Seconds times;
    collect_times(root, words(wanted.tags), times);
    if (times.size() >= wanted.stock.size()) return times;
    throw InputError(
        root.attributes.where(),
        fmt::format("<{}> needs {} times", join(words(wanted.tags), "><"), wanted.stock.size()));
  }
  const auto muemus = mu::EventFile::find(origin.folders(), "Kanturu.dat", origin.encoding);
  if (!muemus) return wanted.stock;
  source = muemus->path();
  return last_cells(*muemus, wanted.section, wanted.stock.size(), wanted.width);
}

}  // namespace

EventTimes maya_times(const Origin& origin, std::size_t battle) {
  EventTimes times;
  const Seconds waits =
      kanturu_times(origin, {"BattleOfMaya AISettings AI", 4, 1, {3, 60, 60}}, times.source);
  const Seconds limits = kanturu_times(
      origin, {"BattleOfMaya BattleTimes Battle", 2, 3, {900, 900, 1200}}, times.source);
  times.orders = {waits[0], waits[0] + waits[1], waits[0] + waits[1] + waits[2]};
  times.limit = std::max(limits[battle], 1);
  return times;
}

EventTimes nightmare_times(const Origin& origin) {
  constexpr std::size_t battle = 3;  // Among the event's states.
  EventTimes times;
  const Seconds states = kanturu_times(
      origin, {"BattleOfNightMare State Cycle", 7, 3, {0, 5, 10, 1200}}, times.source);
  times.limit = std::max(states[battle], 1);
  return times;
}

EventTimes crywolf_times(const Origin& origin) {
  constexpr int battle = 4;  // Among the event's states.
  EventTimes times{.orders = {1, 300}, .limit = 900, .boss_comes = 600};
  const auto file = mu::EventFile::find(origin.folders(), "Crywolf.dat", origin.encoding);
  if (!file) return times;
  times.source = file->path();
  times.boss_comes = last_cells(*file, 3, 1, 2)[0];
  times.orders[1] = last_cells(*file, 4, 1, 1)[0];
  // A state's row has its number, and then hours, minutes and seconds.
  const Value states = file->numbers(1);
  for (std::span<const Value> row = states.children(); row.size() >= 4; row = row.subspan(4)) {
    if (row[0].as_integer() != battle) continue;
    const int seconds = (seconds_of(row[1]) * 60 + seconds_of(row[2])) * 60 + seconds_of(row[3]);
    times.limit = std::max(seconds_of(Value::integer(seconds)), 1);
  }
  return times;
}

}  // namespace skirmish::init
