#pragma once

#include "core/document/edit.hpp"

// The key `like`, which bases a type or a skill on another. It is worked out last, so that a change
// to a base reaches all that are like it.
namespace skirmish {

/// As `overlay`, for a type or a skill. A type that names another model gives up the `ai` below it.
void lay_definition(Value& base, const Value& top);

/// An entry of `section` with all that it inherits, and without `like`. Throws for an unknown base
/// or a cycle.
[[nodiscard]] Value with_inherited(const Value& section, const Value& entry);

/// Gives every type and skill all that it inherits.
void expand_likes(Value& document);

/// As `apply_override`, but it also reaches into a list that a type or a skill only inherits.
void change_scenario(Value& document, const Override& change);

}  // namespace skirmish
