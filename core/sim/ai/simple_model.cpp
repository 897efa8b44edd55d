#include "core/sim/ai/simple_model.hpp"

#include "core/scenario/load/setup.hpp"
#include "core/sim/ai/inboxes.hpp"
#include "core/sim/ai/thinker.hpp"

namespace skirmish::engine {
namespace {

struct SimpleConfig {
  struct Type {
    AiClass::Think think;
    Tick period = 0;
    std::vector<const SkillDef*> skills;
  };

  std::string name;
  AiClass ai_class;
  std::vector<Type> types = {};  ///< By `TypeId`.
};

class SimpleBrain final : public Brain {
 public:
  explicit SimpleBrain(const SimpleConfig& config)
      : config_(config),
        minds_(config.ai_class.make_minds(config.name + ".")),
        inboxes_(config.name) {
    minds_->explain_by_all();
  }

  std::vector<AnyTable*> tables() override { return {minds_.get(), &inboxes_.table}; }
  void enter(facade::Listener& /*listener*/, UnitId unit, Entry entry) override {
    if (entry != Entry::revive) config_.ai_class.forget(*minds_, unit);
    inboxes_.empty(unit);
  }
  void think(facade::Thinker& thinker, std::span<const UnitId> units) override {
    for (const UnitId unit : units) {
      const SimpleConfig::Type& type = config_.types[behind(thinker).world().type_id(unit)];
      Agent agent(thinker, unit, type.period, inboxes_.table[unit]);
      type.think(agent, *minds_);
      inboxes_.empty(unit);
    }
  }
  [[nodiscard]] EveryTick every_tick() const override {
    return {.advance = false, .notify = false};
  }
  [[nodiscard]] std::uint32_t events_heard() const override { return 0; }
  void notify(facade::Listener& listener, std::span<const Notice> notices) override {
    inboxes_.hear(behind(listener), notices);
  }

 private:
  const SimpleConfig& config_;
  std::unique_ptr<AnyTable> minds_;
  Inboxes inboxes_;
};

class SimpleModel final : public Model {
 public:
  explicit SimpleModel(SimpleConfig config) : config_(std::move(config)) {}

  void read_type(facade::Setup& setup, TypeId id, TableReader& ai, UnitType& type) override {
    config_.types.resize(std::size_t{id} + 1);
    SimpleConfig::Type& own = config_.types[id];
    own.period = setup.scenario().ticks_for(ai["period_ms"].integer({1, limits::duration_ms}, 200));
    behind(setup).take_names();
    own.think = config_.ai_class.read_type(setup, ai);
    Setup::NamesTaken names = behind(setup).take_names();
    own.skills = std::move(names.skills);
    type.thinks_while_casting = true;
    type.messages = std::move(names.messages);
    type.hears = Inboxes::heard;
  }

  /// A skill that the AI asked for gets its metric, whether or not the type's `skills` lists it.
  void link(facade::Setup& setup) override {
    for (std::size_t id = 0; id < config_.types.size(); ++id) {
      UnitType& type = behind(setup).scenario().types[id];
      for (const SkillDef* skill : config_.types[id].skills) {
        if (std::ranges::count(type.actions, skill->name) > 0) continue;
        const std::string name = setup.scenario().symbols.name(skill->name);
        type.actions.push_back(setup.action(name, skill->where));
        if (skill->cost > type.mana)
          setup.warn(type.where, "no-effect", "this type has too little mana ever to use " + name);
      }
    }
  }

  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return std::make_unique<SimpleBrain>(config_);
  }

 private:
  SimpleConfig config_;
};

}  // namespace

ModelKind model_of_class(const std::string& name, AiClass ai_class) {
  return {name, "", [=](facade::Setup& /*setup*/, const Input& /*section*/) {
            return std::make_unique<SimpleModel>(SimpleConfig{name, ai_class});
          }};
}

}  // namespace skirmish::engine
