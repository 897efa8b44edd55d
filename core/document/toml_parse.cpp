#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/document/toml.hpp"
#include "core/document/toml_scan.hpp"

namespace skirmish {
namespace {

std::string too_deep() {
  return "this is nested deeper than the limit of " + std::to_string(limits::nesting);
}

/// toml++ takes only UTF-8, but what a comment holds is no matter.
std::string with_legible_comments(std::string_view text, const Location& file) {
  std::string legible(text);
  if (is_utf8(text)) return legible;
  const auto is_foreign = [](char c) { return !is_ascii({&c, 1}); };
  for (const std::string_view comment : toml_scan::comments(text)) {
    const auto begin = legible.begin() + (comment.data() - text.data());
    std::replace_if(begin, begin + std::ssize(comment), is_foreign, '?');
  }
  require_decoded(legible, 0, legible.size(), file);
  return legible;
}

/// toml++ bounds the nesting of values, but a long enough dotted key would overflow its stack.
void check_dotted_keys(std::string_view text, const Location& file) {
  int dots = 0;
  for (std::size_t i = 0; i < text.size();) {
    const char c = text[i];
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.' && ++dots > limits::nesting)
      throw InputError(file.at(1 + static_cast<int>(std::ranges::count(text.substr(0, i), '\n'))),
                       too_deep());
    i = toml_scan::end_of_token(text, i);
  }
}

class Converter {
 public:
  Converter(Location file, bool with_lines) : file_(std::move(file)), with_lines_(with_lines) {}

  [[nodiscard]] Location locate(const toml::source_region& source) const {
    if (!with_lines_) return file_;
    return file_.at(static_cast<int>(source.begin.line), static_cast<int>(source.begin.column));
  }

  [[nodiscard]] Value convert(const toml::node& node, int depth = 0) const {
    const Location where = locate(node.source());
    if (depth > limits::nesting) throw InputError(where, too_deep());
    if (const auto* table = node.as_table()) return convert_table(*table, where, depth);
    if (const auto* items = node.as_array()) {
      Value array = Value::array(where);
      for (const toml::node& item : *items) array.append(convert(item, depth + 1));
      return array;
    }
    if (const auto* text = node.as_string()) return Value::text(text->get(), where);
    if (const auto* integer = node.as_integer()) return Value::integer(integer->get(), where);
    if (const auto* flag = node.as_boolean()) return Value::boolean(flag->get(), where);
    if (const auto* decimal = node.as_floating_point()) {
      if (!std::isfinite(decimal->get())) throw InputError(where, "expected a finite number");
      return Value::decimal(decimal->get(), where);
    }
    throw InputError(where, "write a date or time in double quotes");
  }

 private:
  [[nodiscard]] Value convert_table(const toml::table& source, const Location& where,
                                    int depth) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, node] : source) entries.emplace_back(&key, &node);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    Value table = Value::table(where);
    for (const auto& [key, node] : entries) {
      table.set(std::string(key->str()), convert(*node, depth + 1))
          .set_key_where(locate(key->source()));
    }
    return table;
  }

  Location file_;
  bool with_lines_;
};

}  // namespace

Value parse_toml(std::string_view text, const std::string& file) {
  return parse_toml_at(text, Location::in(file));
}

Value parse_toml_at(std::string_view text, const Location& file) {
  check_dotted_keys(text, file);
  const std::string legible = with_legible_comments(text, file);
  const Converter converter(file, true);
  try {
    return converter.convert(toml::parse(legible));
  } catch (const toml::parse_error& error) {
    const Location where = converter.locate(error.source());
    const std::string description(error.description());
    throw InputError(where, toml_advice(legible, where, description).value_or(description));
  }
}

Value parse_toml_value(std::string_view text, const Location& where) {
  try {
    check_dotted_keys(text, where);
    const toml::table parsed = toml::parse("value = " + std::string(text));
    const toml::node& node = *parsed.get("value");
    if (parsed.size() == 1 && !node.is_date() && !node.is_time() && !node.is_date_time()) {
      return Converter(where, false).convert(node);
    }
  } catch (const toml::parse_error& error) {
    if (text.starts_with('[') || text.starts_with('{') || text.starts_with('"')) {
      throw InputError(where, std::string(error.description()));
    }
  }
  return Value::text(std::string(text), where);
}

}  // namespace skirmish
