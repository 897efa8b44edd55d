#pragma once

#include <memory>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/sim/ai/thinker.hpp"
#include "core/sim/movement/walker.hpp"
#include "core/sim/tick/tick_state.hpp"

namespace skirmish {

/// What one thread needs to work on a run of units.
struct alignas(64) Lane {
  /// The first lane writes straight to the journal.
  Lane(World& world, Journal& journal, bool first)
      : own_log(first ? std::nullopt : std::optional<Log>(world)),
        log(first ? journal : *own_log),
        thinker(world, log, journal.thinkers),
        walker(world, log) {}

  std::optional<Log> own_log;
  Log& log;
  Thinker thinker;
  Walker walker;
  std::exception_ptr failure;
};

/// Shares a phase among threads. Lanes take consecutive runs of its work, and their logs are joined
/// in that order, so the number of threads changes nothing.
class Lanes {
 public:
  Lanes(World& world, Journal& journal, int threads)
      : world_(world), journal_(journal), workers_(threads) {
    lanes_.push_back(std::make_unique<Lane>(world, journal, true));
  }

  [[nodiscard]] std::size_t threads() const { return static_cast<std::size_t>(workers_.threads()); }
  /// Those that have been used.
  [[nodiscard]] std::span<const std::unique_ptr<Lane>> all() const { return lanes_; }
  [[nodiscard]] Lane& first() const { return *lanes_[0]; }

  enum class Order : std::uint8_t { any, forward, backward };
  /// Calls `work` with each of the first `count` lanes and its number.
  void run(std::size_t count, Order order, auto&& work) {
    if (count == 1) return work(first(), std::size_t{0});
    run_several(count, order, work);
  }
  /// Brings the journal's counts up to date.
  void join_counts();

 private:
  void run_several(std::size_t count, Order order,
                   const std::function<void(Lane&, std::size_t)>& work);

  World& world_;
  Journal& journal_;
  Workers workers_;
  std::vector<std::unique_ptr<Lane>> lanes_;
};

}  // namespace skirmish
