#pragma once

#include "core/games/origin.hpp"
#include "core/runs/evaluator.hpp"

namespace skirmish::init {

/// A drafted scenario, loaded as `run` would load it, so that its numbers can be tried out.
class Trial {
 public:
  /// Throws if the scenario does not load.
  Trial(const std::string& toml, const Origin& origin, const Registry& registry);

  [[nodiscard]] const UnitType& type(const std::string& name) const;

  struct Outcome {
    int wins = 0;
    int losses = 0;
    int draws = 0;
    int timeouts = 0;
    std::string stalemate = {};  ///< Why the first timeout was one.
  };
  /// For a faction, over the seeds from 1 to `seeds`, with these `--set` assignments and this TOML
  /// laid over it.
  [[nodiscard]] Outcome run(const std::string& faction, int seeds,
                            const std::vector<std::string>& assignments,
                            const std::string& toml = "") const;

 private:
  mutable Evaluator evaluator_;
  std::shared_ptr<const Scenario> scenario_;
  Value resolved_;
};

/// The least number from `low` to `high` at which `is_enough` holds, to within a twentieth; or
/// `high`. It takes that to hold for all larger numbers too.
[[nodiscard]] std::int64_t least_enough(std::int64_t low, std::int64_t high,
                                        const std::function<bool(std::int64_t)>& is_enough);

}  // namespace skirmish::init
