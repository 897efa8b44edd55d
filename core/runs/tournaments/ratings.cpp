#include "core/runs/tournaments/standings.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

// Bradley and Terry's model, fitted by Newton's method. Its variance is a sandwich over seeds,
// which holds even where the model does not, as in a cycle.
namespace skirmish::tournament {
namespace {

using Vector = std::vector<double>;

Vector times(const Matrix& matrix, const Vector& vector) {
  Vector product;
  for (const Vector& row : matrix)
    product.push_back(std::inner_product(row.begin(), row.end(), vector.begin(), 0.0));
  return product;
}

/// Of a matrix that is positive definite, and so needs no pivoting.
Matrix inverse_of(Matrix matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1);
    for (double& cell : matrix[pivot]) cell *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t i = 0; i < matrix.size(); ++i) matrix[row][i] -= factor * matrix[pivot][i];
    }
  }
  return matrix;
}

class RatingFit {
 public:
  explicit RatingFit(const Games& games)
      : games_(games),
        count_(games.entrants.size()),
        seeds_(static_cast<double>(games.seeds)),
        made_up_(1 / static_cast<double>(count_ - 1)),
        strengths_(count_),
        means_(count_) {
    for (std::size_t seed = 0; seed < games.seeds; ++seed) {
      const Vector scores = scores_in(seed);
      for (std::size_t a = 0; a < count_; ++a) means_[a] += scores[a] / seeds_;
    }
    constexpr int most_steps = 1000;
    for (int i = 0; i < most_steps && step() > 1e-10;) ++i;
  }

  [[nodiscard]] std::vector<Rating> ratings() const {
    constexpr double elo = 400 / std::numbers::ln10;
    const Vector variance = variances();
    std::vector<Rating> all;
    for (std::size_t a = 0; a < count_; ++a) {
      Rating& rating = all.emplace_back(Rating{elo * strengths_[a], std::nullopt});
      if (games_.seeds < 2) continue;
      const double margin = elo * student_quantile(static_cast<std::int64_t>(games_.seeds), alpha) *
                            std::sqrt(variance[a]);
      rating.interval = Interval{rating.value - margin, rating.value + margin};
    }
    return all;
  }

 private:
  /// Each entrant's, summed over its opponents.
  [[nodiscard]] Vector scores_in(std::size_t seed) const {
    Vector scores(count_);
    for (std::size_t a = 0; a < count_; ++a) {
      for (std::size_t b = 0; b < count_; ++b)
        scores[a] += a != b ? games_.points(a, b, seed) / double{Games::most_points} : 0;
    }
    return scores;
  }

  [[nodiscard]] double chance(std::size_t a, std::size_t b) const {
    return 1 / (1 + std::exp(strengths_[b] - strengths_[a]));
  }

  /// How the strengths move with the total scores. A constant in every cell makes the matrix
  /// invertible, and has no effect on changes whose sum is 0.
  [[nodiscard]] Matrix response() const {
    Matrix slopes(count_, Vector(count_, seeds_));
    for (std::size_t a = 0; a < count_; ++a) {
      for (std::size_t b = 0; b < count_; ++b) {
        const double slope = (seeds_ + 2 * made_up_) * chance(a, b) * chance(b, a);
        slopes[a][a] += slope;
        slopes[a][b] -= slope;
      }
    }
    return inverse_of(std::move(slopes));
  }

  /// Returns how far it has moved.
  double step() {
    Vector misses(count_);
    for (std::size_t a = 0; a < count_; ++a) {
      misses[a] = means_[a] * seeds_;
      for (std::size_t b = 0; b < count_; ++b)
        misses[a] += a != b ? made_up_ - (seeds_ + 2 * made_up_) * chance(a, b) : 0;
    }
    const Vector moves = times(response(), misses);
    const double longest = std::max(std::ranges::max(moves), -std::ranges::min(moves));
    for (std::size_t a = 0; a < count_; ++a) strengths_[a] += moves[a] / std::max(2 * longest, 1.0);
    return longest;
  }

  [[nodiscard]] Vector variances() const {
    const Matrix moves = response();
    Vector sums(count_);
    for (std::size_t seed = 0; seed < games_.seeds; ++seed) {
      Vector luck = scores_in(seed);
      for (std::size_t a = 0; a < count_; ++a) luck[a] -= means_[a];
      const Vector pull = times(moves, luck);
      for (std::size_t a = 0; a < count_; ++a)
        sums[a] += pull[a] * pull[a] * seeds_ / std::max(seeds_ - 1, 1.0);
    }
    for (std::size_t a = 0; a < count_; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const double spread = made_up_ * (1 - 2 * chance(a, b) * chance(b, a));
        for (std::size_t i = 0; i < count_; ++i)
          sums[i] += spread * (moves[i][a] - moves[i][b]) * (moves[i][a] - moves[i][b]);
      }
    }
    return sums;
  }

  const Games& games_;
  std::size_t count_;
  double seeds_;
  // Each entrant gets one made-up seed that it wins and one that it loses, shared out among its
  // opponents. So a rating is finite, and has an interval, even if every game went one way.
  double made_up_;
  Vector strengths_;  // As logarithms of odds.
  Vector means_;      // Of `scores_in`.
};

}  // namespace

std::vector<Rating> ratings_of(const Games& games) { return RatingFit(games).ratings(); }

}  // namespace skirmish::tournament
