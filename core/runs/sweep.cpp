#include "core/runs/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <set>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish {
namespace {

/// At separators that are outside brackets and quotes. A quote within plain text is only a letter.
std::vector<std::string> split_values(std::string_view text, char separator) {
  std::vector<std::string> values(1);
  int depth = 0;
  char quoted = 0;
  bool is_escaped = false;
  for (const char c : text) {
    if (quoted != 0) {
      if (c == quoted && !is_escaped) quoted = 0;
      is_escaped = !is_escaped && c == '\\' && quoted == '"';
    } else if (c == '"' || c == '\'') {
      const std::string_view before = trim(values.back());
      if (before.empty() || depth > 0 || before.ends_with('=') || before.ends_with(c)) quoted = c;
    } else if (c == separator && depth == 0) {
      values.emplace_back();
      continue;
    } else {
      depth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
    }
    values.back() += c;
  }
  return values;
}

[[noreturn]] void refuse_size(const Location& where) {
  throw InputError(where, fmt::format("a sweep can have at most {} variants", limits::variants));
}

/// Appends a value, or each value of a range. Steps are counted in millionths, so none is lost to
/// rounding.
void add_values(std::string_view text, const Location& where, std::vector<std::string>& values) {
  constexpr double fine = 1e6;
  const std::size_t dots = text.find("..");
  const std::optional<double> first =
      dots == std::string_view::npos ? std::nullopt : parse_decimal(text.substr(0, dots));
  if (text.empty()) throw InputError(where, "a value is empty");
  if (!first) {
    // Plain text that would be misread in a ledger goes in quotes.
    const bool is_clear = variant_named(fmt::format("a={};b=c", text)).size() == 2;
    values.push_back(is_clear ? std::string(text) : quote(text));
    return;
  }
  const std::vector<std::string_view> rest = split(text.substr(dots + 2), ':');
  const std::optional<double> last = parse_decimal(rest[0]);
  const std::optional<double> step = rest.size() == 2 ? parse_decimal(rest[1]) : 1;
  if (!last || !step || rest.size() > 2 || *last < *first || *step * fine < 1 ||
      std::max({-*first, *last, *step}) > 1e12) {
    throw InputError(where,
                     quote(text) + " is not a rising range; write 1..5, or with a step 0..1:0.25");
  }
  const std::int64_t end = std::llround(*last * fine);
  const std::int64_t stride = std::llround(*step * fine);
  for (std::int64_t at = std::llround(*first * fine); at <= end; at += stride) {
    if (std::ssize(values) >= limits::variants) refuse_size(where);
    values.push_back(at % 1'000'000 == 0 ? std::to_string(at / 1'000'000)
                                         : fmt::format("{}", static_cast<double>(at) / fine));
  }
}

}  // namespace

std::string SweptValue::text() const {
  const bool is_quoted = value.starts_with('"') || value.starts_with('\'');
  return is_quoted ? parse_toml_value(value, {}).as_text() : value;
}

std::vector<std::string> assignments_of(const Variant& variant) {
  std::vector<std::string> assignments;
  for (const auto& [key, value] : variant) {
    if (!value.empty()) assignments.push_back(fmt::format("{}={}", key, value));
  }
  return assignments;
}

std::string name_of_variant(const Variant& variant) {
  std::vector<std::string> parts = assignments_of(variant);
  if (!parts.empty() && variant[0].key == variant_key && !variant[0].value.empty())
    parts[0] = variant[0].value;
  return join(parts, ";");
}

Variant variant_named(std::string_view name) {
  Variant variant;
  for (const std::string& part : split_values(name, ';')) {
    if (const std::size_t equals = part.find('='); equals != std::string::npos) {
      variant.push_back({part.substr(0, equals), part.substr(equals + 1)});
    } else if (!variant.empty()) {
      variant.back().value += ";" + part;
    } else if (!part.empty()) {
      variant.push_back({variant_key, part});
    }
  }
  return variant;
}

std::vector<Variant> combined(const std::vector<Variant>& first, const std::vector<Variant>& second,
                              const Location& where) {
  if (std::ssize(first) * std::ssize(second) > limits::variants) refuse_size(where);
  std::vector<Variant> all;
  for (const Variant& start : first) {
    for (const Variant& rest : second)
      std::ranges::copy(rest, std::back_inserter(all.emplace_back(start)));
  }
  return all;
}

std::vector<Variant> expand_sweeps(const std::vector<std::string>& sweeps) {
  std::vector<Variant> variants(1);
  std::set<std::string> keys;
  for (const std::string& sweep : sweeps) {
    const Location where = Location::in("--sweep " + sweep);
    const std::size_t equals = sweep.find('=');
    if (equals == std::string::npos) throw InputError(where, "expected KEY=A,B or KEY=1..5");
    const std::string key(trim(std::string_view(sweep).substr(0, equals)));
    if (!keys.insert(key).second) throw InputError(where, "this key is swept twice");
    std::vector<std::string> values;
    for (const std::string& part : split_values(sweep.substr(equals + 1), ','))
      add_values(trim(part), where, values);
    if (std::set(values.begin(), values.end()).size() != values.size())
      throw InputError(where, "a value is given twice");
    if (key == variant_key) throw InputError(where, "name these with --variants");

    std::vector<Variant> alone;
    alone.reserve(values.size());
    for (const std::string& value : values) alone.push_back({{key, value}});
    variants = combined(variants, alone, where);
  }
  return variants;
}

}  // namespace skirmish
