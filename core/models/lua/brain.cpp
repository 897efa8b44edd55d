#include <fmt/core.h>

#include "core/base/platform.hpp"
#include "core/models/lua/memories.hpp"
#include "core/models/lua/script.hpp"
#include "core/sim/ai/inboxes.hpp"
#include "core/sim/ai/look_ahead.hpp"
#include "core/sim/stage.hpp"

namespace skirmish::lua {
namespace {

class LuaBrain final : public Brain {
 public:
  explicit LuaBrain(const Config& config) : config_(config), memories_(config.fields) {}

  std::vector<AnyTable*> tables() override {
    if (config_.fields.empty()) return {&inboxes_.table};
    return {&memories_.table, &inboxes_.table};
  }

  void resume(const facade::World& world) override { memories_.count_again(world.unit_count()); }

  void enter(facade::Listener& listener, UnitId unit, Entry entry) override {
    inboxes_.empty(unit);
    if (entry == Entry::revive && behind(listener).world().life[unit].lives > 1) return;
    for (const MemoryField& field : config_.types.at(listener.world().type_id(unit)).script.memory)
      memories_.set(unit, field.field, field.first_value);
  }

  // An interpreter that has thrown is not given back.
  void think(facade::Thinker& handle, std::span<const UnitId> units) override {
    Thinker& thinker = behind(handle);
    const engine::PlainLocale locale;
    while (!units.empty()) {
      const TypeId id = thinker.world().type_id(units.front());
      const Config::Type& type = config_.types.at(id);
      std::unique_ptr<Interpreter> interpreter = type.pool.take();
      for (; !units.empty() && thinker.world().type_id(units.front()) == id;
           units = units.subspan(1)) {
        engine::load_agents_ahead(thinker, units, memories_.table, inboxes_.table);
        Agent agent(thinker, units.front(), type.script.period, inboxes_.table[units.front()]);
        interpreter->think(agent, thinker, memories_);
        inboxes_.empty(units.front());
      }
      type.pool.give_back(std::move(interpreter));
    }
  }

  void advance(facade::Stage& stage) override {
    if (memories_.settle()) return;
    throw RunError(fmt::format(
        "tick {}: the memories of all Lua units together have passed the limit of {} MB",
        stage.world().now(), Memories::most_megabytes));
  }

  [[nodiscard]] std::uint32_t events_heard() const override { return 0; }

  void notify(facade::Listener& listener, std::span<const Notice> notices) override {
    inboxes_.hear(behind(listener), notices);
  }

 private:
  const Config& config_;
  Memories memories_;
  engine::Inboxes inboxes_{"lua"};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<LuaBrain>(config);
}

}  // namespace skirmish::lua
