#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"

namespace skirmish {
namespace {

using Advice = std::optional<std::string>;

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool has(std::string_view text, std::string_view part) { return text.find(part) != nowhere; }

/// The byte at which a column starts. Columns count characters, from 1.
std::size_t offset_of(std::string_view line, int column) {
  std::size_t at = 0;
  for (; at < line.size(); ++at) {
    if ((static_cast<unsigned char>(line[at]) & 0xc0U) != 0x80 && --column <= 0) break;
  }
  return at;
}

/// The value that the parser was in, up to the marks that stand between values.
std::string_view value_around(std::string_view line, std::size_t at) {
  const std::size_t before = at == 0 ? nowhere : line.find_last_of("=[{,", at - 1);
  const std::string_view rest = line.substr(before + 1);
  return trim(rest.substr(0, rest.find_first_of(",]}#")));
}

Advice for_number(std::string_view value) {
  if (value.starts_with('.')) return fmt::format("a decimal needs a digit first; write 0{}", value);
  const std::size_t end = std::min(value.find_first_not_of(digits, 1), value.size());
  const std::string_view first = value.substr(0, end);
  const std::string_view rest = trim(value.substr(end));
  if (const auto number = parse_integer(first); number && rest.empty() && first.starts_with('0'))
    return fmt::format("a number can't begin with 0; write {}", *number);
  if (rest.empty()) return std::nullopt;
  const std::size_t second = std::min(rest.find_first_of(digits), rest.size());
  const std::string_view between = trim(rest.substr(0, second));
  if (const std::string_view last = rest.substr(second); parse_integer(last)) {
    if (between == "..")
      return fmt::format(R"(write a range of seeds as "{0}..{1}", and any other as [{0}, {1}])",
                         first, last);
    if (between != ".")
      return fmt::format("two numbers go in brackets; write [{}, {}]", first, last);
  }
  const std::string_view number = value.substr(0, value.find_first_not_of("-0123456789."));
  if (number.size() == value.size()) return std::nullopt;
  return fmt::format(
      "write the number alone, as {}: durations are in milliseconds, distances in "
      "tiles and chances in percent",
      number);
}

Advice for_value(std::string_view value) {
  if (value.empty()) return std::nullopt;
  if (has(digits, value.substr(0, 1)) ||
      (value.size() > 1 && has("-.", value.substr(0, 1)) && has(digits, value.substr(1, 1))))
    return for_number(value);
  const std::string word = lowercase(value);
  if (word == "true" || word == "yes") return "write true, in small letters";
  if (word == "false" || word == "no") return "write false, in small letters";
  if (value.starts_with('(')) return "a list goes in square brackets, as [3, 4]";
  if (value.find_first_of("\"'=") != nowhere) return std::nullopt;
  return "text goes in double quotes; write " + quote(value);
}

Advice for_repeat(std::string_view line) {
  if (!line.starts_with('['))
    return fmt::format(
        "{} is given twice in this table; remove one, or begin a new table above "
        "this line",
        quote(trim(line.substr(0, line.find('=')))));
  const std::size_t start = std::min(line.find_first_not_of('['), line.size());
  const std::string_view name = trim(line.substr(start, line.find(']') - start));
  if (name == "spawn" || name == "script" || name == "expect")
    return fmt::format(
        "each entry of a list begins with double brackets; write [[{}]] above every one", name);
  return fmt::format(
      "there is already a [{}]; move these keys there, or give this one another name", name);
}

/// `before` and `after` are the line's two sides of where the parser stopped.
Advice for_marks(std::string_view before, std::string_view after, std::string_view complaint) {
  if (after.starts_with("//") ||
      (before.empty() && (after.starts_with(';') || after.starts_with("--"))))
    return "a comment begins with #";
  if (after.starts_with(';') || after == ",")
    return fmt::format("remove the {} at the end of the line", quote(after.substr(0, 1)));
  if (after.size() > 1 && after[0] == ',' && has(digits, after.substr(1, 1)))
    return "write a decimal with a point, as 1.5, and a list in brackets, as [1, 5]";
  if (!has(complaint, "expected '='")) return std::nullopt;
  if (after.starts_with(':')) return "write = between a key and its value, not :";
  if (has(after, "="))
    return R"(a key with spaces or other marks goes in double quotes, as "my key" = 1)";
  return "write each line as key = value, or begin it with # if it is a comment";
}

}  // namespace

std::optional<std::string> toml_advice(std::string_view text, const Location& where,
                                       std::string_view complaint) {
  const std::vector<std::string_view> lines = split(text, '\n');
  if (where.line < 1 || where.line > std::ssize(lines)) return std::nullopt;
  const std::string_view line = lines[static_cast<std::size_t>(where.line - 1)];
  const std::size_t at = offset_of(line, where.column);
  const std::string_view after = trim(line.substr(at));

  if (line.starts_with("<<<<<<<"))
    return "this is a merge conflict; keep one side, and remove the marks";
  for (const std::string_view curly : {"“", "”", "„", "‘", "’"}) {
    if (has(line.substr(0, line.find('#')), curly) && !has(complaint, "redefine"))
      return R"(these are curly quotes, as a word processor types them; write straight ones: "like this")";
  }
  if (has(complaint, "redefine")) return for_repeat(trim(line));
  if (has(complaint, "parsing string") || has(complaint, "parsing literal string") ||
      has(complaint, "unicode scalar")) {
    if (has(line, "\\"))
      return R"(in double quotes a backslash begins an escape; write a path in single quotes, as 'C:\maps\a.map', or with forward slashes)";
    return after.empty() ? Advice("the text has no closing quote; add one") : std::nullopt;
  }
  if (Advice advice = for_marks(trim(line.substr(0, at)), after, complaint)) return advice;
  if (trim(line).ends_with('=')) return "the key has no value; write one after the =";
  if (has(complaint, "inline table") && after.empty())
    return "a table in { } must end on its line; close it, or write it under a [heading]";
  const bool in_key = has(complaint, "parsing key:") || has(complaint, "table header");
  if (!in_key && (has(line, "=") || has(complaint, "parsing value"))) {
    if (Advice advice = for_value(value_around(line, at))) return advice;
  }
  if (has(complaint, "expected comma") || has(complaint, "expected closing"))
    return "a comma or a closing bracket is missing before this";
  return std::nullopt;
}

}  // namespace skirmish
