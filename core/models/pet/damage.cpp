#include "core/models/pet/damage.hpp"

namespace skirmish::pet {
namespace {

std::int64_t raised(const Damage& damage, std::int64_t amount, std::int64_t percent) {
  constexpr std::int64_t least_percent = 10;
  return fine_percent_of(amount, std::max(percent + damage.percent, least_percent));
}

}  // namespace

std::int64_t weapon_damage(const Damage& damage, std::int64_t fine_roll, std::int64_t bonus,
                           std::int64_t percent) {
  const std::int64_t share = (fine_roll + bonus * fine) * damage.weapon_share / whole_weapon;
  return std::max<std::int64_t>(raised(damage, share, percent) + damage.flat * fine, 0);
}

Blast own_blast(const Damage& damage, Blast blast, std::int64_t percent) {
  if (damage.raises_own && blast.element == Element::physical)
    blast.amount = {raised(damage, blast.amount.low, percent),
                    raised(damage, blast.amount.high, percent)};
  return blast;
}

Blast added_blast(const Traits& traits, Element element, int weapon_share) {
  const std::int64_t scale = element == Element::poison ? 1 : fine;
  const auto end = [&](Elemental which) {
    return fine_percent_of(traits(which, element) * scale * weapon_share / whole_weapon,
                           100 + traits(Elemental::mastery, element));
  };
  const std::int64_t most = end(Elemental::most);
  return {{std::min(end(Elemental::least), most), most},
          element,
          certain,
          static_cast<int>(traits(Elemental::frames, element))};
}

DamageSpan span_of(const Damage& damage, const Stats& stats, const Traits& traits) {
  std::array<Range, all_elements.size()> parts{};
  const auto add = [&](Element element, std::int64_t low, std::int64_t high) {
    Range& part = parts[static_cast<std::size_t>(element)];
    part = {part.low + low, part.high + high};
  };
  DamageSpan span;
  const std::int64_t percent = stats[Stat::damage_percent] / 100;
  std::vector<Blast> blasts = damage.blasts;
  for (Blast& blast : blasts) blast = own_blast(damage, blast, percent);
  if (damage.weapon_share > 0) {
    const auto end = [&](std::int64_t roll) {
      return weapon_damage(damage, roll * fine, stats[Stat::attack], percent);
    };
    const Range whole{end(damage.weapon.low), end(damage.weapon.high)};
    const Range converted{fine_percent_of(whole.low, damage.converted_percent),
                          fine_percent_of(whole.high, damage.converted_percent)};
    add(Element::physical, whole.low - converted.low, whole.high - converted.high);
    add(damage.element, converted.low, converted.high);
    for (const Element element : all_elements)
      blasts.push_back(added_blast(traits, element, damage.weapon_share));
  }
  for (const Blast& blast : blasts) {
    add(blast.element, blast.chance == certain ? blast.amount.low : 0, blast.amount.high);
    if (blast.element == Element::poison && blast.amount.high > 0)
      span.poison_frames = std::max({span.poison_frames, blast.frames, 1});
  }

  Range& poison = parts[static_cast<std::size_t>(Element::poison)];
  const std::int64_t times = std::int64_t{std::max(span.poison_frames, 1)} * 100;
  poison = {fine_percent_of(poison.low, times), fine_percent_of(poison.high, times)};
  span.element =
      static_cast<Element>(std::ranges::max_element(parts, {}, &Range::high) - parts.begin());
  const auto points = [](std::int64_t amount) { return std::min(amount / fine, limits::amount); };
  span.poison = {points(poison.low), points(poison.high)};
  poison = {};
  Range sum;
  for (const Range& part : parts) sum = {sum.low + part.low, sum.high + part.high};
  span.at_once = {points(sum.low), points(sum.high)};
  return span;
}

}  // namespace skirmish::pet
