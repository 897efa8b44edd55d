#pragma once

#include <atomic>

#include "core/state/dynamic_table.hpp"

namespace skirmish::lua {

/// The memories of all scripted units in one run, which have a limit together. Whether a tick
/// passes the limit doesn't depend on the order in which its units think.
class Memories {
 public:
  static constexpr std::int64_t most_megabytes = 256;
  static constexpr std::int64_t more_bytes_a_unit = 1024;

  explicit Memories(std::vector<FieldInfo> fields) : table(Aspect::mind, std::move(fields)) {}

  /// While no unit thinks.
  void set(UnitId unit, std::size_t field, WordSpan words) {
    held_ += growth(unit, field, words);
    table.write(unit, field, words);
  }
  /// At the end of a thought, on any thread. Past the limit nothing is kept, as the run will stop.
  void save(UnitId unit, std::size_t field, WordSpan words, std::size_t units_in_run) {
    const std::int64_t more = growth(unit, field, words);
    if (more < 0) freed_ -= more;
    if (more > 0 && held_ + grown_.fetch_add(more) + more > limit(units_in_run)) {
      is_over_limit_ = true;
      return;
    }
    table.write(unit, field, words);
  }
  /// After all of a tick's thoughts. Returns whether they kept within the limit.
  [[nodiscard]] bool settle() {
    held_ += grown_.exchange(0) - freed_.exchange(0);
    return !is_over_limit_;
  }
  /// After the table has been restored.
  void count_again(std::size_t units_in_run) {
    held_ = 0;
    for (std::size_t i = 0; i < units_in_run; ++i) {
      for (std::size_t field = 0; table.has(UnitId::at(i)) && field < table.fields().size();
           ++field)
        held_ += bytes_of(table.get(UnitId::at(i), field));
    }
  }

  DynamicTable table;

 private:
  static std::int64_t bytes_of(WordSpan words) {
    return static_cast<std::int64_t>(words.size_bytes());
  }
  static std::int64_t limit(std::size_t units) {
    return (most_megabytes << 20U) + more_bytes_a_unit * static_cast<std::int64_t>(units);
  }
  [[nodiscard]] std::int64_t growth(UnitId unit, std::size_t field, WordSpan words) const {
    return bytes_of(words) - bytes_of(table.get(unit, field));
  }

  std::int64_t held_ = 0;  // These three in bytes: before this tick's thoughts, and in them.
  std::atomic<std::int64_t> grown_ = 0;
  std::atomic<std::int64_t> freed_ = 0;
  std::atomic<bool> is_over_limit_ = false;
};

}  // namespace skirmish::lua
