#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.hpp"
#include "core/base/ids.hpp"

namespace skirmish {

/// The names that state and events refer to. The empty name is the none symbol, with key 0.
class Symbols {
 public:
  Symbol intern(std::string_view name) {
    if (const Symbol known = find(name); known || name.empty()) return known;
    const Symbol symbol = Symbol::from_raw(names_.size());
    names_.emplace_back(name);
    keys_.push_back(name_key(name));
    by_name_.emplace(name, symbol);
    return symbol;
  }

  [[nodiscard]] Symbol find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? Symbol() : found->second;
  }

  [[nodiscard]] const std::string& name(Symbol symbol) const { return names_[symbol.raw()]; }

  /// Both are indexed by `Symbol::raw()`.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::vector<std::uint64_t>& keys() const { return keys_; }

 private:
  std::vector<std::string> names_{""};
  std::vector<std::uint64_t> keys_{0};
  std::map<std::string, Symbol, std::less<>> by_name_;
};

/// A value for some symbols. The others read as `T{}`.
template <class T>
class SymbolMap {
 public:
  void set(Symbol symbol, T value) {
    if (symbol.raw() >= values_.size()) values_.resize(symbol.raw() + 1);
    values_[symbol.raw()] = value;
  }
  [[nodiscard]] T operator[](Symbol symbol) const {
    return symbol.raw() < values_.size() ? values_[symbol.raw()] : T{};
  }

 private:
  std::vector<T> values_;
};

}  // namespace skirmish
