#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/scenario/facade.hpp"

namespace skirmish {

class Brain;
class Importer;
namespace facade {
class World;
}

/// One model's part of a scenario: it reads its own keys, and then starts a brain for each run.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// Reads the `ai` table of the type numbered `id`. What it puts in `type` are the defaults for
  /// the type's other keys.
  virtual void read_type(facade::Setup& setup, TypeId id, TableReader& ai, UnitType& type) = 0;

  /// Reads a spawn that names this model instead of a type, and adds its types and units.
  virtual void read_spawn(facade::Setup& /*setup*/, TableReader& spawn) {
    spawn["model"].fail("this model has no spawns of its own; give a \"type\" instead");
  }

  /// What `do` may say to its units, besides set, spawn, leave and logout.
  [[nodiscard]] virtual std::vector<std::string> verbs() const { return {}; }
  /// Reads an order with the verb numbered `verb`, and returns a number for `Brain::order`.
  virtual std::size_t read_order(facade::Setup& /*setup*/, std::size_t /*verb*/,
                                 TableReader& /*order*/, std::span<const UnitId> /*units*/) {
    return 0;
  }

  /// Called once all types and spawns are known.
  virtual void link(facade::Setup& /*setup*/) {}

  /// Removes from its section the rows that the scenario cannot reach.
  virtual void prune(Value& /*section*/) const {}

  [[nodiscard]] virtual std::unique_ptr<Brain> start(const facade::World& world) const = 0;

  /// Adds what `skirmish lint` should say of its types, beyond the warnings of loading.
  virtual void lint(const facade::Scenario& /*scenario*/, Warnings& /*findings*/) const {}

  /// Adds to what `skirmish sheet` shows of one of its types: values in the table `ai`, and in
  /// `skills` a table for each skill by name.
  virtual void describe(const facade::Scenario& /*scenario*/, TypeId /*type*/,
                        Value& /*sheet*/) const {}

  /// Whether any unit of the loaded scenario could give this reason. `--coverage` leaves out those
  /// that none could.
  [[nodiscard]] virtual bool may_give(const facade::Scenario& /*scenario*/,
                                      Symbol /*reason*/) const {
    return true;
  }
};

struct ModelKind {
  std::string name;
  /// The top-level table that belongs to it, if any.
  std::string section;
  /// Makes the model when a scenario first names it. `section` may be missing.
  std::function<std::unique_ptr<Model>(facade::Setup& setup, const Input& section)> make;
  /// TOML that defines the type `brawler` for the brawl benchmark; empty if it has none.
  std::string brawler = {};
  /// A commented scenario for `init` to write; empty if it has none.
  std::string starter = {};
  /// Keys of its section, or of its units' `ai` tables, that once turned on what is now the rule.
  std::vector<std::string> retired_keys = {};
  /// Reads a game's own files into its section; null if it has no such files.
  std::shared_ptr<const Importer> importer = {};
};

using Registry = std::vector<ModelKind>;

}  // namespace skirmish
