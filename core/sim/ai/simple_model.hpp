#pragma once

#include "core/scenario/model.hpp"
#include "core/sim/ai/agent.hpp"
#include "core/state/table.hpp"

namespace skirmish {

/// An AI that thinks for one unit at a time. One is made for each type, from the type's `ai` table,
/// and is shared by all runs and threads, so all that a unit remembers must be in its `Mind`.
template <class Ai>
concept SimpleAi = fields::Record<typename Ai::Mind> &&
    std::constructible_from<Ai, facade::Setup&, TableReader&> &&
    requires(const Ai& ai, Agent& agent, typename Ai::Mind& mind) {
  ai.think(agent, mind);
};

namespace engine {

/// All that depends on an AI's class. Each `AnyTable` here is a table of its minds.
struct AiClass {
  using Think = std::function<void(Agent&, AnyTable&)>;

  Think (*read_type)(facade::Setup& setup, TableReader& ai);
  std::unique_ptr<AnyTable> (*make_minds)(const std::string& prefix);
  void (*forget)(AnyTable& minds, UnitId unit);
};

[[nodiscard]] ModelKind model_of_class(const std::string& name, AiClass ai_class);

}  // namespace engine

/// The model that scenarios get with `model = "<name>"`. Its units think every `ai.period_ms`, by
/// default 200.
template <SimpleAi Ai>
[[nodiscard]] ModelKind simple_model(const std::string& name) {
  using Minds = Table<typename Ai::Mind>;
  const auto read_type = [](facade::Setup& setup, TableReader& keys) -> engine::AiClass::Think {
    return [ai = std::make_shared<const Ai>(setup, keys)](Agent& agent, AnyTable& minds) {
      ai->think(agent, static_cast<Minds&>(minds).edit(agent.self()));
    };
  };
  const auto make_minds = [](const std::string& prefix) -> std::unique_ptr<AnyTable> {
    return std::make_unique<Minds>(Aspect::mind, prefix);
  };
  const auto forget = [](AnyTable& minds, UnitId unit) {
    static_cast<Minds&>(minds).edit(unit) = {};
  };
  return engine::model_of_class(name, {read_type, make_minds, forget});
}

}  // namespace skirmish
