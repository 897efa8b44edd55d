// Lesson 2, units that work together. A wolf that finds prey howls, and the pack joins the hunt.
// Wolves hamstring what runs free, turn on whoever hurts them most, and slink off to heal when they
// are wounded.
#include <skirmish/skirmish.hpp>

using namespace skirmish;

class Wolf {
 public:
  struct Mind {
    UnitId prey;
    std::int64_t hide_until_ms = 0;

    static void fields(auto& self, auto&& field) {
      field("prey", self.prey);
      field("hide_until_ms", self.hide_until_ms);
    }
  };

  Wolf(Setup& setup, TableReader& ai)
      : sight_(ai["sight"].tiles(8)),
        earshot_(ai["earshot"].tiles(30)),
        flee_below_(ai["flee_below"].percent(30)),
        nerve_(ai["nerve"].percent(25)),
        hide_ms_(ai["hide_ms"].ms(4000)),
        hamstring_(setup.skill(ai["hamstring"])),
        lamed_(setup.state(ai["lamed"])),
        howl_(setup.message("howl")),
        resting_(setup.ai_state("resting")),
        hunting_(setup.ai_state("hunting")),
        hiding_(setup.ai_state("hiding")),
        rest_(setup.reason("rest")),
        hunt_(setup.reason("hunt")),
        cripple_(setup.reason("cripple")),
        retreat_(setup.reason("retreat")),
        answers_(setup.meter("answers", Measure::sum)) {}

  void think(Agent& agent, Mind& mind) const {
    if (loses_nerve(agent, mind)) mind.hide_until_ms = agent.now_ms() + hide_ms_;
    if (agent.now_ms() < mind.hide_until_ms) return hide(agent);

    mind.prey = choose_prey(agent, mind.prey);
    if (!mind.prey) {
      agent.set_ai_state(resting_);
      agent.because(rest_);
      return agent.stand();
    }
    agent.set_ai_state(hunting_);
    if (!agent.has_state(mind.prey, lamed_) && agent.use(hamstring_, mind.prey)) {
      agent.set_target(mind.prey);
      return agent.because(cripple_);
    }
    agent.because(hunt_);
    agent.attack(mind.prey);
  }

 private:
  /// A wounded wolf rolls each time that it is attacked.
  bool loses_nerve(Agent& agent, const Mind& mind) const {
    return !agent.attackers().empty() && agent.life(agent.self()) < flee_below_ &&
           agent.now_ms() >= mind.hide_until_ms && !agent.roll_percent("nerve", nerve_);
  }

  void hide(Agent& agent) const {
    agent.set_ai_state(hiding_);
    agent.because(retreat_);
    const std::vector<UnitId> enemies = agent.enemies(sight_);
    if (enemies.empty()) return agent.stand();
    if (!agent.flee_from(enemies[0], sight_)) agent.attack(enemies[0]);  // It is cornered.
  }

  /// The first case that holds wins.
  UnitId choose_prey(Agent& agent, UnitId prey) const {
    Agent::Attack worst;
    for (const Agent::Attack& attack : agent.attackers()) {
      if (agent.alive(attack.by) && attack.damage > worst.damage) worst = attack;
    }
    if (worst.by) return worst.by;
    if (agent.alive(prey)) return prey;

    for (const Agent::Message& message : agent.messages()) {
      if (message.word != howl_ || !agent.alive(message.about)) continue;
      agent.measure(answers_.add());
      return message.about;
    }

    const UnitId found = agent.best_of(agent.enemies(sight_), [&](UnitId enemy) {
      return std::vector<Term>{{"wounds", 100 - agent.life(enemy)},
                               {"distance", std::int64_t{-5} * agent.distance_to(enemy)}};
    });
    if (found) agent.tell_friends(earshot_, howl_, found);
    return found;
  }

  int sight_;
  int earshot_;
  double flee_below_;
  double nerve_;
  std::int64_t hide_ms_;
  const SkillDef& hamstring_;
  Symbol lamed_;
  Symbol howl_;
  Symbol resting_;
  Symbol hunting_;
  Symbol hiding_;
  Symbol rest_;
  Symbol hunt_;
  Symbol cripple_;
  Symbol retreat_;
  Meter answers_;
};

int main(int argc, char** argv) {
  return cli::run_program(argc, argv, {simple_model<Wolf>("wolf")});
}
