#include "core/document/value.hpp"

#include <algorithm>
#include <utility>

namespace skirmish {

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

Value& Value::append(Value item) {
  item.key_.clear();
  return children_.emplace_back(std::move(item));
}

const Value* Value::find(std::string_view key) const {
  const auto found = index_.find(key);
  return found == index_.end() ? nullptr : &children_[found->second];
}

Value* Value::find(std::string_view key) {
  return const_cast<Value*>(std::as_const(*this).find(key));
}

Value& Value::set(std::string key, Value value) {
  const auto [place, added] = index_.try_emplace(key, children_.size());
  if (added) children_.emplace_back();
  value.key_ = std::move(key);
  return children_[place->second] = std::move(value);
}

Value& Value::table_at(const std::string& key, const Location& where) {
  Value* found = find(key);
  return found != nullptr ? *found : set(key, table(where));
}

void Value::erase(std::string_view key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return;
  const std::size_t gone = found->second;
  index_.erase(found);
  children_.erase(children_.begin() + static_cast<std::ptrdiff_t>(gone));
  for (auto& [name, index] : index_) {
    if (index > gone) --index;
  }
}

bool Value::operator==(const Value& other) const {
  if ((is(Kind::decimal) && other.is(Kind::integer)) ||
      (is(Kind::integer) && other.is(Kind::decimal))) {
    return as_decimal() == other.as_decimal();
  }
  if (kind_ != other.kind_ || children_.size() != other.children_.size()) return false;
  if (!is(Kind::table)) {
    return integer_ == other.integer_ && decimal_ == other.decimal_ && text_ == other.text_ &&
           children_ == other.children_;
  }
  return std::all_of(children_.begin(), children_.end(), [&](const Value& child) {
    const Value* twin = other.find(child.key_);
    return twin != nullptr && child == *twin;
  });
}

}  // namespace skirmish
