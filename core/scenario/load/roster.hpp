#pragma once

#include <functional>

#include "core/document/value.hpp"

namespace skirmish {

/// Works out each `like`, and then takes out the types and skills that are only bases, or that come
/// from shared files and have no part in this fight. So a base may lack keys, and a shared type may
/// name spawns that only other fights have.
///
/// `check` is given a document that still has the shared ones, so that their faults are not missed.
/// Those that are frozen are checked only once.
void settle_roster(Value& document, const std::function<void(const Value&)>& check);

}  // namespace skirmish
