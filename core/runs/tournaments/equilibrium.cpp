#include "core/runs/tournaments/standings.hpp"

#include <nlopt.h>

#include <cmath>
#include <memory>
#include <numeric>

#include "core/base/dice.hpp"

namespace skirmish::tournament {
namespace {

// The game is symmetric, so its value is 0, and the equilibria are the solutions of linear
// constraints: the shares add up to 1, and no entrant gains against them. NLopt finds the solution
// with the least sum of squares, which is the most even.
struct MixProgramme {
  const Matrix& edge;
  double slack;  ///< What an entrant may still gain. Without any, rounding could leave no solution.

  /// Nothing if the solver has failed.
  std::optional<std::vector<double>> solve() {
    constexpr int most_steps = 100;
    const auto count = static_cast<unsigned>(edge.size());
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> solver(
        nlopt_create(NLOPT_LD_SLSQP, count), nlopt_destroy);
    std::vector<double> excesses(count, slack);
    nlopt_set_lower_bounds1(solver.get(), 0);
    nlopt_set_min_objective(solver.get(), squares, nullptr);
    nlopt_add_equality_constraint(solver.get(), surplus, nullptr, slack);
    nlopt_add_inequality_mconstraint(solver.get(), count, excess, this, excesses.data());
    nlopt_set_xtol_abs1(solver.get(), 1e-9);
    nlopt_set_maxeval(solver.get(), most_steps);
    std::vector<double> shares(count, 1.0 / count);
    double ignored = 0;
    nlopt_optimize(solver.get(), shares.data(), &ignored);
    excess(count, excesses.data(), count, shares.data(), nullptr, this);
    excesses.push_back(std::abs(surplus(count, shares.data(), nullptr, nullptr)));
    return std::ranges::max(excesses) <= 2 * slack ? std::optional(shares) : std::nullopt;
  }

  static double squares(unsigned count, const double* shares, double* slopes, void* /*self*/) {
    if (slopes != nullptr) std::copy_n(shares, count, slopes);
    return std::inner_product(shares, shares + count, shares, 0.0) / 2;
  }

  static double surplus(unsigned count, const double* shares, double* slopes, void* /*self*/) {
    if (slopes != nullptr) std::fill_n(slopes, count, 1);
    return std::accumulate(shares, shares + count, -1.0);
  }

  static void excess(unsigned /*rows*/, double* results, unsigned /*count*/, const double* shares,
                     double* slopes, void* self) {
    const MixProgramme& own = *static_cast<MixProgramme*>(self);
    for (const std::vector<double>& row : own.edge) {
      *results++ = std::inner_product(row.begin(), row.end(), shares, -own.slack);
      if (slopes != nullptr) slopes = std::ranges::copy(row, slopes).out;
    }
  }
};

/// `times` says how often each seed counts.
Matrix edges_of(const Games& games, const std::vector<int>& times) {
  const std::size_t count = games.entrants.size();
  Matrix edge(count, std::vector<double>(count));
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      std::int64_t lead = 0;
      for (std::size_t seed = 0; seed < games.seeds; ++seed)
        lead += std::int64_t{times[seed]} * (games.points(a, b, seed) - Games::most_points / 2);
      edge[a][b] =
          static_cast<double>(lead) / Games::most_points / static_cast<double>(games.seeds);
      edge[b][a] = -edge[a][b];
    }
  }
  return edge;
}

}  // namespace

std::vector<double> equilibrium_of(const Matrix& edge) {
  constexpr double fine = 1e6;
  for (const double slack : {1e-9, 1e-7, 1e-5}) {
    std::optional<std::vector<double>> shares = MixProgramme{edge, slack}.solve();
    if (!shares) continue;
    for (double& share : *shares) share = std::abs(std::round(share * fine) / fine);
    return *shares;
  }
  throw std::runtime_error("the solver found no equilibrium");
}

std::vector<Share> mix_of(const Games& games) {
  // The lowest and highest of 39 draws make a 95% interval, and so do the fifth of 199.
  const std::size_t outside = games.entrants.size() <= 20 ? 5 : 1;
  const std::size_t draws = 40 * outside - 1;
  Matrix drawn(games.entrants.size());
  Dice dice(1);
  for (std::size_t draw = 0; draw < draws; ++draw) {
    std::vector<int> times(games.seeds);
    for (std::size_t i = 0; i < games.seeds; ++i)
      ++times[static_cast<std::size_t>(dice.between(0, std::ssize(times) - 1))];
    auto shares = drawn.begin();
    for (const double share : equilibrium_of(edges_of(games, times))) (shares++)->push_back(share);
  }
  std::vector<Share> mix;
  for (const double share : equilibrium_of(edges_of(games, std::vector<int>(games.seeds, 1)))) {
    std::vector<double>& shares = drawn[mix.size()];
    std::ranges::sort(shares);
    mix.push_back(
        {share, {std::min(share, shares[outside - 1]), std::max(share, shares[draws - outside])}});
  }
  return mix;
}

}  // namespace skirmish::tournament
