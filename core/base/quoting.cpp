
#include "core/base/text.hpp"

namespace skirmish {
namespace {

bool has_only(const std::string& text, const std::string& marks) {
  return !text.empty() && lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789" +
                                                            marks) == std::string::npos;
}

}  // namespace

std::string quote_for_sh(const std::string& text) {
  if (has_only(text, "_-+=.,/:%")) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

// PowerShell splits a word at a comma, and at a dot if it begins with a dash. It takes curly quotes
// for straight ones.
std::string quote_for_powershell(const std::string& text) {
  if (has_only(text, "_-+=./:%\\") && !text.starts_with('-')) return text;
  std::string quoted;
  for (const char c : text) {
    quoted += c;
    for (const char* mark : {"'", "\u2018", "\u2019", "\u201a", "\u201b"}) {
      if (quoted.ends_with(mark)) quoted += mark;
    }
  }
  return "'" + quoted + "'";
}

// Between quotes cmd still expands %NAME%, so a percent sign goes outside them.
std::string quote_for_cmd(const std::string& text) {
  if (has_only(text, "_-.:\\")) return text;
  std::string quoted = "\"";
  const auto close = [&] {  // Backslashes before a quote are halved.
    quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\') += '"';
  };
  for (const char c : text) {
    if (c == '%') close();
    quoted += c == '%' ? "^%\"" : std::string(1, c);
  }
  close();
  return quoted;
}

}  // namespace skirmish
