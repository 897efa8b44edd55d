#include "core/models/lua/tree_nodes.hpp"

#include <array>

#include "core/base/encoding.hpp"
#include "core/models/lua/sandbox.hpp"
#include "core/models/lua/script.hpp"
#include "core/sim/ai/thinker.hpp"

// The memory in a damaged replay could lead a script to these functions, so they check each number.
namespace skirmish::lua {
namespace {

void require_loading(const Sandbox& box) {
  if (!box.is_loading())
    throw std::runtime_error(
        "a thought can't build a behaviour tree; build it once, outside any function");
}

/// Two arguments, as `place_of_caller` gave them.
Place place_argument(lua_State* state, int index) {
  return {static_cast<std::uint32_t>(lua_tointeger(state, index)),
          static_cast<int>(lua_tointeger(state, index + 1))};
}

int place_of_caller(lua_State* state) {
  const Sandbox& box = Sandbox::of(state);
  require_loading(box);
  const Place place = box.files.place_at(state, 0);
  lua_pushinteger(state, place.file);
  lua_pushinteger(state, place.line);
  return 2;
}

int blame_node(lua_State* state) {
  Sandbox::of(state).halt(place_argument(state, 2), std::string(text_at(state, 1)));
  return 0;
}

int declare_node(lua_State* state) {
  Sandbox& box = Sandbox::of(state);
  require_loading(box);
  box.charge(100 + std::ssize(text_at(state, 1)));
  lua_pushinteger(state, std::ssize(box.nodes));
  box.nodes.push_back({to_utf8(text_at(state, 1)), box.location_of(place_argument(state, 2))});
  return 1;
}

/// Returns the node's row in the trace. A traced thought takes the same steps as any other.
int enter_node(lua_State* state) {
  const Sandbox& box = Sandbox::of(state);
  if (box.is_loading()) throw std::runtime_error("a behaviour tree runs only in think");
  const auto node = static_cast<std::uint32_t>(lua_tointeger(state, 1));
  const std::string& path = box.nodes.at(node).path;
  box.turn->cover(box.script->first_node_probe + node);
  Deliberation* const trace = box.turn->trace();
  lua_pushinteger(state, trace != nullptr ? std::ssize(trace->candidates) : 0);
  if (trace != nullptr) trace->candidates.push_back({.choice = "node", .name = path});
  return 1;
}

/// Takes the row, the node's result in a word, and perhaps why.
int leave_node(lua_State* state) {
  constexpr std::size_t longest = 200;
  Deliberation* const trace = Sandbox::of(state).turn->trace();
  if (trace == nullptr) return 0;
  std::string& verdict =
      trace->candidates.at(static_cast<std::size_t>(lua_tointeger(state, 1))).verdict;
  verdict = text_at(state, 2);
  if (lua_type(state, 3) == LUA_TSTRING)
    verdict += ": " + to_utf8(text_at(state, 3).substr(0, longest));
  return 0;
}

}  // namespace

void push_tree_host(lua_State* state) {
  static constexpr std::array<luaL_Reg, 6> functions{{{"place", guarded<place_of_caller>},
                                                      {"blame", guarded<blame_node>},
                                                      {"declare", guarded<declare_node>},
                                                      {"enter", guarded<enter_node>},
                                                      {"leave", guarded<leave_node>},
                                                      {nullptr, nullptr}}};
  lua_newtable(state);
  luaL_setfuncs(state, functions.data(), 0);
}

}  // namespace skirmish::lua
