#include "core/base/portable_math.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace skirmish::portable {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr double half_pi = std::numbers::pi / 2;
// Each constant in two parts, of which the first has few enough bits to be multiplied exactly.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;
constexpr double half_pi_high = 0x1.921fb544p0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;

/// x + sign x^3 / 3 + x^5 / 5 + sign x^7 / 7 ..., for small x.
double odd_series(double x, double sign) {
  double sum = 0;
  for (int n = 27; n >= 1; n -= 2) sum = 1.0 / n + sign * x * x * sum;
  return x * sum;
}

double sine_after_quarters(double x, int quarters) {
  if (!std::isfinite(x)) return no_number;
  if (std::abs(x) > 1e6) x = std::fmod(x, 4 * half_pi);
  const double turned = std::round(x / half_pi);
  const double rest = x - turned * half_pi_high - turned * half_pi_low;
  const int quadrant = ((static_cast<int>(turned) + quarters) % 4 + 4) % 4;
  const int odd = quadrant % 2 == 0 ? 1 : 0;
  double sum = 1;
  for (int n = 20 + odd; n > 1; n -= 2) sum = 1 - rest * rest * sum / (n * (n - 1));
  return (quadrant < 2 ? 1 : -1) * (odd == 1 ? rest * sum : sum);
}

/// From 0 to 1.
double small_atan(double x) {
  for (int i = 0; i < 2; ++i) x /= 1 + std::sqrt(1 + x * x);
  return 4 * odd_series(x, -1);
}

}  // namespace

double exp(double x) {
  if (std::isnan(x)) return no_number;
  if (std::abs(x) > 750) return x > 0 ? infinite : 0;
  const double twos = std::round(x / std::numbers::ln2);
  const double rest = x - twos * ln2_high - twos * ln2_low;
  double sum = 1;
  for (int n = 16; n > 0; --n) sum = 1 + rest * sum / n;
  return std::ldexp(sum, static_cast<int>(twos));
}

double log(double x) {
  if (std::isnan(x) || x < 0) return no_number;
  if (x == 0 || x == infinite) return x == 0 ? -infinite : infinite;
  int twos = 0;
  double rest = std::frexp(x, &twos);
  if (rest < std::numbers::sqrt2 / 2) {
    rest *= 2;
    --twos;
  }
  return twos * ln2_high + (twos * ln2_low + 2 * odd_series((rest - 1) / (rest + 1), 1));
}

double pow(double base, double exponent) {
  constexpr double most_squarings = 1024;
  if (base == 1) return 1;
  if (exponent == 0.5 && base >= 0) return std::sqrt(base);
  const bool is_whole = exponent == std::floor(exponent);
  if (is_whole && std::abs(exponent) <= most_squarings) {
    double power = 1;
    for (auto left = static_cast<int>(std::abs(exponent)); left > 0; left /= 2, base *= base)
      power *= left % 2 == 1 ? base : 1;
    return exponent < 0 ? 1 / power : power;
  }
  if (base < 0 && !is_whole) return no_number;
  double size = exp(exponent * log(std::abs(base)));
  // 4 to the power of 1.5 is 8, and a formula that rounds it down must not get 7.
  if (const double whole = std::round(size); std::abs(size - whole) < size * 2e-14) size = whole;
  return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

double sin(double x) { return sine_after_quarters(x, 0); }
double cos(double x) { return sine_after_quarters(x, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return no_number;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double angle = up == 0 ? 0 : half_pi / 2;
  if (up != 0 && up != across)
    angle = up < across ? small_atan(up / across) : half_pi - small_atan(across / up);
  return std::copysign(std::signbit(x) ? 2 * half_pi - angle : angle, y);
}

}  // namespace skirmish::portable
