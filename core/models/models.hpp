#pragma once

#include "core/scenario/model.hpp"

// The built-in models.
namespace skirmish {

/// A stand-in for a player: it does what `[[script]]` says.
namespace script {
[[nodiscard]] ModelKind model_kind();
}

/// MU Online's monster state machines, read from the scenario's `[mu]` tables.
namespace automata {
[[nodiscard]] ModelKind model_kind();
}

/// Diablo II's Generic Pet AI, and the monsters that it fights.
namespace pet {
[[nodiscard]] ModelKind model_kind();
}

/// An MMO's monster, with a hate list.
namespace hate {
[[nodiscard]] ModelKind model_kind();
}

/// Turn-based units that go for whoever has drawn the most hate.
namespace tactics {
[[nodiscard]] ModelKind model_kind();
}

/// A Doom deathmatch bot, with either one slot or a list for each thing that it remembers.
namespace bot {
[[nodiscard]] ModelKind model_kind();
}

/// AI that the user writes in Lua. docs/lua.md is its guide.
namespace lua {
[[nodiscard]] ModelKind model_kind();
}

}  // namespace skirmish
