#include "core/scenario/load/matches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/scenario/load/armies.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

constexpr std::size_t most_entrants = 100;

/// An entrant's spawns, each with the `model` and `ai` that the entrant gives all of them.
std::vector<Value> army_of(const Input& entrant, const Input& common_army) {
  Value for_all = Value::table();
  Input army = entrant;
  if (entrant.is(Value::Kind::table)) {
    TableReader table(entrant, R"(for an entrant; an army is a list, such as [{ type = "orc" }])");
    for (const char* key : ai_keys) {
      if (const Input given = table[key]) for_all.set(key, given.value());
    }
    army = table["army"] ? table["army"] : common_army;
    table.finish();
    if (!army) entrant.fail(R"(this entrant needs an "army", or [tournament] needs one for all)");
  }
  std::vector<Value> spawns;
  for (const Input& unit : army.items()) {
    if (!unit.is(Value::Kind::table))
      unit.mismatch(R"(a list of tables, such as { type = "orc" })");
    TableReader table(unit, "");
    (void)table["type"].text();
    for (const char* key : {"faction", "at"}) {
      if (table[key])
        table[key].fail(quote(key) + " goes in \"sides\", as an entrant plays from both");
    }
    overlay(spawns.emplace_back(unit.value()), for_all);
  }
  if (spawns.empty()) army.fail("an army needs at least one unit");
  return spawns;
}

void require_foes(const Value& document, const TournamentPlan& plan, const Input& sides) {
  const Value none = Value::table(document.where());
  const Value* table = document.find("factions");
  const Factions factions = read_factions(Input(table != nullptr ? *table : none, "factions"));
  std::array<FactionId, 2> ids{};
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids.at(i) = static_cast<FactionId>(
        Input(*sides.items()[i].value().find("faction")).one_of(factions.names(), "faction"));
  if (!factions.enemies(ids[0]).contains(ids[1]) && !factions.enemies(ids[1]).contains(ids[0]))
    sides.fail(fmt::format(R"({} and {} would never fight; make them "aggressive" in [factions])",
                           quote(plan.factions[0]), quote(plan.factions[1])));
}

}  // namespace

TournamentPlan TournamentPlan::of(const Value& document) {
  const Value* written = document.find("tournament");
  if (written == nullptr)
    throw InputError(document.where(), "the scenario has no [tournament] with sides and entrants");
  TableReader table(Input(*written), "in [tournament]");
  const Input sides = table["sides"];
  const Input entrants = table["entrants"];
  const Input army = table["army"];
  table.finish();

  TournamentPlan plan;
  if (sides.items().size() != 2)
    sides.mismatch(R"(two tables, such as { faction = "west", at = [6, 7] })");
  for (std::size_t i = 0; i < plan.factions.size(); ++i) {
    TableReader side(sides.items()[i], "for a side");
    plan.factions.at(i) = side["faction"].text();
    (void)side["at"].value();
    side["radius"];
    side.finish();
  }
  require_foes(document, plan, sides);
  bool uses_army = false;
  for (const Input& entrant : entrants.entries()) {
    Setup::check_name(entrant.name(), entrant.value().key_where());
    Setup::require_distinct(entrant.name(), plan.entrants, entrant.value().key_where());
    (void)army_of(entrant, army);
    uses_army |= entrant.is(Value::Kind::table) && entrant.value().find("army") == nullptr;
    plan.entrants.push_back(entrant.name());
  }
  if (army && !uses_army) army.fail(R"(every entrant has an army of its own, so none uses this)");
  if (plan.entrants.size() < 2 || plan.entrants.size() > most_entrants)
    entrants.fail(fmt::format(R"(a tournament has 2 to {} "entrants")", most_entrants));
  return plan;
}

bool awaits_a_match(const Value& document) {
  return document.find("tournament") != nullptr && document.find("side") == nullptr;
}

void seat_entrants(Value& document) {
  if (document.find("tournament") == nullptr || awaits_a_match(document)) return;
  const TournamentPlan plan = TournamentPlan::of(document);
  const Value tournament = *document.find("tournament");
  const Value chosen = *document.find("side");
  document.erase("tournament");
  document.erase("side");

  TableReader table(Input(tournament), "");
  TableReader sides(Input(chosen), "among the tournament's sides");
  const std::array names{sides[plan.factions[0]], sides[plan.factions[1]]};
  sides.finish();
  std::array<Army, 2> armies;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Input& given = names.at(i);
    if (!given)
      given.fail(fmt::format("a match needs --set {}{}=ENTRANT too", side_prefix, given.name()));
    const Value name = Value::text(as_typed(given), given.where());
    const std::size_t entrant = Input(name).one_of(plan.entrants, "entrant");
    armies.at(i) =
        Army::of(army_of(Input(table["entrants"].value().children()[entrant]), table["army"]),
                 table["sides"].value().children()[i]);
  }
  add_armies(std::move(armies), document);
}

}  // namespace skirmish
