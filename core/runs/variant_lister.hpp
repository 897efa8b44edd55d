#pragma once

#include <set>

#include "core/document/value.hpp"
#include "core/runs/plan.hpp"

namespace skirmish {

/// One variant for each match of a tournament: every pair of entrants, and then that pair with
/// their sides swapped. For any other document, one empty variant.
[[nodiscard]] std::vector<Variant> matches_of(const Value& document);

/// Those of them that pit the first entrant against each other one, which shows any fault of an
/// entrant's or a side's.
[[nodiscard]] std::vector<Variant> matches_with_each_entrant(const Value& document);

/// For the end of an error, such as " (with variant=tough)". Empty unless it is a named variant or
/// a match.
[[nodiscard]] std::string setting_words(const Variant& variant);

/// Lists what a batch runs of each scenario: its named variants, times the matches of its
/// tournament, times the values of the sweeps.
class VariantLister {
 public:
  explicit VariantLister(const BatchRequest& request);

  /// `document` is the file's, with the request's overrides.
  [[nodiscard]] std::vector<Variant> variants_of(const std::filesystem::path& file,
                                                 const Value& document);
  /// After the last scenario: throws if none had a variant that was asked for.
  void require_all_found() const;

 private:
  const BatchRequest& request_;
  std::vector<Variant> sweeps_;
  std::set<std::string> known_;  // The named variants of all scenarios so far.
};

}  // namespace skirmish
