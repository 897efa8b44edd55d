#include "core/models/lua/brain.hpp"

#include <fmt/core.h>

#include "core/models/lua/memories.hpp"
#include "core/sim/ai/agent.hpp"
#include "core/sim/ai/listener.hpp"
#include "core/sim/ai/look_ahead.hpp"
#include "core/sim/stage.hpp"
#include "core/sim/world/run_error.hpp"

namespace skirmish::lua {
namespace {

class LuaBrain final : public Brain {
 public:
  explicit LuaBrain(const Config& config) : config_(config), memories_(config.fields) {}

  std::vector<AnyTable*> tables() override {
    if (config_.fields.empty()) return {&inboxes_};
    return {&memories_.table, &inboxes_};
  }

  void resume(const World& world) override { memories_.count_again(world.unit_count()); }

  void enter(Listener& listener, UnitId unit, Entry entry) override {
    empty_inbox(unit);
    if (entry == Entry::revive && listener.world().life[unit].lives > 1) return;
    for (const MemoryField& field : config_.types.at(listener.world().type_id(unit)).script.memory)
      memories_.set(unit, field.field, field.first_value);
  }

  // An interpreter that has thrown is not given back.
  void think(Thinker& thinker, std::span<const UnitId> units) override {
    while (!units.empty()) {
      const TypeId id = thinker.world().type_id(units.front());
      const Config::Type& type = config_.types.at(id);
      std::unique_ptr<Interpreter> interpreter = type.pool.take();
      for (; !units.empty() && thinker.world().type_id(units.front()) == id;
           units = units.subspan(1)) {
        engine::load_agents_ahead(thinker, units, memories_.table, inboxes_);
        Agent agent(thinker, units.front(), type.script.period, &inboxes_[units.front()]);
        interpreter->think(agent, memories_);
        empty_inbox(units.front());
      }
      type.pool.give_back(std::move(interpreter));
    }
  }

  void advance(Stage& stage) override {
    if (memories_.settle()) return;
    throw RunError(fmt::format(
        "tick {}: the memories of all Lua units together have passed the limit of {} MB",
        stage.world().now(), Memories::most_megabytes));
  }

  [[nodiscard]] std::uint32_t events_heard() const override { return 0; }

  void notify(Listener& listener, std::span<const Notice> notices) override {
    for (const Notice& notice : notices) {
      // Skills of the kind `hate` send messages too.
      if (notice.kind == NoticeKind::message &&
          std::ranges::count(listener.world().type(notice.unit).messages, notice.name) == 0)
        continue;
      inboxes_.edit(notice.unit).add(notice);
      listener.wake(notice.unit);
    }
  }

 private:
  void empty_inbox(UnitId unit) {
    if (inboxes_[unit].attacks.empty() && inboxes_[unit].messages.empty()) return;
    Agent::Inbox& inbox = inboxes_.edit(unit);
    inbox.attacks.clear();
    inbox.messages.clear();
  }

  const Config& config_;
  Memories memories_;
  Table<Agent::Inbox> inboxes_{Aspect::mind, "lua.inbox."};
};

}  // namespace

std::unique_ptr<Brain> start_brain(const Config& config) {
  return std::make_unique<LuaBrain>(config);
}

}  // namespace skirmish::lua
