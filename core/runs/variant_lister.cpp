#include "core/runs/variant_lister.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish {
namespace {

/// In quotes, if `--set` would take it for a number that is spelt otherwise, as it would "1_000".
std::string as_assigned(const std::string& name) {
  const Value value = Override::parse("name=" + name).value;
  return value.is(Value::Kind::text) || print_inline(value) == name ? name : quote(name);
}

}  // namespace

std::vector<Variant> matches_of(const Value& document) {
  if (!awaits_a_match(document)) return {{}};
  const TournamentPlan plan = TournamentPlan::of(document);
  const auto seated = [&](std::size_t side, std::size_t entrant) {
    return SweptValue{std::string(side_prefix) + plan.factions.at(side),
                      as_assigned(plan.entrants[entrant])};
  };
  std::vector<Variant> matches;
  for (std::size_t a = 0; a < plan.entrants.size(); ++a) {
    for (std::size_t b = a + 1; b < plan.entrants.size(); ++b) {
      matches.push_back({seated(0, a), seated(1, b)});
      matches.push_back({seated(0, b), seated(1, a)});
    }
  }
  return matches;
}

std::vector<Variant> matches_with_each_entrant(const Value& document) {
  std::vector<Variant> matches = matches_of(document);
  if (awaits_a_match(document))
    matches.resize(2 * (TournamentPlan::of(document).entrants.size() - 1));
  return matches;
}

std::string setting_words(const Variant& variant) {
  Variant own = variant;
  std::erase_if(own, [](const SweptValue& one) {
    return one.key != variant_key && !one.key.starts_with(side_prefix);
  });
  const std::string words = join(assignments_of(own), " ");
  return words.empty() ? "" : " (with " + words + ")";
}

VariantLister::VariantLister(const BatchRequest& request)
    : request_(request), sweeps_(expand_sweeps(request.sweeps)) {}

std::vector<Variant> VariantLister::variants_of(const std::filesystem::path& file,
                                                const Value& document) {
  const bool sweeps_a_side = std::ranges::any_of(
      sweeps_[0], [](const SweptValue& one) { return one.key.starts_with(side_prefix); });
  const auto matches_in = [&](const Value& changed) {
    return request_.plays_all_matches && !sweeps_a_side ? matches_of(changed)
                                                        : std::vector<Variant>(1);
  };
  std::vector<Variant> all = matches_in(document);
  const std::vector<std::string>& asked = request_.variants;
  if (asked.empty()) return combined(all, sweeps_, document.where());

  all = combined({{{variant_key, ""}}}, all, document.where());
  for (const std::string& name : variant_names(document)) {
    known_.insert(name);
    if (std::ranges::count(asked, name) + std::ranges::count(asked, "all") == 0) continue;
    const Variant named{{variant_key, as_assigned(name)}};
    std::vector<Variant> matches(1);
    if (awaits_a_match(document)) {
      std::vector<std::string> overrides = request_.overrides;
      overrides.push_back(assignments_of(named)[0]);
      matches = matches_in(read_document(file, overrides));
    }
    std::ranges::move(combined({named}, matches, document.where()), std::back_inserter(all));
  }
  return combined(all, sweeps_, document.where());
}

void VariantLister::require_all_found() const {
  for (const std::string& name : request_.variants) {
    const Location where = Location::in("--variants " + name);
    if (known_.empty()) throw InputError(where, "no scenario has [variants]");
    if (name != "all" && !known_.contains(name))
      throw InputError(where, "unknown variant " + quote(name) +
                                  suggestion(name, {known_.begin(), known_.end()}));
  }
}

}  // namespace skirmish
