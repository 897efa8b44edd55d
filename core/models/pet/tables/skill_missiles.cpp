#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/models/pet/tables/missiles.hpp"
#include "core/models/pet/tables/routines.hpp"
#include "core/models/pet/tables/skills.hpp"

// The missiles that a move fires, and those that they leave.
namespace skirmish::pet {
namespace {

/// Values of `CollideType`.
enum Collision : int {
  with_nothing = 0,
  with_all = 3,
  unused = 4,
  with_walls = 6,
  with_all_and_floor = 8
};

constexpr int most_fired = 200;

}  // namespace

std::vector<Row> MoveMaker::missiles_left_by(const Row& missile) {
  std::vector<Row> left;
  const auto take = [&](const std::string& column) {
    if (const Row row = rows_.follow(missile, column, "missiles", "nothing is left"))
      left.push_back(row);
  };
  if (is_among(missile["pSrvDoFunc"], {flight_routine::trail, flight_routine::wake}))
    take("SubMissile1");
  for (int i = 1; i <= 4 && missile["pSrvHitFunc"] == hit_routine::leave_missiles; ++i)
    take(fmt::format("HitSubMissile{}", i));
  return left;
}

bool MoveMaker::is_simulated(const Row& missile, int depth) {
  constexpr int deepest = 2;
  const auto refuse = [&](const std::string& what) {
    shortfalls_.push_back(fmt::format("its missile flies straight and hits once, as {} {}",
                                      quote(missile.name()), what));
    return false;
  };
  const auto knows = [&](const char* column, std::initializer_list<int> simulated) {
    return is_among(missile[column], simulated) ||
           refuse("has " + describe_routine(column, missile[column]));
  };
  const bool is_carried = type_config_.trap && type_config_.trap->kind == Trap::Kind::blade;
  if (!knows("pSrvDoFunc", {flight_routine::plain, flight_routine::trail, flight_routine::wake,
                            is_carried ? flight_routine::blade : flight_routine::plain}) ||
      !knows("pSrvHitFunc",
             {hit_routine::none, hit_routine::burst, hit_routine::leave_missiles,
              hit_routine::freezing_burst, hit_routine::blade, hit_routine::fading}) ||
      !knows("pSrvDmgFunc",
             {damage_routine::none, damage_routine::convert, damage_routine::freeze}))
    return false;
  if (!is_among(missile["CollideType"],
                {with_nothing, with_all, unused, with_walls, with_all_and_floor}))
    return refuse(fmt::format("has CollideType {}, which in the game meets only some things",
                              missile["CollideType"]));
  const std::vector<Row> left = missiles_left_by(missile);
  if (!left.empty() && depth == deepest) return refuse("leaves missiles of a fourth generation");
  return std::ranges::all_of(left, [&](const Row& one) { return is_simulated(one, depth + 1); });
}

bool MoveMaker::add_volley(const LearnedSkill& shooter, const Row& missile, const std::string& mode,
                           PetSkill& pet_skill) {
  constexpr int mage_elements = 4;
  const Row& row = shooter.row();
  const int function = row["srvdofunc"];
  if (!rows_.uses("missiles", "pSrvDoFunc")) return false;
  std::vector<Row> missiles{missile};
  for (int i = 1; i < mage_elements && function == routine::mage_missile; ++i) {
    if (const Row next = rows_.at("missiles", rows_.number_of("missiles", missile) + i))
      missiles.push_back(next);
  }
  if (!std::ranges::all_of(missiles, [&](const Row& one) { return is_simulated(one, 0); }))
    return false;

  Volley volley;
  for (const Row& one : missiles) {
    volley.kinds.push_back(add_missile(shooter, one, mode, pet_skill));
    MissileKind& kind =
        *std::ranges::find(type_config_.missiles, volley.kinds.back(), &MissileKind::name);
    kind.fired_by = pet_skill.skill.name;
    fit_to_routine(shooter, kind);
    pet_skill.flight = flight_of(shooter, kind);
  }
  if (is_among(function, {routine::charged_bolt, routine::vine_attack}))
    volley.count = std::clamp(shooter.calc("calc1"), 0, most_fired);
  volley.starts_at_target = function == routine::vine_attack;
  pet_skill.volley = std::move(volley);
  if (!pet_skill.damage) shortfalls_.emplace_back("the tables give its missile no damage");
  // The routines of these missiles give no state, and only a missile that names the skill has its
  // damage.
  for (const char* column : {"auratargetstate", "SrcDam", "MinDam", "EMin"})
    rows_.pass_over(row, column);
  for (int i = 1; i <= d2::aura_stats; ++i) rows_.pass_over(row, fmt::format("aurastat{}", i));
  note_flight(pet_skill);
  return true;
}

// The model flies the missiles itself. A speed tells the engine to keep metrics of them, and to let
// them hurt even if their owner has since gone into town.
void MoveMaker::note_flight(PetSkill& pet_skill) {
  pet_skill.skill.speed = 1;
  config_.uses.missiles = setup_.scenario().uses.projectiles = true;
}

void MoveMaker::add_plain_flight(const LearnedSkill& shooter, const Row& missile,
                                 PetSkill& pet_skill) {
  if (!missile) return;
  MissileKind kind = plain_missile(rows_.involve(missile, Rows::Part::some), shooter.level());
  if (kind.speed == 0) return;
  Symbols& symbols = setup_.scenario().symbols;
  kind.name = symbols.intern(symbols.name(pet_skill.skill.name) + "." + missile.name());
  kind.blow = kind.fired_by = pet_skill.skill.name;
  kind.burst = pet_skill.skill.radius;
  kind.size = std::max(kind.size, 1);
  pet_skill.flight = flight_of(shooter, kind);
  pet_skill.volley = {{type_config_.missiles.emplace_back(kind).name}};
  note_flight(pet_skill);
}

Symbol MoveMaker::add_missile(const LearnedSkill& shooter, const Row& missile,
                              const std::string& mode, PetSkill& pet_skill) {
  Symbols& symbols = setup_.scenario().symbols;
  const std::string name = symbols.name(pet_skill.skill.name) + "." + missile.name();
  MissileKind kind = plain_missile(rows_.involve(missile), shooter.level());
  kind.name = symbols.intern(name);
  if (std::ranges::count(type_config_.missiles, kind.name, &MissileKind::name) > 0)
    return kind.name;
  const int flight = missile["pSrvDoFunc"];
  const int on_hit = missile["pSrvHitFunc"];
  kind.meets_units = is_among(missile["CollideType"], {with_all, with_all_and_floor});
  kind.meets_walls = kind.meets_units || missile["CollideType"] == with_walls;
  kind.dies_on_hit = missile["CollideKill"] != 0 ||
                     (on_hit == hit_routine::leave_missiles && missile["sHitPar1"] != 0);
  kind.spares_last = missile["LastCollide"] != 0;
  kind.active_from = missile["Activate"];
  if (missile["NextHit"] != 0) kind.next_delay = std::max(missile["NextDelay"], 0);
  if (on_hit == hit_routine::fading)
    kind.harmless_frames = std::clamp(missile["sHitPar1"], 0, kind.frames);
  if (flight == flight_routine::blade) kind.course = MissileKind::Course::carried;

  Damage damage = missile_damage(shooter, missile, mode);
  if (is_among(on_hit, {hit_routine::burst, hit_routine::freezing_burst}))
    add_burst(shooter, missile, kind, damage);
  if (!damage.is_empty() && (kind.meets_units || kind.burst > 0)) {
    // The move's first missile with damage strikes in the move's own name.
    kind.blow = pet_skill.damage ? add_blow(name, pet_skill.type, damage) : pet_skill.skill.name;
    if (!pet_skill.damage) set_damage(damage, pet_skill);
  }
  const bool flies_with_brood = is_among(flight, {flight_routine::trail, flight_routine::wake}) &&
                                rows_.find("missiles", missile.text("SubMissile1"));
  for (const Row& left : missiles_left_by(missile)) {
    const Symbol child = add_missile(shooter, left, mode, pet_skill);
    if (!flies_with_brood || kind.child) {
      kind.remains.push_back(child);
      continue;
    }
    kind.child = child;
    kind.brood =
        flight == flight_routine::trail ? MissileKind::Brood::trail : MissileKind::Brood::wake;
    kind.trail_period = std::max(missile["Param1"], 1);
  }
  if (missile["ToHit"] != 0 && missile["AlwaysExplode"] == 0 &&
      (kind.burst > 0 || !kind.remains.empty()))
    shortfalls_.push_back(quote(missile.name()) + " goes off even when it misses");
  return type_config_.missiles.emplace_back(std::move(kind)).name;
}

Damage MoveMaker::missile_damage(const LearnedSkill& shooter, const Row& missile,
                                 const std::string& mode) {
  constexpr int past_resistances = 0x700;
  const Row skill =
      missile["MissileSkill"] != 0 && shooter.row()
          ? shooter.row()
          : rows_.follow(missile, "Skill", "skills", "the missile has its own damage");
  const LearnedSkill source = skill ? shooter.with_skill(rows_.involve(skill, Rows::Part::some))
                                    : shooter.with_missile(missile);
  const int share = missile["SrcDamage"] < 0 ? 0 : source.weapon_share();
  const Damage own = blow(mode, columns_for(mode), share, Damage::Means::missile);
  Damage damage = share > 0 ? own : Damage{.means = Damage::Means::missile, .to_hit = own.to_hit};
  add_own_damage(source, damage);
  damage.raises_own = share > 0;
  // The game rolls nothing for a missile's damage whose least is 0.
  for (Blast& blast : damage.blasts)
    blast.amount.high = blast.amount.low > 0 ? blast.amount.high : 0;
  std::erase_if(damage.blasts,
                [](const Blast& blast) { return blast.amount.high == 0 && blast.frames == 0; });

  damage.can_miss = missile["ToHit"] != 0;
  // A monster's missile carries its attack rate, which is then added to the monster's own.
  if (missile["pSrvDoFunc"] != flight_routine::blade) damage.to_hit += damage.to_hit + body_.to_hit;
  damage.hit_class = missile["HitClass"];
  damage.staggers = missile["GetHit"] != 0;
  damage.knockback = chance_of(missile["KnockBack"]);
  if (missile["DamageRate"] > 0) damage.reduction_share = std::min(missile["DamageRate"], 1024);
  take_results(missile["ResultFlags"], damage);
  if ((missile["HitFlags"] & past_resistances) != 0)
    shortfalls_.push_back(quote(missile.name()) +
                          " meets resistances, though its HitFlags let it pass some");
  if (missile["pSrvDmgFunc"] == damage_routine::convert) {
    damage.converted_percent = std::clamp(shooter.with_missile(missile).calc("DmgCalc1"), 0, 100);
    damage.element = element_named(missile.text("EType")).value_or(Element::physical);
  }
  for (Blast& blast : damage.blasts) {
    if (missile["pSrvDmgFunc"] == damage_routine::freeze && blast.element == Element::cold)
      blast.hold = Blast::Hold::freeze;
  }
  return damage;
}

// A burst deals only the part that is of the missile's own element.
void MoveMaker::add_burst(const LearnedSkill& shooter, const Row& missile, MissileKind& kind,
                          Damage& damage) {
  const bool freezes = missile["pSrvHitFunc"] == hit_routine::freezing_burst;
  const int radius = missile["sHitPar1"];
  kind.burst = std::max(
      squares(radius > 0 ? radius : shooter.calc(freezes ? "aurarangecalc" : "calc1")), one_tile);
  const std::optional<Blast> own = blast_of(missile.text("EType"), {}, 0);
  damage.means = Damage::Means::burst;
  damage.can_miss = false;
  if (!own || own->element != Element::physical) damage.weapon_share = 0;
  std::erase_if(damage.blasts,
                [&](const Blast& blast) { return !own || blast.element != own->element; });
  for (Blast& blast : damage.blasts) {
    blast.hold = own ? own->hold : Blast::Hold::none;
    if (freezes)
      blast.frames = missile["sHitPar2"] > 0 ? missile["sHitPar2"] : shooter.calc("auralencalc");
  }
}

}  // namespace skirmish::pet
