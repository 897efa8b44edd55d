#include "core/replay/changes.hpp"

#include <algorithm>

namespace skirmish::replay {

Layout::Layout(const Header& header) {
  auto size = header.groups.begin();
  for (std::size_t field = 0; field < header.fields.size(); ++field) {
    const FieldInfo& info = header.fields[field];
    for (std::size_t part = 0; part < (info.list ? 1 : info.parts.size()); ++part) {
      if (groups.empty() || groups.back().slots.size() == size[-1]) {
        if (size == header.groups.end() || *size == 0 || *size > Group::most_slots)
          throw Malformed("a field is in no group");
        ++size;
        groups.push_back({streams, {}});
        streams += 3;
      }
      groups.back().slots.push_back({field, part, streams, info.list,
                                     !info.list && is_quantity(info.parts[part]),
                                     !info.list && info.parts[part].kind == PartKind::unit});
      streams += 1 + (info.list ? info.parts.size() : 0);
    }
  }
  for (Group& group : groups) {
    group.is_point =
        group.slots.size() == 2 && std::ranges::all_of(group.slots, [&](const Slot& slot) {
          return !slot.list &&
                 header.fields[slot.field].parts[slot.part].kind == PartKind::distance;
        });
  }
}

void check_word(std::int64_t value, const Part& part, Bounds bounds) {
  std::size_t count = part.kind == PartKind::choice ? part.choices.size() : 2;
  if (part.kind == PartKind::unit) count = bounds.units + 1;
  if (part.kind == PartKind::symbol) count = bounds.symbols;
  if (!is_quantity(part) && bits(value) >= count) throw Malformed("a value refers to nothing");
}

}  // namespace skirmish::replay
