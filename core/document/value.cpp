#include "core/document/value.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "core/base/hash.hpp"
#include "core/document/memos.hpp"

namespace skirmish {
namespace {

constexpr std::size_t usual_keys = 4;

}  // namespace

namespace engine {

/// The places of a table's keys.
class KeyIndex {
 public:
  [[nodiscard]] std::optional<std::size_t> find(std::string_view key) const {
    if (!slots_.empty()) {
      const std::uint32_t entry = slots_[slot_for(key)];
      return entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
    }
    for (std::size_t place = 0; place < keys_.size(); ++place) {
      if (keys_[place] == key) return place;
    }
    return std::nullopt;
  }

  /// The key must be new.
  void append(const std::string& key) {
    if (keys_.empty()) keys_.reserve(usual_keys);
    keys_.push_back(key);
    if (2 * keys_.size() > slots_.size()) return fill_slots();
    slots_[slot_for(key)] = static_cast<std::uint32_t>(keys_.size());
  }

  void erase(std::size_t place) {
    keys_.erase(keys_.begin() + static_cast<std::ptrdiff_t>(place));
    fill_slots();
  }

 private:
  /// The slot that has the key, or else the free one that would take it.
  [[nodiscard]] std::size_t slot_for(std::string_view key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = name_key(key) & mask;
    while (slots_[slot] != 0 && keys_[slots_[slot] - 1] != key) slot = (slot + 1) & mask;
    return slot;
  }

  void fill_slots() {
    constexpr std::size_t most_searched_in_turn = 16;
    slots_.clear();
    if (keys_.size() <= most_searched_in_turn) return;
    slots_.resize(std::bit_ceil(3 * keys_.size()));
    for (std::uint32_t entry = 0; const std::string& key : keys_) slots_[slot_for(key)] = ++entry;
  }

  std::vector<std::string> keys_;
  std::vector<std::uint32_t> slots_;  // A hash table of places, counted from 1.
};

}  // namespace engine

struct Value::Children {
  Children() = default;
  Children(std::vector<Value> values, engine::KeyIndex keys)
      : items(std::move(values)), index(std::move(keys)) {}

  std::vector<Value> items;
  engine::KeyIndex index;
  bool is_frozen = false;
  engine::Memos memos;
  /// The frozen children that these were copied from, so that references to those stay good.
  std::shared_ptr<const Children> origin;
};

Value::Value(const Value& other)
    : kind_(other.kind_),
      integer_(other.integer_),
      decimal_(other.decimal_),
      text_(other.text_),
      key_(other.key_),
      where_(other.where_),
      key_where_(other.key_where_),
      children_(!other.children_ || other.children_->is_frozen
                    ? other.children_
                    : std::make_shared<Children>(other.children_->items, other.children_->index)) {}

Value& Value::operator=(const Value& other) {
  *this = Value(other);
  return *this;
}

Value::Children& Value::own_children() {
  if (!children_) {
    children_ = std::make_shared<Children>();
  } else if (children_->is_frozen) {
    auto own = std::make_shared<Children>(children_->items, children_->index);
    own->origin = std::move(children_);
    children_ = std::move(own);
  }
  return *children_;
}

void Value::freeze() {
  if (!children_ || children_->is_frozen) return;
  for (Value& item : children_->items) item.freeze();
  children_->is_frozen = true;
  children_->origin = nullptr;
}

engine::Memos* Value::memos() const {
  return children_ && children_->is_frozen ? &children_->memos : nullptr;
}

Value Value::boolean(bool value, Location where) {
  Value made(Kind::boolean, std::move(where));
  made.integer_ = value ? 1 : 0;
  return made;
}

Value Value::integer(std::int64_t value, Location where) {
  Value made(Kind::integer, std::move(where));
  made.integer_ = value;
  return made;
}

Value Value::natural(std::uint64_t value, Location where) {
  Value made = integer(static_cast<std::int64_t>(value), std::move(where));
  if (made.integer_ < 0) made.text_ = std::to_string(value);
  return made;
}

Value Value::decimal(double value, Location where) {
  Value made(Kind::decimal, std::move(where));
  made.decimal_ = value;
  return made;
}

Value Value::scaled(std::int64_t value, std::int64_t scale) {
  return scale == 1 ? integer(value)
                    : decimal(static_cast<double>(value) / static_cast<double>(scale));
}

Value Value::text(std::string value, Location where) {
  Value made(Kind::text, std::move(where));
  made.text_ = std::move(value);
  return made;
}

Value Value::array(Location where) { return {Kind::array, std::move(where)}; }
Value Value::table(Location where) { return {Kind::table, std::move(where)}; }

double Value::as_decimal() const {
  return is(Kind::integer) ? static_cast<double>(integer_) : decimal_;
}

const std::vector<Value>& Value::children() const {
  static const std::vector<Value> none;
  return children_ ? children_->items : none;
}

Value& Value::child(std::size_t index) { return own_children().items[index]; }

Value& Value::append(Value item) {
  item.key_.clear();
  return own_children().items.emplace_back(std::move(item));
}

void Value::erase_item(std::size_t index) {
  std::vector<Value>& items = own_children().items;
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

const Value* Value::find(std::string_view key) const {
  const std::optional<std::size_t> place = children_ ? children_->index.find(key) : std::nullopt;
  return place ? &children_->items[*place] : nullptr;
}

Value* Value::find(std::string_view key) {
  const std::optional<std::size_t> place = children_ ? children_->index.find(key) : std::nullopt;
  return place ? &child(*place) : nullptr;
}

Value& Value::set(std::string key, Value value) {
  Children& own = own_children();
  value.key_ = std::move(key);
  if (const std::optional<std::size_t> place = own.index.find(value.key_))
    return own.items[*place] = std::move(value);
  if (own.items.empty()) own.items.reserve(usual_keys);
  own.index.append(value.key_);
  return own.items.emplace_back(std::move(value));
}

Value& Value::table_at(const std::string& key, const Location& where) {
  Value* found = find(key);
  return found != nullptr ? *found : set(key, table(where));
}

void Value::erase(std::string_view key) {
  const std::optional<std::size_t> place = children_ ? children_->index.find(key) : std::nullopt;
  if (!place) return;
  own_children().index.erase(*place);
  erase_item(*place);
}

bool Value::operator==(const Value& other) const {
  if ((is(Kind::decimal) && other.is(Kind::integer)) ||
      (is(Kind::integer) && other.is(Kind::decimal))) {
    return as_decimal() == other.as_decimal();
  }
  if (kind_ != other.kind_ || children().size() != other.children().size()) return false;
  if (!is(Kind::table)) {
    return integer_ == other.integer_ && decimal_ == other.decimal_ && text_ == other.text_ &&
           children() == other.children();
  }
  return std::ranges::all_of(children(), [&](const Value& child) {
    const Value* twin = other.find(child.key_);
    return twin != nullptr && child == *twin;
  });
}

}  // namespace skirmish
