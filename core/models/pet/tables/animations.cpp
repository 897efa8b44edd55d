#include "core/models/pet/tables/animations.hpp"

#include "core/base/text.hpp"

namespace skirmish::pet {

std::string Looks::name_of(const std::string& mode) const {
  return is_sequence(mode) ? mode : code + mode + weapon;
}

std::optional<Animation> find_animation(Rows& rows, const Looks& looks, const std::string& mode) {
  constexpr int most = 10'000;
  const std::string name = looks.name_of(mode);
  std::optional<Animation> animation = stock_animation(lowercase(name));
  if (const Row row = rows.involve(rows.find(is_sequence(mode) ? "monseq" : "animdata", name))) {
    // A row that the scenario writes itself may change just one cell of the stock animation.
    if (!animation) animation.emplace();
    animation->frames = std::clamp(row.number("frames", animation->frames), 1, most);
    animation->speed = std::clamp(row.number("speed", animation->speed), 1, most);
    if (const Value* events = row.cells().find("events")) {
      (void)row.cell("events");
      animation->events = frames_in(*events);
    }
    std::erase_if(animation->events, [&](int frame) { return frame >= animation->frames; });
  }
  if (animation && lowercase(mode).starts_with('a')) {
    animation->frames = std::max(animation->frames - looks.skipped, 1);
    for (int& frame : animation->events) frame = std::max(frame - looks.skipped, 0);
  }
  return animation;
}

}  // namespace skirmish::pet
