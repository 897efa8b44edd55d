#include "core/commands/lint/steps.hpp"

#include <set>

#include "core/document/toml.hpp"

namespace skirmish::lint {
namespace {

/// A value of a document, by the one that holds it.
struct Spot {
  Value* parent = nullptr;
  std::size_t index = 0;

  [[nodiscard]] Value& value() const { return parent->child(index); }
};

bool is_at(const Location& a, const Location& b) {
  return a.line == b.line && a.column == b.column && a == b;
}

/// The innermost value whose key or self stands there.
Spot spot_at(Value& parent, const Location& where) {
  for (std::size_t i = 0; i < parent.children().size(); ++i) {
    Value& child = parent.child(i);
    if (const Spot inner = spot_at(child, where); inner.parent != nullptr) return inner;
    if (is_at(child.where(), where) || is_at(child.key_where(), where)) return {&parent, i};
  }
  return {};
}

class Salvager {
 public:
  explicit Salvager(Value& document) : document_(document) {}

  [[nodiscard]] bool follows_from_a_repair(const InputError& error) const {
    if (error.where.file == stand_in_.file) return true;
    for (const auto& [where, key] : removed_keys_) {
      if (is_at(where, error.where) && (key.empty() || !error.cause.starts_with("missing key") ||
                                        error.cause.find('"' + key + '"') != std::string::npos))
        return true;
    }
    const Spot spot = spot_at(document_, error.where);
    if (spot.parent == nullptr) return false;
    const std::string& text = spot.value().as_text();
    return removed_names_.contains(text.substr(0, text.find_first_of(".#"))) ||
           removed_names_.contains(spot.value().key());
  }

  /// False if there is nothing more to try.
  bool get_past(const InputError& error, bool follows) {
    const Spot spot = spot_at(document_, error.where);
    const auto& [key, text] = error.repair;
    if (!key.empty() && !text.empty()) {
      Value& table = spot.parent == nullptr || is_at(document_.where(), error.where) ? document_
                                                                                     : spot.value();
      if (table.find(key) != nullptr || !table.is(Value::Kind::table)) return false;
      table.set(key, parse_toml_value(text, stand_in_));
      return true;
    }
    if (spot.parent == nullptr) return false;
    Value old = spot.value();
    if (!text.empty() && !follows && spot.parent->is(Value::Kind::table)) {
      spot.parent->set(old.key(), parse_toml_value(text, stand_in_));
      return true;
    }
    spot.parent->is(Value::Kind::table) ? spot.parent->erase(old.key())
                                        : spot.parent->erase_item(spot.index);
    if (!key.empty() && !follows && spot.parent->find(key) == nullptr) {
      spot.parent->set(key, std::move(old));
      return true;
    }
    removed_keys_.emplace_back(spot.parent->where(), old.key());
    if (old.is(Value::Kind::table) || old.key() == "name") {
      const Value* name = old.key() == "name" ? &old : old.find("name");
      if (name != nullptr || !old.key().empty())
        removed_names_.insert(name != nullptr ? name->as_text() : old.key());
      lost_entries = true;
    }
    return true;
  }

  bool lost_entries = false;

 private:
  Value& document_;
  Location stand_in_ = Location::in("a stand-in");
  std::vector<std::pair<Location, std::string>> removed_keys_;
  std::set<std::string> removed_names_;
};

}  // namespace

Salvage salvage(Value& document, const Registry& registry) {
  constexpr int most_tries = 200;
  Salvage result;
  Salvager salvager(document);
  for (int i = 0; i < most_tries && !result.scenario; ++i) {
    try {
      result.warnings.clear();
      result.scenario = load_scenario(document, registry, result.warnings);
    } catch (const InputError& error) {
      const bool follows = salvager.follows_from_a_repair(error);
      if (!follows) result.errors.push_back(error);
      if (!salvager.get_past(error, follows)) break;
    }
  }
  result.lost_entries = salvager.lost_entries;
  return result;
}

}  // namespace skirmish::lint
