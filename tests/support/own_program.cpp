// A user's program, of which the tests make other builds by appending to copies of its file.
#include <cstdlib>
#include <skirmish/skirmish.hpp>

using namespace skirmish;

/// Attacks, except in the seed that LAZY_SEED gives, which stands for a bug in one build.
class Fighter {
 public:
  struct Mind {
    std::int64_t thoughts = 0;

    static void fields(auto& self, auto&& field) { field("thoughts", self.thoughts); }
  };

  Fighter(Setup& /*setup*/, TableReader& /*ai*/) {
    if (const char* seed = std::getenv("LAZY_SEED")) lazy_seed_ = std::stoull(seed);
  }

  void think(Agent& agent, Mind& mind) const {
    ++mind.thoughts;
    const std::vector<UnitId> enemies = agent.enemies(8);
    if (!enemies.empty() && agent.world().seed() != lazy_seed_) agent.attack(enemies[0]);
  }

 private:
  std::optional<std::uint64_t> lazy_seed_;
};

int main(int argc, char** argv) {
  return cli::run_program(argc, argv, {simple_model<Fighter>("own")});
}
