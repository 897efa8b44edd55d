#include "core/games/lint_report.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/record.hpp"

namespace skirmish::lint {

std::string_view name_of(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "note";
}

std::vector<std::string> Options::overrides() const {
  return encoding.empty() ? std::vector<std::string>() : std::vector{"encoding=" + quote(encoding)};
}

void Report::count(const std::string& name, std::size_t amount) {
  auto entry = std::ranges::find_if(counts, [&](const auto& known) { return known.first == name; });
  if (entry == counts.end()) entry = counts.emplace(entry, name, 0);
  entry->second += static_cast<std::int64_t>(amount);
}

void Report::add(Severity severity, const Location& where, std::string code, std::string message) {
  findings.push_back({where, std::move(code), std::move(message), severity});
}

void Report::add(const InputError& error, std::string code) {
  add(Severity::error, error.where, std::move(code), error.cause);
}

std::int64_t Report::total(Severity severity) const {
  return std::ranges::count(findings, severity, &Finding::severity);
}

Value Report::to_value() const {
  Value numbers = Value::table();
  for (const auto& [name, amount] : counts) numbers.set(name, Value::integer(amount));
  const auto entry = [](const Finding& finding) {
    return record({{"severity", Value::text(std::string(name_of(finding.severity)))},
                   {"code", Value::text(finding.code)},
                   {"file", Value::text(finding.where.at(0).text())},
                   {"line", Value::integer(finding.where.line)},
                   {"message", Value::text(finding.message)}});
  };
  return record({{"counts", numbers}, {"findings", list_of(findings, entry)}});
}

}  // namespace skirmish::lint
