#include "core/space/factions.hpp"

namespace skirmish {

Factions::Factions(std::vector<std::string> names) {
  for (std::string& name : names) add(std::move(name));
}

FactionId Factions::add(std::string name) {
  const FactionId faction = count();
  names_.push_back(std::move(name));
  for (std::vector<FactionFilter>* filters : {&enemies_, &threats_, &friends_}) {
    filters->resize(count());
    for (FactionFilter& filter : *filters) filter.make_room(count());
  }
  friends_[faction].add(faction);
  everyone_.make_room(count());
  everyone_.add(faction);
  return faction;
}

void Factions::set(FactionId from, FactionId toward, Attitude attitude) {
  if (attitude == Attitude::friendly) friends_[from].add(toward);
  if (attitude == Attitude::aggressive) {
    enemies_[from].add(toward);
    threats_[toward].add(from);
  }
}

}  // namespace skirmish
