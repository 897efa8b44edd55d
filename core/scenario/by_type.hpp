#pragma once

#include <vector>

#include "core/base/ids.hpp"

namespace skirmish {

/// A value for some of a scenario's types, such as those of one model.
template <class T>
class ByType {
 public:
  /// Types are added in the order of their numbers.
  T& add(TypeId type, T value = {}) {
    slots_.resize(type);
    types_.push_back(type);
    return slots_.emplace_back(Slot{std::move(value), true}).value;
  }
  /// Those that have a value.
  [[nodiscard]] const std::vector<TypeId>& types() const { return types_; }
  [[nodiscard]] const T& operator[](TypeId type) const { return slots_[type].value; }
  [[nodiscard]] T& operator[](TypeId type) { return slots_[type].value; }
  /// Null if the type has no value.
  [[nodiscard]] const T* find(TypeId type) const {
    return type < slots_.size() && slots_[type].is_used ? &slots_[type].value : nullptr;
  }

 private:
  struct Slot {
    T value = {};
    bool is_used = false;
  };

  std::vector<Slot> slots_;
  std::vector<TypeId> types_;
};

}  // namespace skirmish
