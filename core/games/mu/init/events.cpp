#include <algorithm>
#include <span>

#include "core/base/files.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/init/fight.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::init {
namespace {

/// The `Time` of each element at the end of a path of tags.
void collect_times(const mu::XmlElement& element, std::span<const std::string> path,
                   std::vector<int>& times) {
  constexpr std::int64_t a_day = 86'400;
  if (const Value* time = path.empty() ? element.attributes.find("time") : nullptr) {
    const std::int64_t seconds = mu::read_cell(time->as_text(), "Time", time->where()).as_integer();
    times.push_back(static_cast<int>(std::clamp<std::int64_t>(seconds, 0, a_day)));
  }
  for (const mu::XmlElement& child : element.children) {
    if (!path.empty() && child.tag == path[0]) collect_times(child, path.subspan(1), times);
  }
}

}  // namespace

EventTimes maya_times(const std::vector<std::filesystem::path>& folders, bool both_hands) {
  std::vector<int> waits{3, 60, 60};
  std::vector<int> limits{900, 900, 1200};
  EventTimes times;
  for (const std::filesystem::path& folder : folders) {
    for (const std::string up : {"../", ""}) {
      const std::filesystem::path file =
          find_path(folder, up + "Events/Kanturu/IGC_KanturuEvent.xml");
      if (std::error_code error; std::filesystem::is_regular_file(file, error))
        times.source = file.lexically_normal();
    }
  }
  if (!times.source.empty()) {
    const mu::XmlElement root = mu::read_xml_tree(mu::read_table_text(times.source, {}, ""),
                                                  Location::in(path_text(times.source)));
    waits.clear();
    limits.clear();
    collect_times(root, std::array<std::string, 3>{"battleofmaya", "aisettings", "ai"}, waits);
    collect_times(root, std::array<std::string, 3>{"battleofmaya", "battletimes", "battle"},
                  limits);
    if (waits.size() < 3 || limits.size() < 3)
      throw InputError(
          root.attributes.where(),
          "<BattleOfMaya> needs three times in <AISettings>, and three in <BattleTimes>");
  }
  times.orders = {waits[0], waits[0] + waits[1], waits[0] + waits[1] + waits[2]};
  times.limit = std::max(limits[both_hands ? 2 : 0], 1);
  return times;
}

}  // namespace skirmish::init
