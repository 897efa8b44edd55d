#pragma once

#include <map>

#include "core/sim/ai/agent.hpp"
#include "core/sim/ai/listener.hpp"

namespace skirmish {

/// An AI that thinks for one unit at a time. One is made for each type, from the type's `ai` table,
/// and shared by all runs and threads: all that a unit remembers must be in its `Mind`.
template <class Ai>
concept SimpleAi = fields::Record<typename Ai::Mind> &&
    std::constructible_from<Ai, Setup&, TableReader&> &&
    requires(const Ai& ai, Agent& agent, typename Ai::Mind& mind) {
  ai.think(agent, mind);
};

template <SimpleAi Ai>
class SimpleModel final : public Model {
 public:
  explicit SimpleModel(std::string name) : name_(std::move(name)) {}

  void read_type(Setup& setup, TypeId id, TableReader& ai, UnitType& type) override {
    const Tick period =
        setup.scenario().ticks_for(ai["period_ms"].integer({1, limits::duration_ms}, 200));
    types_.emplace(id, Type{Ai(setup, ai), period});
    type.hears = notice_mask(NoticeKind::attacked, NoticeKind::target_lost, NoticeKind::walk_ended);
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const World& /*world*/) const override {
    return std::make_unique<Minds>(*this);
  }

 private:
  struct Type {
    Ai ai;
    Tick period;
  };

  class Minds final : public Brain {
   public:
    explicit Minds(const SimpleModel& model)
        : model_(model), minds_(Aspect::mind, model.name_ + ".") {
      minds_.explain_by_all();
    }

    std::vector<AnyTable*> tables() override { return {&minds_}; }
    void enter(Listener& /*listener*/, UnitId unit, Entry entry) override {
      if (entry != Entry::revive) minds_.edit(unit) = {};
    }
    void think(Thinker& thinker, std::span<const UnitId> units) override {
      for (const UnitId unit : units) {
        const Type& type = model_.types_.at(thinker.world().type_id(unit));
        Agent agent(thinker, unit, type.period);
        type.ai.think(agent, minds_.edit(unit));
      }
    }
    [[nodiscard]] std::uint32_t events_heard() const override { return 0; }
    void notify(Listener& listener, std::span<const Notice> notices) override {
      for (const Notice& notice : notices) listener.wake(notice.unit);
    }

   private:
    const SimpleModel& model_;
    Table<typename Ai::Mind> minds_;
  };

  std::string name_;
  std::map<TypeId, Type> types_;
};

/// The model that scenarios get with `model = "<name>"`.
template <SimpleAi Ai>
[[nodiscard]] ModelKind simple_model(const std::string& name) {
  return {name, "", [name](Setup& /*setup*/, const Input& /*section*/) {
            return std::make_unique<SimpleModel<Ai>>(name);
          }};
}

}  // namespace skirmish
