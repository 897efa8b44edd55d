#pragma once

#include "core/commands/batch_result.hpp"

namespace skirmish::commands {

struct RunRequest {
  std::vector<std::string> paths;
  std::optional<std::string> out;
  std::optional<std::int64_t> seed;
  std::optional<std::string> seeds;
  std::optional<std::int64_t> ticks;
  std::vector<std::string> overrides;
  std::vector<std::string> sweeps;
  std::optional<std::string> rank;
  std::optional<std::string> until;
  std::optional<std::int64_t> jobs;
  std::optional<std::int64_t> threads;
  std::optional<std::string> replays;
  std::optional<std::int64_t> keyframes;
  DetailOption detail;
  std::optional<std::string> shard;
  EncodingOption encoding;
  EngineOption engine;
  std::vector<std::string> metrics;
  std::optional<std::string> table;
  bool anomalies = false;
  bool resume = false;
  bool coverage = false;
  bool self_check = false;
};

[[nodiscard]] BatchResult run(const RunRequest& request, const Context& context);

}  // namespace skirmish::commands
