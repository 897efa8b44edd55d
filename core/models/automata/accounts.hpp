#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/models/automata/rows.hpp"

namespace skirmish::automata {

/// Says that a rule of the game is left out or simplified, unless that has been said.
void report_approximation(Setup& setup, const Location& where, const std::string& message);

struct Config;
class Linker;
/// Reports those of `mu.server.unread` on which the fight depends. `server` is `mu.server`.
void report_unread_settings(Setup& setup, const Input& server, const Config& config,
                            const Linker& linker);

/// The rows that take part in a fight, so that none of their cells is left out in silence.
class Accounts {
 public:
  /// `id` is the rest of the row's path, or "" for a row of a list.
  void add(const char* table, const std::string& id, const Row& row, bool is_trap = false);
  void add(const char* table, int id, const Row& row, bool is_trap = false) {
    add(table, std::to_string(id), row, is_trap);
  }

  /// Reports the cells that no rule has read, if they would have had an effect.
  void settle(Setup& setup) const;

 private:
  struct Entry {
    const char* table;
    std::string name;
    const Value* cells;
    bool is_trap;
  };

  std::vector<Entry> entries_;
  std::set<const Value*> known_;
};

}  // namespace skirmish::automata
