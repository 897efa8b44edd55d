#include "core/document/edit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

using Kind = Value::Kind;

std::string name_of(const Value& item) {
  const Value* name = item.find("name");
  return name != nullptr ? name->as_text() : "";
}

std::size_t find_item(const Value& array, std::string_view part, const Location& where) {
  const std::vector<Value>& items = array.children();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string name = name_of(items[i]);
    if (name == part) return i;
    if (!name.empty()) names.push_back(name);
  }
  const auto index = parse_integer(part);
  if (index && *index >= 0 && *index < std::ssize(items)) return static_cast<std::size_t>(*index);
  throw InputError(where, fmt::format("{} has no entry {}{}", quote(array.key()), quote(part),
                                      index || names.empty()
                                          ? fmt::format("; it has {}, counted from 0", items.size())
                                          : suggestion(part, names)));
}

class Comparison {
 public:
  void compare(const std::string& path, const Value& a, const Value& b) {
    if (a == b) return;
    if (a.is(Kind::table) && b.is(Kind::table)) return compare_tables(path, a, b);
    const bool one_sided = a.is(Kind::none) || b.is(Kind::none);
    const Value& given = a.is(Kind::none) ? b : a;
    if (is_list(given) && (one_sided || is_list(b))) return compare_lists(path, a, b);
    // A table that only one side has is told key by key, unless it is an entry of a list.
    if (one_sided && given.is(Kind::table) && !given.key().empty())
      return compare_tables(path, a, b);
    changes.push_back({path, a, b});
  }

  std::vector<DocumentChange> changes;

 private:
  /// An array whose entries are worth comparing one by one, unlike a pair or a few names.
  static bool is_list(const Value& value) {
    const auto& items = value.children();
    return value.is(Kind::array) && !items.empty() &&
           (items[0].is(Kind::table) || items.size() > 8);
  }

  static std::string extend(const std::string& path, const std::string& part) {
    return path.empty() ? part : path + "." + part;
  }

  void compare_tables(const std::string& path, const Value& a, const Value& b) {
    for (const Value& child : a.children()) {
      const Value* twin = b.find(child.key());
      compare(extend(path, child.key()), child, twin != nullptr ? *twin : unset_);
    }
    for (const Value& child : b.children()) {
      if (a.find(child.key()) == nullptr) compare(extend(path, child.key()), unset_, child);
    }
  }

  // Entries that both lists end with are set aside, so that an insertion is one change.
  void compare_lists(const std::string& path, const Value& a, const Value& b) {
    std::size_t a_end = a.children().size();
    std::size_t b_end = b.children().size();
    while (a_end > 0 && b_end > 0 && a.children()[a_end - 1] == b.children()[b_end - 1]) {
      --a_end;
      --b_end;
    }
    for (std::size_t i = 0; i < std::max(a_end, b_end); ++i) {
      const Value& before = i < a_end ? a.children()[i] : unset_;
      const Value& after = i < b_end ? b.children()[i] : unset_;
      const std::string name = name_of(i < a_end ? before : after);
      compare(extend(path, name.empty() ? std::to_string(i) : name), before, after);
    }
  }

  Value unset_;
};

}  // namespace

Override Override::parse(const std::string& assignment) {
  const Location where = Location::in("--set " + assignment);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw InputError(where, "expected KEY=VALUE");
  const std::string_view text = assignment;
  return of(trim(text.substr(0, equals)), parse_toml_value(trim(text.substr(equals + 1)), where));
}

Override Override::of(std::string_view path, Value value) {
  const std::vector<std::string_view> parts = split(path, '.');
  if (std::ssize(parts) > limits::nesting)
    throw InputError(value.where(), "the key has too many parts");
  if (std::ranges::count(parts, "") > 0)
    throw InputError(value.where(), "the key has an empty part");
  return {{parts.begin(), parts.end()}, std::move(value)};
}

void apply_override(Value& document, const Override& change) {
  const auto& [parts, value] = change;
  const Location& where = value.where();
  Value* node = &document;
  for (const std::string& part : parts) {
    const bool last = &part == &parts.back();
    if (node->is(Kind::array)) {
      node = &node->child(find_item(*node, part, where));
      if (last) *node = value;
    } else if (node->is(Kind::table)) {
      node = last ? &node->set(part, value) : &node->table_at(part, where);
    } else {
      throw InputError(where, fmt::format("{} is a single value, so it has no {}",
                                          quote(node->key()), quote(part)));
    }
  }
}

bool is_from_command_line(const Location& where) {
  return where.file && where.file->starts_with("--set ");
}

void overlay(Value& base, const Value& top) {
  for (const Value& child : top.children()) {
    Value* under = base.find(child.key());
    if (under != nullptr && under->is(Kind::table) && child.is(Kind::table)) {
      overlay(*under, child);
    } else {
      base.set(child.key(), child);
    }
  }
}

std::vector<DocumentChange> compare_documents(const Value& before, const Value& after) {
  Comparison comparison;
  comparison.compare("", before, after);
  return std::move(comparison.changes);
}

}  // namespace skirmish
