#include "cli/result_text.hpp"

#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish::cli {

std::string value_words(const Value& value) {
  if (value.is(Value::Kind::none)) return "none";
  if (value.is(Value::Kind::text)) return value.as_text();
  std::vector<std::string> parts;
  for (const Value& child : value.children()) {
    if (value.is_map()) {
      parts.push_back(child.key() + " " + value_words(child));
    } else if (value.is(Value::Kind::table) && child.is(Value::Kind::boolean)) {
      if (!child.as_boolean()) parts.push_back("(not " + child.key() + ")");
    } else if (!(child.is(Value::Kind::table) && !child.is_map() &&
                 child.children()[0].is(Value::Kind::none))) {  // A free slot.
      parts.push_back(value_words(child));
    }
  }
  if (value.is_map()) return "{" + join(first_few(parts, 4), ", ") + "}";
  if (value.is(Value::Kind::table)) return join(parts, " ");
  return value.is(Value::Kind::array) ? "[" + join(first_few(parts, 4), ", ") + "]"
                                      : print_inline(value);
}

std::vector<std::string> mind_words(const replay::Account& account) {
  std::vector<std::string> parts;
  if (!account.heading.is(Value::Kind::none)) {
    const Value& goal = account.heading.children().front();
    parts.push_back((goal.key() == "follow" ? "walking after " : "walking to ") +
                    value_words(goal));
  }
  for (const Value& note : account.notes.children())
    parts.push_back(note.key() + " " + value_words(note));
  return parts;
}

std::string event_words(const Value& event) {
  if (event.is(Value::Kind::none)) return "none";
  std::string text = value_words(*event.find("unit")) + " " + value_words(*event.find("event"));
  if (const Value* target = event.find("target")) text += " " + value_words(*target);
  std::vector<std::string> details;
  for (const char* key : {"detail", "value"}) {
    if (const Value* detail = event.find(key)) details.push_back(value_words(*detail));
  }
  return details.empty() ? text : text + " (" + join(details, ", ") + ")";
}

std::string input_words(const Value& input) {
  return "tick " + value_words(*input.find("tick")) + "  " +
         print_json(*input.find("input"), JsonStyle::one_line);
}

}  // namespace skirmish::cli
