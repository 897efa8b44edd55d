#pragma once

#include <map>
#include <mutex>

#include "core/models/lua/chunks.hpp"
#include "core/models/lua/modules.hpp"
#include "core/scenario/scenario.hpp"
#include "core/state/datum.hpp"

namespace skirmish {
class Agent;
class Thinker;
}  // namespace skirmish

namespace skirmish::lua {

class Memories;
class Sandbox;
struct ObjectNames;

/// One key of a script's `memory`.
struct MemoryField {
  std::string name;
  std::size_t field = 0;  ///< In the model's table.
  Words first_value;
};

/// A script as one type runs it.
struct Script {
  /// These lists are short, so a search through one is quicker than in a map.
  template <class T>
  using ByName = std::vector<std::pair<std::string, T>>;

  Source source;
  std::map<std::string, Source> modules;  ///< Those that it requires, by name.
  Value params = Value::table();          ///< Those that the type's `ai` overrides.
  Tick period = 1;
  std::vector<MemoryField> memory;
  ByName<Symbol> reasons;
  ByName<Symbol> ai_states;
  ByName<Symbol> messages;
  ByName<std::pair<Meter, Measure>> meters;
  std::uint32_t first_node_probe = 0;  ///< The other nodes of its behaviour trees follow in order.
};

/// A sandbox that is ready to think by a script. It serves one thread at a time.
class Interpreter {
 public:
  /// Throws an `InputError` at the script's line, as `think` does.
  Interpreter(const Script& script, Counting counting);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  /// The quickest kind that can run the script.
  [[nodiscard]] static std::unique_ptr<Interpreter> for_script(const Script& script);

  /// The caller holds a `PlainLocale`. After an error it must not be used again.
  void think(Agent& agent, Thinker& thinker, Memories& memories);
  /// The words of each key of the script's `memory`.
  [[nodiscard]] std::vector<Words> first_memory();

 private:
  void recall(UnitId unit, const Memories& memories);
  void save(const Agent& agent, Memories& memories);
  /// These two deal with all keys that hold objects, and are for when there are any.
  void recall_objects(UnitId unit, const Memories& memories);
  [[nodiscard]] std::vector<Words> write_objects(int table, bool is_first_memory);
  /// Writes the value on top of the stack to `words_`, and returns whether it is plain data.
  [[nodiscard]] bool write_data(const MemoryField& field);
  [[noreturn]] void refuse_to_keep(const MemoryField& field, const char* why) const;
  const ObjectNames& object_names();

  const Script& script_;
  std::unique_ptr<Sandbox> box_;
  /// One table serves as the memory of every thought. These are the flags and numbers that the
  /// last thought left under its keys, which the next need not be given if it has the same.
  std::vector<datum::Scalar> held_;
  Words words_;
  std::vector<std::size_t> keys_with_objects_;  // In the memory that is being saved.
  std::unique_ptr<ObjectNames> object_names_;   // Made when it is first needed.
};

/// Keeps idle interpreters for all runs and threads, since making one takes as long as a small
/// fight.
class InterpreterPool {
 public:
  explicit InterpreterPool(const Script& script) : script_(script) {}

  [[nodiscard]] std::unique_ptr<Interpreter> take();
  void give_back(std::unique_ptr<Interpreter> interpreter);

 private:
  const Script& script_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Interpreter>> idle_;
};

/// What a script's table says besides `think`. Throws an `InputError` at the script's line.
struct Declarations {
  Value table = Value::table();  ///< All but `memory` and functions.
  std::vector<MemoryField> memory;
  /// If so, the first values of `memory` are not known yet. `Interpreter::first_memory` gives them.
  bool starts_with_objects = false;
  std::vector<std::pair<std::string, Location>> nodes;  ///< Of its behaviour trees, by path.
};
[[nodiscard]] Declarations read_declarations(const Script& script, FindSource find);

struct Config {
  struct Type {
    Script script;
    Value settings = Value::table();  ///< For its sheet.
    mutable InterpreterPool pool{script};
  };

  std::map<TypeId, Type> types;
  std::vector<FieldInfo> fields;  ///< Of all scripts' memories.
};

[[nodiscard]] std::unique_ptr<Brain> start_brain(const Config& config);

}  // namespace skirmish::lua
