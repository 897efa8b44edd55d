#pragma once

#include "core/document/value.hpp"
#include "core/games/text_edit.hpp"

// How one value is changed in a document, and in a scenario's file. Each throws if it can't be.
namespace skirmish::apply {

/// Keys, and for an array an index from 0.
using Path = std::vector<std::string>;

/// Null if there is none.
[[nodiscard]] const Value* value_at(const Value& document, const Path& path);
/// Sets the value, and makes any missing tables on the way.
void set_at(Value& document, const Path& path, const Value& value);

/// Changes as little as it takes to give the value, and adds its key if need be. Comments stay.
void set_in_toml(EditedText& file, const Path& path, const Value& value);
/// Takes out a value that has its lines to itself, and then its table's header if that is left
/// empty. Returns whether it could.
bool remove_from_toml(EditedText& file, const Path& path);

}  // namespace skirmish::apply
