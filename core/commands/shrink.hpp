#pragma once

#include "core/commands/search.hpp"
#include "core/runs/searches/shrink.hpp"

namespace skirmish::commands {

struct ShrinkRequest {
  SearchOptions common;
  std::optional<std::string> out;
  std::vector<std::string> changes;
  std::optional<std::string> against;
  std::optional<std::string> seeds;
  bool failing = false;
};

struct ShrinkResult {
  std::string file;
  std::optional<design::Shrunk> shrunk = {};
  std::int64_t runs = 0;
  std::string remarks = {};

  [[nodiscard]] Value to_value() const;
  [[nodiscard]] Verdict verdict() const { return verdict_of(shrunk.has_value()); }
};

[[nodiscard]] ShrinkResult shrink(const ShrinkRequest& request, const Context& context);

}  // namespace skirmish::commands
