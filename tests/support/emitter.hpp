#pragma once

#include "core/document/edit.hpp"
#include "core/document/toml.hpp"
#include "core/sim/ai/thinker.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {

/// Emits the same effects in every tick. It is for those that only a user's own model would emit.
class Emitter final : public Model {
 public:
  explicit Emitter(std::vector<Effect> effects) : effects_(std::move(effects)) {}

  void read_type(facade::Setup& /*setup*/, TypeId /*id*/, TableReader& /*ai*/,
                 UnitType& /*type*/) override {}
  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return std::make_unique<Source>(*this);
  }

 private:
  struct Source final : Brain {
    explicit Source(const Emitter& of) : model(of) {}
    std::vector<AnyTable*> tables() override { return {}; }
    void enter(facade::Listener& /*listener*/, UnitId /*unit*/, Entry /*entry*/) override {}
    void think(facade::Thinker& /*thinker*/, std::span<const UnitId> /*units*/) override {}
    void notify(facade::Listener& /*listener*/, std::span<const Notice> /*notices*/) override {}
    void advance(facade::Stage& stage) override {
      for (const Effect& effect : model.effects_) stage.emit(effect);
    }
    const Emitter& model;
  };

  std::vector<Effect> effects_;
};

/// As `load`, for a scenario in which some type has `model = "emitter"`.
inline std::shared_ptr<const Scenario> load_emitting(const std::string& toml, const Sets& sets,
                                                     const std::vector<Effect>& effects) {
  const ModelKind kind{"emitter", "", [&](facade::Setup& /*setup*/, const Input& /*section*/) {
                         return std::make_unique<Emitter>(effects);
                       }};
  Value document = parse_toml(toml, "test.toml");
  for (const std::string& set : sets) apply_override(document, set);
  Warnings warnings;
  return load_scenario(document, builtin_models_and({kind}), warnings);
}

}  // namespace skirmish::test
