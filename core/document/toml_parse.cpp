#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/document/toml.hpp"
#include "core/document/toml_advice.hpp"

namespace skirmish {
namespace {

std::string too_deep() {
  return "this is nested deeper than the limit of " + std::to_string(limits::nesting);
}

/// The index just past the string or comment that begins at `start`.
std::size_t end_of_text(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size());
  const std::string triple(3, mark);
  const bool many_lines = text.substr(start, 3) == triple;
  for (std::size_t i = start + (many_lines ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && mark == '"') {
      ++i;
    } else if (many_lines && text.substr(i, 3) == triple) {
      return std::min(text.find_first_not_of(mark, i), text.size());
    } else if (!many_lines && (text[i] == mark || text[i] == '\n')) {
      return text[i] == mark ? i + 1 : i;
    }
  }
  return text.size();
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
    i = c == '"' || c == '\'' || c == '#' ? end_of_text(text, i) : i + 1;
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
  check_dotted_keys(text, Location::in(file));
  const Converter converter(Location::in(file), true);
  try {
    return converter.convert(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const Location where = converter.locate(error.source());
    const std::string description(error.description());
    throw InputError(where, toml_advice(text, where, description).value_or(description));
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
