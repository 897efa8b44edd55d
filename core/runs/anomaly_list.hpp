#pragma once

#include "core/runs/plan.hpp"

namespace skirmish {

/// The anomalies of a batch. It counts all, and keeps the first thousand.
struct AnomalyList {
  struct Item {
    std::shared_ptr<const EntryInfo> info;
    std::uint64_t seed = 0;
    engine::Anomaly anomaly;
    std::string command;  ///< That shows it.
  };
  struct Group {
    Item first;
    std::int64_t runs = 0;
    std::uint64_t latest_run = 0;
  };

  std::int64_t count = 0;
  std::vector<Item> items;
  /// By scenario, spawn and kind.
  std::map<std::tuple<std::string, std::string, engine::Anomaly::Kind>, Group> groups;

  void add(const RunResult& run, const BatchEntry& entry, const BatchRequest& request);
  void put_in(Value& table) const;
};

}  // namespace skirmish
