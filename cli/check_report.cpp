#include "cli/check_report.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/diff_report.hpp"
#include "cli/diff_text.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

std::string word_for(Verdict verdict) {
  return std::string(choices(verdict)[static_cast<std::size_t>(verdict)]);
}

std::ptrdiff_t count_faults(const CheckReport& report) {
  return std::ssize(report.scenarios) -
         std::ranges::count(report.scenarios, Verdict::same, &ScenarioCheck::verdict);
}

std::string headline(const CheckReport& report) {
  std::int64_t runs = 0;
  for (const ScenarioCheck& one : report.scenarios) runs += one.runs;
  if (count_faults(report) == 0)
    return fmt::format("All {} scenarios match their goldens ({} runs)", report.scenarios.size(),
                       runs);
  return fmt::format("{} of {} scenarios {}", count_faults(report), report.scenarios.size(),
                     report.updated ? "had their goldens updated" : "do not match their goldens");
}

std::string diff_words(const ScenarioCheck& one) {
  if (!one.explanation) return "";
  std::ostringstream text;
  print_diff({text, text}, one.explanation->before, one.explanation->after, one.explanation->diff);
  return text.str();
}

/// Safe in a table's cell, where Markdown would give these marks a meaning.
std::string markdown_text(const std::string& text) {
  std::string safe;
  for (const char c : xml_escape(text)) {
    safe += std::string_view("|*_`[]\\~\n").find(c) == std::string_view::npos
                ? std::string(1, c)
                : fmt::format("&#{};", static_cast<int>(c));
  }
  return safe;
}

}  // namespace

void print_check(const Console& console, const CheckReport& report) {
  console.out << console.paint(headline(report), report.passed() ? Tone::good : Tone::bad) << '\n';
  std::vector<std::vector<std::string>> rows{{"scenario", "verdict", "why"}};
  for (const ScenarioCheck& one : report.scenarios) {
    if (one.verdict != Verdict::same)
      rows.push_back({one.scenario, word_for(one.verdict), one.summary});
  }
  if (rows.size() > 1) console.table(rows, "lll");
  const auto first = std::ranges::find_if(
      report.scenarios, [](const ScenarioCheck& one) { return one.explanation.has_value(); });
  if (first != report.scenarios.end() && !report.updated) {
    console.out << '\n';
    print_diff(console, first->explanation->before, first->explanation->after,
               first->explanation->diff);
  }
  if (report.passed()) return;
  const bool any_failed =
      std::ranges::count(report.scenarios, Verdict::failed, &ScenarioCheck::verdict) > 0;
  console.out << (any_failed ? "\n--update changes no golden while an expectation fails.\n"
                             : "\nIf this is meant, --update accepts it.\n");
}

Value check_value(const CheckReport& report) {
  Value table = Value::table();
  table.set("passed", Value::boolean(report.passed()));
  table.set("updated", Value::boolean(report.updated));
  Value& list = table.set("scenarios", Value::array());
  for (const ScenarioCheck& one : report.scenarios) {
    Value& entry = list.append(Value::table());
    entry.set("scenario", Value::text(one.scenario));
    entry.set("verdict", Value::text(word_for(one.verdict)));
    entry.set("message", Value::text(one.summary));
    entry.set("runs", Value::integer(one.runs));
    entry.set("diff", one.explanation ? diff_value(one.explanation->diff) : Value());
    Value& seeds = entry.set("changed_seeds", Value::array());
    for (const std::uint64_t seed : one.changed_seeds)
      seeds.append(Value::integer(static_cast<std::int64_t>(seed)));
  }
  return table;
}

std::string check_junit(const CheckReport& report) {
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="0")", report.scenarios.size(),
                  report.updated ? 0 : count_faults(report));
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"skirmish "
      "check\" {0}>\n",
      counts);
  for (const ScenarioCheck& one : report.scenarios) {
    xml += fmt::format(R"(    <testcase classname="skirmish" name="{}")", xml_escape(one.scenario));
    if (one.verdict == Verdict::same || report.updated) {
      xml += "/>\n";
      continue;
    }
    xml +=
        fmt::format(">\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n    </testcase>\n",
                    word_for(one.verdict), xml_escape(one.summary), xml_escape(diff_words(one)));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

std::string check_markdown(const CheckReport& report) {
  std::string text = "### Skirmish: " + headline(report) + "\n";
  if (count_faults(report) > 0) text += "\n| Scenario | Verdict | Why |\n|---|---|---|\n";
  std::string details;
  for (const ScenarioCheck& one : report.scenarios) {
    if (one.verdict == Verdict::same) continue;
    text += fmt::format("| {} | {} | {} |\n", markdown_text(one.scenario), word_for(one.verdict),
                        markdown_text(one.summary));
    if (one.explanation)
      details += fmt::format("\n<details><summary>{}</summary>\n\n<pre>\n{}</pre>\n\n</details>\n",
                             xml_escape(one.scenario), xml_escape(diff_words(one)));
  }
  return text + details;
}

}  // namespace skirmish::cli
