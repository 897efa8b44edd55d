// Lesson 1, one unit at a time: sentries hold a post, fight what comes near, and lose their nerve.
#include <skirmish/skirmish.hpp>

using namespace skirmish;

class Sentry {
 public:
  /// All that one sentry remembers. The list of fields drives hashes, replays, diffs and the
  /// viewer.
  struct Mind {
    bool posted = false;
    Tile post;
    float fear = 0;

    static void fields(auto& self, auto&& field) {
      field("posted", self.posted);
      field("post", self.post);
      field("fear", self.fear);
    }
  };

  /// Reads a type's `ai` table. Skirmish reports any key that is not read here.
  Sentry(Setup& setup, TableReader& ai)
      : sight_(ai["sight"].tiles(8)),
        courage_(ai["courage"].small({0, 1000}, 20)),
        guard_(setup.reason("guard")),
        engage_(setup.reason("engage")),
        flee_(setup.reason("flee")),
        panics_(setup.meter("panics", Measure::sum)) {}

  void think(Agent& agent, Mind& mind) const {
    const Tile here = agent.tile(agent.self());
    if (!mind.posted) mind = {true, here};

    const std::vector<UnitId> enemies = agent.enemies(sight_);
    const auto wounds = static_cast<float>(100 - agent.life(agent.self()));
    mind.fear = mind.fear * 0.9F + (enemies.empty() ? 0 : wounds / 20);

    if (enemies.empty()) {
      agent.because(guard_);
      return agent.walk_to(mind.post);
    }
    if (mind.fear > static_cast<float>(courage_) && agent.roll("panic", 100) < 30) {
      agent.because(flee_);
      agent.measure(panics_.add());
      agent.think_again_in(2000);
      return agent.walk_to(here + signs(here - agent.tile(enemies[0])) * sight_);
    }
    agent.because(engage_);
    agent.attack(agent.best_of(enemies, [&](UnitId enemy) {
      return std::vector<Term>{{"wounds", 100 - agent.life(enemy)},
                               {"distance", std::int64_t{-10} * agent.distance_to(enemy)},
                               {"loyalty", enemy == agent.target() ? 15 : 0}};
    }));
  }

 private:
  int sight_;
  int courage_;
  Symbol guard_;
  Symbol engage_;
  Symbol flee_;
  Meter panics_;
};

int main(int argc, char** argv) {
  return cli::run_program(argc, argv, {simple_model<Sentry>("sentry")});
}
