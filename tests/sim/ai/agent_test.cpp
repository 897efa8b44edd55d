#include "core/commands/registry.hpp"
#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/sim/ai/inboxes.hpp"
#include "core/sim/ai/simple_model.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {
namespace {

enum class Temper : std::uint8_t { mild, wild };
constexpr std::array<std::string_view, 2> choices(Temper /*tag*/) { return {"mild", "wild"}; }

/// An AI whose thoughts each test supplies.
struct Puppet {
  struct Mind {
    static void fields(auto& /*self*/, auto&& /*field*/) {}
  };
  using Thought = std::function<void(Agent&, const Puppet&)>;
  static inline Thought thought;

  Puppet(facade::Setup& setup, TableReader& ai)
      : zap(setup.skill(ai["spell"])),
        slow(setup.state(ai["curse"])),
        word(setup.message(ai["word"].text("help"))),
        angry(setup.ai_state("angry")),
        luck(ai["luck"].percent(25)),
        sight(ai["sight"].tiles(20)),
        wait_ms(ai["wait_ms"].ms(1500)),
        temper(ai["temper"].choice<Temper>()) {}
  void think(Agent& agent, Mind& /*mind*/) const { thought(agent, *this); }

  const SkillDef& zap;
  Symbol slow;
  Symbol word;
  Symbol angry;
  double luck;
  int sight;
  std::int64_t wait_ms;
  Temper temper;
};

// The pair, in which `a` and `b` are the units 0 and 1, with `a` as a puppet that thinks in every
// tick.
const Sets as_puppet{"states.slow={duration_ms=500}",
                     "skills.zap={kind='ranged', range=6, damage=7, cost=4, cooldown_ms=700, "
                     "recovery_ms=100, state='slow'}",
                     "types.a={model='puppet', hp=200, mana=10, skills=['hit'], ai={spell='zap', "
                     "curse='slow', temper='wild', period_ms=100}}"};
constexpr UnitId unit_a = UnitId::at(0);
constexpr UnitId unit_b = UnitId::at(1);

const std::string friends_toml = std::string(pair_toml) + R"(
[[spawn]]
name = "near"
type = "a"
faction = "red"
at = [5, 10]
[[spawn]]
name = "far"
type = "a"
faction = "red"
at = [5, 11]
)";

}  // namespace

class Agents : public Cli {
 protected:
  /// Runs up to and including `last`.
  static std::unique_ptr<Fight> play(Tick last, const Sets& sets, Puppet::Thought thought,
                                     const std::string& toml = pair_toml) {
    Puppet::thought = std::move(thought);
    Value document = parse_toml(toml, "test.toml");
    for (const std::string& assignment : as_puppet + sets) apply_override(document, assignment);
    Warnings warnings;
    auto fight = std::make_unique<Fight>(
        load_scenario(document, builtin_models_and({simple_model<Puppet>("puppet")}), warnings));
    fight->run(last);
    return fight;
  }
};

TEST_F(Agents, DefaultsAndValuesAreInTheUsersUnits) {
  const auto values = [](const Sets& sets) {
    std::tuple<double, int, std::int64_t> found;
    play(0, sets, [&](Agent& /*agent*/, const Puppet& ai) {
      found = {ai.luck, ai.sight, ai.wait_ms};
    });
    return found;
  };
  EXPECT_EQ(values({}), std::tuple(25.0, 20, 1500));
  EXPECT_EQ(values({"types.a.ai.luck=12.5", "types.a.ai.sight=3", "types.a.ai.wait_ms=0"}),
            std::tuple(12.5, 3, 0));
  EXPECT_THROW(values({"types.a.ai.luck=101"}), InputError);
  EXPECT_THROW(values({"types.a.ai.curse=zap"}), InputError);
}

TEST_F(Agents, APercentageRollPassesThatOften) {
  std::map<double, int> passes;
  play(99, {}, [&](Agent& agent, const Puppet& /*ai*/) {
    for (int i = 0; i < 100; ++i) {
      for (const double percent : {0.0, 25.0, 100.0})
        passes[percent] += agent.roll_percent("luck", percent) ? 1 : 0;
    }
  });
  EXPECT_EQ(passes[0], 0);
  EXPECT_NEAR(passes[25], 2500, 175);  // Four standard deviations.
  EXPECT_EQ(passes[100], 10'000);
}

// Two casts leave 2 of its 10 mana. The state lasts 500 ms, and the cooldown 700.
TEST_F(Agents, ASkillIsReadyByItsCooldownAndCostAndGetsAMetricUnlisted) {
  std::vector<std::int64_t> slowed_at;
  std::map<std::int64_t, std::int64_t> waits;
  const auto fight = play(30, {}, [&](Agent& agent, const Puppet& ai) {
    if (agent.has_state(unit_b, ai.slow)) slowed_at.push_back(agent.now_ms());
    waits[agent.now_ms()] = agent.ms_until_ready(ai.zap);
    const bool ready = agent.is_ready(ai.zap);
    EXPECT_EQ(agent.use(ai.zap, unit_b), ready);
    EXPECT_FALSE(agent.is_ready(ai.zap));
    if (agent.now_ms() != 3000) return;
    EXPECT_THAT((std::array{agent.mana(unit_a), agent.max_mana(unit_a), agent.hp(unit_b),
                            agent.max_hp(unit_b)}),
                ElementsAre(2, 10, 86, 100));
  });
  EXPECT_THAT(fight->ticks_of("cast"), ElementsAre(0, 7));
  EXPECT_EQ(fight->metric("a.skill.zap"), 2);
  EXPECT_EQ(waits[200], 500);
  EXPECT_EQ(waits[2000], 0);
  EXPECT_THAT(slowed_at, ElementsAre(100, 200, 300, 400, 500, 800, 900, 1000, 1100, 1200));
}

TEST_F(Agents, AttacksWaitForItsNextThoughtAndAreGivenOnce) {
  std::vector<std::pair<std::int64_t, std::int64_t>> damage_at;
  play(15, {"types.b.ai.fight=true"}, [&](Agent& agent, const Puppet& /*ai*/) {
    for (const Agent::Attack& attack : agent.attackers()) {
      EXPECT_EQ(attack.by, unit_b);
      EXPECT_EQ(agent.target_of(unit_b), unit_a);
      damage_at.emplace_back(agent.now_ms(), attack.damage);
    }
  });
  EXPECT_THAT(damage_at, ElementsAre(std::pair(100, 10), std::pair(1100, 10)));

  Agent::Inbox inbox;
  for (const auto& [by, damage] : {std::pair(unit_b, 3), {unit_a, 0}, {unit_b, 4}})
    engine::Inboxes::add(inbox, {NoticeKind::attacked, unit_a, by, {}, damage});
  ASSERT_EQ(inbox.attacks.size(), 2U);
  EXPECT_EQ(inbox.attacks[0].damage, 7);
}

TEST_F(Agents, AMessageWakesFriendsInRangeThroughWallsInTheNextTick) {
  std::vector<std::string> heard;
  const auto fight = play(
      5, {"map.walls=[[0, 8, 30, 1]]"},
      [&](Agent& agent, const Puppet& ai) {
        agent.think_again_in(60'000);
        for (const Agent::Message& message : agent.messages()) {
          EXPECT_EQ(std::tuple(message.from, message.word, message.about, message.number),
                    std::tuple(unit_a, ai.word, unit_b, -42));
          heard.push_back(fmt::format("{} {}", agent.world().name(agent.self()), agent.now_ms()));
        }
        if (agent.self() != unit_a) return;
        EXPECT_EQ(agent.tell_friends(5, ai.word, unit_b, -42), 1);
        EXPECT_FALSE(agent.tell(unit_b, ai.word));  // Its type has not declared the word.
      },
      friends_toml);
  EXPECT_THAT(heard, ElementsAre("near 100"));
  EXPECT_THAT(fight->events("message"),
              ElementsAre(Seen{0, "message", "a", "near", "help", -42, ""}));
}

TEST_F(Agents, AHateSkillIsNoMessageAndDoesNotWakeIt) {
  int thoughts = 0;
  const auto fight = play(10,
                          {"skills.goad={kind='hate', hate=5}", "types.b.skills=['goad']",
                           "script=[{tick=2, unit='b', do='cast', skill='goad', target='a'}]"},
                          [&](Agent& agent, const Puppet& /*ai*/) {
                            ++thoughts;
                            agent.think_again_in(60'000);
                          });
  EXPECT_EQ(fight->count("cast"), 1);
  EXPECT_EQ(thoughts, 1);
}

TEST_F(Agents, ItAimsAtTheGroundOnlyWithinRangeAndWithASkillThatCan) {
  const auto aim = [](Agent& agent, const Puppet& ai) {
    EXPECT_FALSE(agent.use_at(ai.zap, {12, 5}));
    EXPECT_FALSE(agent.use_at(ai.zap, {-1, 5}));
    EXPECT_TRUE(agent.use_at(ai.zap, {8, 5}));
  };
  EXPECT_EQ(play(0, {"skills.zap.kind=area", "skills.zap.radius=2"}, aim)->hp("b"), 93);
  EXPECT_EQ(play(0, {"skills.zap.kind=area", "skills.zap.radius=1"}, aim)->hp("b"), 100);
  EXPECT_THAT([&] { play(0, {}, aim); },
              testing::ThrowsMessage<InputError>(HasSubstr("no \"radius\"")));
}

TEST_F(Agents, ItFleesToTheFarthestTileInAStraightLineUnlessItIsCornered) {
  bool fled = false;
  const auto flee = [&](Agent& agent, const Puppet& /*ai*/) {
    if (agent.now_ms() == 0) fled = agent.flee_from(unit_b, 4);
  };
  EXPECT_EQ(play(30, {}, flee)->tile("a"), (Tile{1, 5}));
  EXPECT_TRUE(fled);
  // With walls to the west and north, [5, 9] is the farthest from [6, 5].
  EXPECT_EQ(play(30, {"map.walls=[[4, 0, 1, 20], [5, 4, 9, 1]]"}, flee)->tile("a"), (Tile{5, 9}));
  EXPECT_EQ(play(30, {"map.walls=[[4, 4, 1, 3], [5, 4, 3, 1], [5, 6, 3, 1], [7, 5, 1, 1]]"}, flee)
                ->tile("a"),
            (Tile{5, 5}));
  EXPECT_FALSE(fled);
}

TEST_F(Agents, MovingKeepsItsTargetAndWalkingDropsIt) {
  const auto after = [](const std::function<void(Agent&)>& act) {
    const auto fight = play(40, {"spawn.b.at=[15, 5]"}, [&](Agent& agent, const Puppet& /*ai*/) {
      if (agent.now_ms() > 0) return;
      agent.set_target(unit_b);
      act(agent);
    });
    return std::pair(fight->tile("a"), fight->target("a"));
  };
  EXPECT_EQ(after([](Agent& agent) {
              agent.move_to({5, 9});
            }),
            std::pair(Tile{5, 9}, std::string("b")));
  EXPECT_EQ(after([](Agent& agent) {
              agent.walk_to({5, 9});
            }),
            std::pair(Tile{5, 9}, std::string()));
  EXPECT_EQ(after([](Agent& agent) { agent.follow(unit_b, 3); }),
            std::pair(Tile{12, 5}, std::string("b")));
  EXPECT_EQ(after([](Agent& agent) {
              agent.move_to({5, 9});
              agent.halt();
            }),
            std::pair(Tile{5, 5}, std::string("b")));
}

TEST_F(Agents, OthersSeeItsAiStateFromTheNextTickAndItIsTimed) {
  std::vector<std::int64_t> seen_at;
  const auto fight = play(
      9, {},
      [&](Agent& agent, const Puppet& ai) {
        if (agent.self() == unit_a && agent.now_ms() == 700) agent.set_ai_state(ai.angry);
        if (agent.self() == UnitId::at(2) && agent.ai_state_of(unit_a) == ai.angry)
          seen_at.push_back(agent.now_ms());
      },
      friends_toml);
  EXPECT_THAT(seen_at, ElementsAre(800, 900));
  EXPECT_EQ(fight->metric("a.state_ms.angry"), 300);
}

TEST_F(Agents, ItSeesWhatNoWallHidesAndTakesNoUnitForAnAnswer) {
  int thoughts = 0;
  play(
      0, {"map.walls=[[0, 8, 30, 1]]"},
      [&](Agent& agent, const Puppet& ai) {
        if (agent.self() != unit_a) return;
        ++thoughts;
        const UnitId walled_off = UnitId::at(2);
        EXPECT_TRUE(agent.sees(unit_b) && agent.in_range(ai.zap, unit_b) && agent.is_enemy(unit_b));
        EXPECT_FALSE(agent.sees(walled_off) || agent.in_range(ai.zap, walled_off) ||
                     agent.is_enemy(walled_off) || agent.is_of_my_spawn(walled_off));
        EXPECT_EQ(agent.distance_to_tile({8, 9}), 5);
        EXPECT_TRUE(agent.can_walk_to({7, 5}));
        EXPECT_FALSE(agent.can_walk_to({6, 5}) || agent.can_walk_to({7, 10}) ||
                     agent.can_walk_to({-1, 5}));
        EXPECT_EQ(agent.type_name(unit_b), "b");
        const UnitId none;
        EXPECT_EQ(agent.life(none) + agent.hp(none) + agent.max_hp(none) + agent.mana(none) +
                      agent.max_mana(none),
                  0);
        EXPECT_FALSE(agent.alive(none) || agent.has_state(none, ai.slow) || agent.target_of(none) ||
                     agent.ai_state_of(none) || agent.is_walking(none) || agent.is_enemy(none) ||
                     agent.is_of_my_spawn(none) || agent.owner_of(none) || agent.sees(none) ||
                     agent.use(ai.zap, none) || agent.flee_from(none, 3) ||
                     agent.tell(none, ai.word));
      },
      friends_toml);
  EXPECT_EQ(thoughts, 1);
}

TEST_F(Agents, ASymbolOfAnotherKindStopsTheRun) {
  const auto error = [](const Puppet::Thought& thought) { return [=] { play(0, {}, thought); }; };
  EXPECT_THAT(error([](Agent& agent, const Puppet& ai) { agent.set_ai_state(ai.slow); }),
              testing::ThrowsMessage<InputError>(HasSubstr(R"("slow" is not an AI state)")));
  EXPECT_THAT(
      error([](Agent& agent, const Puppet& ai) { (void)agent.has_state(unit_b, ai.angry); }),
      testing::ThrowsMessage<InputError>(HasSubstr(R"("angry" is not a state)")));
}

TEST_F(Agents, TheSchemaHasTheKeysOfAModelThatRequiresSome) {
  const json schema = json::parse(command({"schema"}, simple_model<Puppet>("puppet")).out);
  json keys;
  for (const json& one : schema["properties"]["types"]["additionalProperties"]["allOf"]) {
    if (one["if"]["properties"]["model"]["const"] == "puppet")
      keys = one["then"]["properties"]["ai"]["properties"];
  }
  EXPECT_EQ(keys.size(), 8U);
  EXPECT_EQ(keys["temper"]["enum"], json({"mild", "wild"}));
  EXPECT_EQ(keys["spell"], json({{"type", "string"}}));
  EXPECT_EQ(keys["luck"], json({{"type", "number"}, {"minimum", 0}, {"maximum", 100}}));
}

TEST_F(Agents, ItSeesACastBarAndCanBreakOffItsOwn) {
  std::vector<std::int64_t> left;
  const auto fight = play(9, {"skills.zap.cast_ms=500"}, [&](Agent& agent, const Puppet& ai) {
    if (agent.world().now() == 0) agent.use(ai.zap, unit_b);
    if (agent.casting(unit_a) == nullptr) return;
    left.push_back(agent.cast_ms_left(unit_a));
    if (left.size() == 3) agent.stop_casting();
  });
  EXPECT_THAT(left, ElementsAre(400, 300, 200));
  EXPECT_THAT(fight->ticks_of("interrupt", "a"), ElementsAre(3));
  EXPECT_EQ(fight->hp("b"), 100);
}

TEST_F(Agents, ItSeesAProjectileComeAndStepsOutOfTheGroundEffectThatItLeaves) {
  std::vector<int> flight;
  std::vector<std::int64_t> burning;
  const auto fight =
      play(40,
           {"skills.hit={kind='ground', radius=1, damage=9, duration_ms=2000, speed=10}",
            "spawn.b.at=[9, 5]", "script=[{tick=0, unit='b', do='cast', skill='hit', to=[5, 5]}]"},
           [&](Agent& agent, const Puppet& /*ai*/) {
             for (const Agent::Projectile& shot : agent.projectiles(9)) flight.push_back(shot.at.x);
             for (const Agent::Ground& fire : agent.grounds(9)) burning.push_back(fire.ms_left);
             agent.step_out();
           });
  EXPECT_THAT(flight, ElementsAre(8, 7, 6));
  EXPECT_EQ(burning.size(), 20);
  EXPECT_EQ(burning.at(0), 1900);
  EXPECT_EQ(fight->hp("a"), 200);
}

TEST_F(Agents, ItKnowsStacksImmunitiesAndWhomAnAreaWouldAffect) {
  std::tuple<int, bool, std::vector<UnitId>> found;
  play(1,
       {"states.slow.max_stacks=4", "types.b.immune_to=['physical']", "skills.zap.radius=1",
        "script=[{tick=0, unit='b', do='apply', state='slow', stacks=3}]"},
       [&](Agent& agent, const Puppet& ai) {
         found = {agent.stacks(unit_b, ai.slow), agent.is_immune(unit_b, ai.zap),
                  agent.affected_by(ai.zap, {7, 5})};
       });
  EXPECT_EQ(found, std::tuple(3, true, std::vector{unit_b}));
}

TEST_F(Agents, ItCastsNothingHostileFromASafeZoneButStepsOutToAttack) {
  const Sets sheltered{"map.safe=[[0, 0, 6, 20]]"};
  EXPECT_EQ(play(9, sheltered, [](Agent& agent, const Puppet& ai) { agent.use(ai.zap, unit_b); })
                ->mana("a"),
            10);
  EXPECT_EQ(
      play(9, sheltered, [](Agent& agent, const Puppet& /*ai*/) { agent.attack(unit_b); })->hp("b"),
      90);
}

TEST_F(Agents, ItSeesShieldsTagsAndWhatHoldsAUnit) {
  const Sets dressed{"types.b.shield=30",
                     "types.b.tags='big'",
                     "types.b.reflect_percent=12.5",
                     "skills.zap.bonus={big=4}",
                     "states.nap={stun=true, breaks_on_damage=true, absorb=6}",
                     "states.dread={fear=true, silence=true}",
                     "script=[{tick=0, unit='b', do='set', shield=20}, {tick=0, unit='b', "
                     "do='apply', state='nap'},"
                     "{tick=1, unit='b', do='remove', state='nap'}, {tick=1, unit='b', do='apply', "
                     "state='dread'}]"};
  std::vector<std::array<bool, 4>> holds;
  play(2, dressed, [&](Agent& agent, const Puppet& ai) {
    holds.push_back({agent.is_stunned(unit_b), agent.is_asleep(unit_b), agent.is_afraid(unit_b),
                     agent.is_silenced(unit_b)});
    EXPECT_EQ(agent.absorb_left(unit_b), agent.now_ms() == 100 ? 6 : 0);
    EXPECT_THAT(
        (std::array{agent.shield(unit_b), agent.max_shield(unit_b), agent.shield({}),
                    agent.bonus_against(unit_b, ai.zap), agent.bonus_against(unit_a, ai.zap)}),
        ElementsAre(20, 30, 0, 4, 0));
    EXPECT_EQ(agent.reflect_percent(unit_b), 12);
    EXPECT_TRUE(agent.has_tag(unit_b, "big") && !agent.has_tag(unit_a, "big"));
    EXPECT_THROW((void)agent.has_tag(unit_b, "bog"), std::invalid_argument);
  });
  EXPECT_THAT(holds, ElementsAre(Each(false), ElementsAre(true, true, false, false),
                                 ElementsAre(false, false, true, true)));
}

TEST_F(Agents, WhileSilencedItClosesInWithAPhysicalAttack) {
  const auto fight =
      play(20,
           {"skills.zap.element='fire'", "types.a.skills=['zap', 'hit']", "spawn.b.at=[9, 5]",
            "states.slow={silence=true}", "script=[{tick=0, unit='a', do='apply', state='slow'}]"},
           [](Agent& agent, const Puppet& ai) {
             if (agent.now_ms() == 0) return;
             EXPECT_FALSE(agent.is_ready(ai.zap));
             agent.attack(unit_b);
           });
  EXPECT_THAT(fight->values_of("hit"), AllOf(Not(IsEmpty()), Each(10)));
}

}  // namespace skirmish::test
