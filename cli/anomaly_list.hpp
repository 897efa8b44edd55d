#pragma once

#include "cli/command.hpp"
#include "core/runs/plan.hpp"

namespace skirmish::cli {

/// The anomalies of a batch. It counts all, and keeps the first thousand.
class AnomalyList {
 public:
  AnomalyList(const std::vector<BatchEntry>& entries, const BatchRequest& request)
      : entries_(entries), request_(request) {}

  void add(const RunResult& run);
  void put_in(Value& table) const;
  /// By scenario, spawn and kind, each with its first.
  void print(const Console& console) const;

 private:
  struct Item {
    std::uint64_t entry;
    std::uint64_t seed;
    engine::Anomaly anomaly;
  };
  struct Group {
    Item first;
    std::int64_t runs = 0;
    std::uint64_t latest_run = 0;
  };

  [[nodiscard]] std::string command_for(const Item& item) const;

  const std::vector<BatchEntry>& entries_;
  const BatchRequest& request_;
  std::int64_t count_ = 0;
  std::vector<Item> items_;
  std::map<std::tuple<std::string, std::string, engine::Anomaly::Kind>, Group> groups_;
};

}  // namespace skirmish::cli
