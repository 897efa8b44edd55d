#include <cmath>

#include "core/models/lua/best_of.hpp"
#include "core/models/lua/call.hpp"
#include "core/models/lua/host.hpp"

namespace skirmish::lua {
namespace {

struct Property {
  const char* name;
  int (*give)(const Call& call, UnitId unit);
};

using Seen = const Call&;
constexpr std::array<Property, 27> properties{{
    {"name", [](Seen c, UnitId u) { return c.give(std::string_view(c.agent.world().name(u))); }},
    {"type", [](Seen c, UnitId u) { return c.give(c.agent.type_name(u)); }},
    {"faction",
     [](Seen c, UnitId u) {
       const World& world = behind(c.agent.world());
       return c.give(std::string_view(world.scenario().factions.names()[world.faction(u)]));
     }},
    {"x", [](Seen c, UnitId u) { return c.give(c.agent.tile(u).x); }},
    {"y", [](Seen c, UnitId u) { return c.give(c.agent.tile(u).y); }},
    {"alive", [](Seen c, UnitId u) { return c.give(c.agent.alive(u)); }},
    {"life", [](Seen c, UnitId u) { return c.give(c.agent.life(u)); }},
    {"hp", [](Seen c, UnitId u) { return c.give(c.agent.hp(u)); }},
    {"max_hp", [](Seen c, UnitId u) { return c.give(c.agent.max_hp(u)); }},
    {"mana", [](Seen c, UnitId u) { return c.give(c.agent.mana(u)); }},
    {"max_mana", [](Seen c, UnitId u) { return c.give(c.agent.max_mana(u)); }},
    {"shield", [](Seen c, UnitId u) { return c.give(c.agent.shield(u)); }},
    {"max_shield", [](Seen c, UnitId u) { return c.give(c.agent.max_shield(u)); }},
    {"absorb_left", [](Seen c, UnitId u) { return c.give(c.agent.absorb_left(u)); }},
    {"reflect_percent", [](Seen c, UnitId u) { return c.give(c.agent.reflect_percent(u)); }},
    {"stunned", [](Seen c, UnitId u) { return c.give(c.agent.is_stunned(u)); }},
    {"afraid", [](Seen c, UnitId u) { return c.give(c.agent.is_afraid(u)); }},
    {"silenced", [](Seen c, UnitId u) { return c.give(c.agent.is_silenced(u)); }},
    {"asleep", [](Seen c, UnitId u) { return c.give(c.agent.is_asleep(u)); }},
    {"channelling", [](Seen c, UnitId u) { return c.give(c.agent.is_channelling(u)); }},
    {"target", [](Seen c, UnitId u) { return c.give(c.agent.target_of(u)); }},
    {"owner", [](Seen c, UnitId u) { return c.give(c.agent.owner_of(u)); }},
    {"ai_state", [](Seen c, UnitId u) { return c.give(c.agent.ai_state_of(u)); }},
    {"walking", [](Seen c, UnitId u) { return c.give(c.agent.is_walking(u)); }},
    {"casting", [](Seen c, UnitId u) { return c.give(c.agent.casting(u)); }},
    {"cast_ms_left", [](Seen c, UnitId u) { return c.give(c.agent.cast_ms_left(u)); }},
    {"now_ms", [](Seen c, UnitId /*u*/) { return c.give(c.agent.now_ms()); }},
}};

// A method's arguments are taken in separate statements, as C++ leaves their order open in one.

/// `take` is the member of `Call` that gives the argument, if the method has one.
template <auto method, auto... take>
int with(Call& call) {
  static_assert(sizeof...(take) <= 1);
  Agent& me = call.me();
  if constexpr (std::is_void_v<decltype((me.*method)((call.*take)()...))>) {
    (me.*method)((call.*take)()...);
    return 0;
  } else {
    return call.give((me.*method)((call.*take)()...));
  }
}

template <auto method>
int with_skill(Call& call) {
  Agent& me = call.me();
  return call.give((me.*method)(call.skill()));
}

template <auto method, auto take>
int with_skill_and(Call& call) {
  Agent& me = call.me();
  const SkillDef& skill = call.skill();
  call.box.charge(10 + skill.radius / one_tile * (skill.radius / one_tile) / 256);
  return call.give((me.*method)(skill, (call.*take)()));
}

template <auto method>
int of_state(Call& call) {
  const UnitId unit = call.unit();
  return call.give((call.agent.*method)(unit, call.buff()));
}

template <auto method>
int of_skill(Call& call) {
  const UnitId unit = call.unit();
  return call.give((call.agent.*method)(unit, call.skill(true)));
}

int has_tag(Call& call) {
  const UnitId unit = call.unit();
  return call.give(call.agent.has_tag(unit, call.text()));
}

int distance_to(Call& call) {
  const Agent& me = call.me();
  return call.give(call.is_at_unit() ? me.distance_to(call.unit())
                                     : me.distance_to_tile(call.tile()));
}

int describe_skill(Call& call) {
  const std::int64_t tick_ms = call.me().world().scenario().tick_ms;
  const SkillDef& skill = call.skill(true);
  return call.give_record("kind", choices(skill.kind)[static_cast<std::size_t>(skill.kind)],
                          "range", skill.range / one_tile, "radius", skill.radius / one_tile,
                          "cost", skill.cost, "cooldown_ms", skill.cooldown * tick_ms, "cast_ms",
                          (skill.cast_time - skill.channel.ticks) * tick_ms, "channel_ms",
                          skill.channel.ms, "hits", skill.hits, "knockback", skill.knockback);
}

int attackers(Call& call) {
  return call.give_list(call.me().attackers(), [&](const Agent::Attack& one) {
    call.give_record("by", one.by, "damage", one.damage);
  });
}

int messages(Call& call) {
  return call.give_list(call.me().messages(), [&](const Agent::Message& one) {
    call.give_record("from", one.from, "word", one.word, "about", one.about, "number", one.number);
  });
}

int projectiles(Call& call) {
  const Agent& me = call.me();
  return call.give_list(me.projectiles(call.range()), [&](const Agent::Projectile& one) {
    call.give_record("owner", one.owner, "skill", one.skill, "aimed_at", one.aimed_at, "x",
                     one.at.x, "y", one.at.y, "to_x", one.bound_for.x, "to_y", one.bound_for.y);
  });
}

int grounds(Call& call) {
  const Agent& me = call.me();
  return call.give_list(me.grounds(call.range()), [&](const Agent::Ground& one) {
    call.give_record("owner", one.owner, "skill", one.skill, "x", one.at.x, "y", one.at.y,
                     "ms_left", one.ms_left, "harmful", one.harmful);
  });
}

std::string_view purpose_of_roll(Call& call) {
  const std::string_view purpose = call.text();
  call.box.charge(++call.box.rolls / 16 + std::ssize(purpose));
  return purpose;
}

int roll(Call& call) {
  Agent& me = call.me();
  const std::string_view purpose = purpose_of_roll(call);
  const std::int64_t sides = call.whole();
  if (sides < 1) throw std::runtime_error("a roll needs at least 1 side");
  return call.give(me.roll(purpose, sides));
}

int roll_percent(Call& call) {
  Agent& me = call.me();
  const std::string_view purpose = purpose_of_roll(call);
  return call.give(me.roll_percent(purpose, std::clamp(call.number(), 0.0, 100.0)));
}

int because(Call& call) {
  Agent& me = call.me();
  me.because(call.word(call.script.reasons, "reasons"));
  return 0;
}

int set_ai_state(Call& call) {
  Agent& me = call.me();
  me.set_ai_state(call.word(call.script.ai_states, "ai_states"));
  return 0;
}

int follow(Call& call) {
  Agent& me = call.me();
  const UnitId unit = call.unit();
  me.follow(unit, call.has_more() ? call.range() : 1);
  return 0;
}

int flee_from(Call& call) {
  constexpr int usual_range = 8;
  Agent& me = call.me();
  const UnitId unit = call.unit();
  const int range = call.has_more() ? call.range() : usual_range;
  call.box.charge(std::int64_t{8} * range);
  return call.give(me.flee_from(unit, range));
}

Agent::Message message_of(Call& call) {
  Agent::Message message{{}, call.word(call.script.messages, "messages"), {}};
  message.about = call.unit();
  const double number = call.has_more() ? call.number() : 0;
  if (number != std::floor(number) || std::abs(number) > limits::amount)
    throw std::runtime_error("a message's number must be a whole number that fits in 32 bits");
  message.number = static_cast<std::int32_t>(number);
  return message;
}

constexpr std::int64_t steps_to_tell = 100;

int tell(Call& call) {
  Agent& me = call.me();
  const UnitId hearer = call.unit();
  const Agent::Message message = message_of(call);
  call.box.charge(steps_to_tell);
  return call.give(me.tell(hearer, message.word, message.about, message.number));
}

int tell_friends(Call& call) {
  Agent& me = call.me();
  const int range = call.range();
  const Agent::Message message = message_of(call);
  const int hearers = me.tell_friends(range, message.word, message.about, message.number);
  call.box.charge(steps_to_tell * hearers);
  return call.give(hearers);
}

int measure(Call& call) {
  Agent& me = call.me();
  const auto [meter, how] = call.word(call.script.meters, "meters");
  const double amount = call.has_more() || how == Measure::mean ? call.number() : 1;
  if (std::abs(amount) > limits::amount)
    throw std::runtime_error("the amount is too large for a meter");
  if (how == Measure::sum && amount != std::floor(amount))
    throw std::runtime_error(
        "a sum takes whole numbers; scale the amount up, or make the meter a mean");
  me.measure(how == Measure::mean ? meter.sample(std::llround(amount * 1000))
                                  : meter.add(std::llround(amount)));
  return 0;
}

template <int (*body)(Call&)>
int unguarded(lua_State* state) {
  Call call(state);
  return body(call);
}
template <int (*body)(Call&)>
constexpr lua_CFunction method = guarded<unguarded<body>>;

constexpr std::array<luaL_Reg, 44> methods{{
    {"has_state", method<of_state<&Agent::has_state>>},
    {"stacks", method<of_state<&Agent::stacks>>},
    {"is_immune", method<of_skill<&Agent::is_immune>>},
    {"bonus_damage", method<of_skill<&Agent::bonus_against>>},
    {"has_tag", method<has_tag>},
    {"is_ready", method<with_skill<&Agent::is_ready>>},
    {"ms_until_ready", method<with_skill<&Agent::ms_until_ready>>},
    {"skill", method<describe_skill>},
    {"attackers", method<attackers>},
    {"messages", method<messages>},
    {"is_enemy", method<with<&Agent::is_enemy, &Call::unit>>},
    {"is_of_my_spawn", method<with<&Agent::is_of_my_spawn, &Call::unit>>},
    {"distance_to", method<distance_to>},
    {"sees", method<with<&Agent::sees, &Call::unit>>},
    {"in_range", method<with_skill_and<&Agent::in_range, &Call::unit>>},
    {"can_walk_to", method<with<&Agent::can_walk_to, &Call::tile>>},
    {"enemies", method<with<&Agent::enemies, &Call::range>>},
    {"friends", method<with<&Agent::friends, &Call::range>>},
    {"affected_by", method<with_skill_and<&Agent::affected_by, &Call::tile>>},
    {"projectiles", method<projectiles>},
    {"grounds", method<grounds>},
    {"is_hazard", method<with<&Agent::is_hazard, &Call::tile>>},
    {"roll", method<roll>},
    {"roll_percent", method<roll_percent>},
    {"best_of", method<best_of>},
    {"because", method<because>},
    {"set_ai_state", method<set_ai_state>},
    {"set_target", method<with<&Agent::set_target, &Call::unit>>},
    {"attack", method<with<&Agent::attack, &Call::unit>>},
    {"use", method<with_skill_and<&Agent::use, &Call::unit>>},
    {"use_at", method<with_skill_and<&Agent::use_at, &Call::tile>>},
    {"stop_casting", method<with<&Agent::stop_casting>>},
    {"step_out", method<with<&Agent::step_out>>},
    {"move_to", method<with<&Agent::move_to, &Call::tile>>},
    {"follow", method<follow>},
    {"flee_from", method<flee_from>},
    {"halt", method<with<&Agent::halt>>},
    {"walk_to", method<with<&Agent::walk_to, &Call::tile>>},
    {"stand", method<with<&Agent::stand>>},
    {"tell", method<tell>},
    {"tell_friends", method<tell_friends>},
    {"think_again_in", method<with<&Agent::think_again_in, &Call::whole>>},
    {"measure", method<measure>},
    {nullptr, nullptr},
}};

/// Its upvalue has each method, and the number of each property. For the unit that thinks, Lua has
/// looked among the methods already, and passes their table in place of the unit.
template <bool is_me>
int index_unit(lua_State* state) {
  lua_pushvalue(state, 2);
  const int found = lua_rawget(state, lua_upvalueindex(1));
  if (found == LUA_TFUNCTION) return 1;
  if (found == LUA_TNUMBER)
    return properties[static_cast<std::size_t>(lua_tointeger(state, -1))].give(
        Call(state), is_me ? Sandbox::of(state).thinker : unit_at(state, 1));
  std::vector<std::string> names = names_of(properties, &Property::name);
  for (const luaL_Reg& entry : std::span(methods).first(methods.size() - 1))
    names.emplace_back(entry.name);
  const std::string name =
      lua_type(state, 2) == LUA_TSTRING ? std::string(text_at(state, 2)) : luaL_typename(state, 2);
  Call::refuse(name, "a unit's properties and methods", names);
}

int assign_to_unit(lua_State* /*state*/) {
  throw std::runtime_error(
      "a unit's properties can't be set; act through its methods, and keep your own state in "
      "memory");
}

int name_unit(lua_State* state) { return properties[0].give(Call(state), unit_at(state, 1)); }

/// By spawn order.
template <bool or_same>
int is_unit_before(lua_State* state) {
  if (lua_isuserdata(state, 1) == 0 || lua_isuserdata(state, 2) == 0)
    throw std::runtime_error("attempt to compare a unit with something else");
  return Call(state).give(or_same ? unit_at(state, 1) <= unit_at(state, 2)
                                  : unit_at(state, 1) < unit_at(state, 2));
}

/// Gives the unit on top of the stack a metatable, with the `__index` that lies below it.
void give_operators(lua_State* state) {
  static constexpr std::array<luaL_Reg, 5> operators{{{"__newindex", guarded<assign_to_unit>},
                                                      {"__tostring", guarded<name_unit>},
                                                      {"__lt", guarded<is_unit_before<false>>},
                                                      {"__le", guarded<is_unit_before<true>>},
                                                      {nullptr, nullptr}}};
  lua_newtable(state);
  luaL_setfuncs(state, operators.data(), 0);
  lua_pushvalue(state, -3);
  lua_setfield(state, -2, "__index");
  lua_setmetatable(state, -2);
}

void push_methods(lua_State* state) {
  lua_newtable(state);
  luaL_setfuncs(state, methods.data(), 0);
}

}  // namespace

void bind_units(lua_State* state) {
  push_methods(state);
  for (const Property& property : properties) {
    lua_pushinteger(state, &property - properties.data());
    lua_setfield(state, -2, property.name);
  }
  const int members = lua_gettop(state);

  lua_pushvalue(state, members);
  lua_pushcclosure(state, guarded<index_unit<false>>, 1);
  push_unit(state, UnitId::at(0));
  give_operators(state);

  push_methods(state);
  lua_newtable(state);
  lua_pushvalue(state, members);
  lua_pushcclosure(state, guarded<index_unit<true>>, 1);
  lua_setfield(state, -2, "__index");
  lua_setmetatable(state, -2);
  void* const me = Sandbox::of(state).me = lua_newuserdatauv(state, 1, 0);
  give_operators(state);
  lua_pushvalue(state, -1);
  lua_rawsetp(state, LUA_REGISTRYINDEX, me);
  lua_replace(state, members);
  lua_settop(state, members);
}

}  // namespace skirmish::lua
