#pragma once

#include "core/commands/apply/apply.hpp"
#include "core/commands/search.hpp"
#include "core/runs/searches/tune.hpp"

namespace skirmish::commands {

struct TuneRequest {
  SearchOptions common;
  std::vector<std::string> knobs;
  std::vector<std::string> targets;
  std::optional<std::string> maximize;
  std::optional<std::string> minimize;
  std::optional<std::int64_t> seed;
  bool apply = false;
};

struct TuneResult {
  std::vector<design::Knob> knobs;
  std::vector<design::Aim> aims;
  design::Tuning tuning;
  SearchBasis basis;
  std::vector<std::string> broken;  ///< The expectations that keep the answer from being applied.
  std::optional<ApplyResult> applied;
  std::string remarks;

  /// As "KEY=VALUE KEY=VALUE".
  [[nodiscard]] std::string answer() const;
  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const {
    return basis.verdict(tuning.reached() && broken.empty());
  }
};

[[nodiscard]] TuneResult tune(const TuneRequest& request, const Context& context);

}  // namespace skirmish::commands
