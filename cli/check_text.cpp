#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "cli/result_text.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

std::ptrdiff_t count_faults(const CheckReport& report) {
  return std::ssize(report.scenarios) -
         std::ranges::count(report.scenarios, Verdict::same, &ScenarioCheck::verdict);
}

std::string headline(const CheckReport& report) {
  if (report.is_of_replays) {
    return fmt::format("Replays that play the same again: {} of {}",
                       std::ssize(report.scenarios) - count_faults(report),
                       report.scenarios.size());
  }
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

std::string figure_words(const Figure& of, double value) {
  return of.metric.starts_with(wins_prefix) ? figure(100 * value) + "%" : figure(value);
}

/// A heading row, and one for each figure.
TextRows figure_rows(const ScenarioCheck& one) {
  TextRows rows{
      {fmt::format("{}, over {} seeds", one.scenario, one.compared_seeds), "before", "after"}};
  for (const Figure& of : one.figures)
    rows.push_back({of.metric, figure_words(of, of.before), figure_words(of, of.after)});
  return rows;
}

void print_change(const Console& console, const ScenarioCheck& one) {
  if (!one.blame) return;
  console.table(figure_rows(one), "lrr");
  console.out << one.blame->words << '\n';
}

/// XML 1.0 has no way to write these characters, and pugixml would pass them on.
std::string xml_text(const std::string& any) {
  std::string text = to_utf8(any);
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n'; }, ' ');
  for (const char* no_character : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = text.find(no_character, at)) != std::string::npos;)
      text.replace(at, 3, "\uFFFD");
  }
  return text;
}

class Junit {
 public:
  Junit(const std::string& command, std::size_t tests, std::ptrdiff_t failures, int errors) {
    pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    suite_ = document_.append_child("testsuites").append_child("testsuite");
    suite_.append_attribute("name") = ("skirmish " + command).c_str();
    for (pugi::xml_node node : {suite_.parent(), suite_}) {
      node.append_attribute("tests") = tests;
      node.append_attribute("failures") = failures;
      node.append_attribute("errors") = errors;
    }
  }

  void add_case(const std::string& name) {
    pugi::xml_node node = suite_.append_child("testcase");
    node.append_attribute("classname") = "skirmish";
    node.append_attribute("name") = xml_text(name).c_str();
  }

  /// To the latest case. `kind` is "failure" or "error".
  void add_fault(const char* kind, const std::string& type, const std::string& message,
                 const std::string& details) {
    pugi::xml_node node = suite_.last_child().append_child(kind);
    node.append_attribute("type") = type.c_str();
    node.append_attribute("message") = xml_text(message).c_str();
    node.text() = xml_text(details).c_str();
  }

  [[nodiscard]] std::string text() const {
    // Not through a stream, as pugixml may be built against another standard library.
    struct : pugi::xml_writer {
      void write(const void* data, std::size_t size) override {
        text.append(static_cast<const char*>(data), size);
      }
      std::string text;
    } out;
    document_.save(out, "  ");
    return out.text;
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node suite_;
};

std::string check_junit(const std::string& command, const CheckReport& report) {
  Junit junit(command, report.scenarios.size(), report.updated ? 0 : count_faults(report), 0);
  for (const ScenarioCheck& one : report.scenarios) {
    junit.add_case(one.scenario);
    if (one.verdict == Verdict::same || report.updated) continue;
    std::ostringstream change;
    print_change({change, change}, one);
    junit.add_fault("failure", word_for(one.verdict), one.summary, change.str() + diff_words(one));
  }
  return junit.text();
}

std::string stopped_junit(const std::string& command, const std::string& why) {
  Junit junit(command, 1, 0, 1);
  junit.add_case(command);
  junit.add_fault("error", "stopped", why, "");
  return junit.text();
}

std::string stopped_markdown(const std::string& why) {
  return "### Skirmish: the check stopped, with no verdict\n\n" + markdown_text(why) + "\n";
}

std::string check_markdown(const CheckReport& report) {
  std::string text = "### Skirmish: " + headline(report) + "\n";
  if (count_faults(report) > 0)
    text += fmt::format("\n| {} | Verdict | Why |\n|---|---|---|\n",
                        report.is_of_replays ? "Replay" : "Scenario");
  std::string details;
  for (const ScenarioCheck& one : report.scenarios) {
    if (one.verdict == Verdict::same) continue;
    text += fmt::format("| {} | {} | {} |\n", markdown_text(one.scenario), word_for(one.verdict),
                        markdown_text(one.summary));
    if (const std::optional<Blame> blame = one.blame) {
      const TextRows rows = figure_rows(one);
      details += '\n';
      for (const std::vector<std::string>& row : rows)
        details += fmt::format("| {} | {} | {} |\n{}", markdown_text(row[0]), row[1], row[2],
                               &row == rows.data() ? "|---|--:|--:|\n" : "");
      details += '\n' + blame->words + '\n';
    }
    if (one.explanation)
      details += fmt::format("\n<details><summary>{}</summary>\n\n<pre>\n{}</pre>\n\n</details>\n",
                             xml_escape(one.scenario), xml_escape(diff_words(one)));
  }
  return text + details;
}

}  // namespace

void print_check_report(const Console& console, const CheckReport& report) {
  console.out << console.paint(headline(report), report.passed() ? Tone::good : Tone::bad) << '\n';
  TextRows rows{{report.is_of_replays ? "replay" : "scenario", "verdict", "why"}};
  for (const ScenarioCheck& one : report.scenarios) {
    if (one.verdict != Verdict::same)
      rows.push_back({one.scenario, word_for(one.verdict), one.summary});
  }
  if (rows.size() > 1) console.table(rows, "lll");
  constexpr int most_changes = 3;
  int changes = 0;
  for (const ScenarioCheck& one : report.scenarios) {
    if (one.blame && ++changes <= most_changes) {
      console.out << '\n';
      print_change(console, one);
    }
  }
  if (changes > most_changes)
    console.out << fmt::format("\n--markdown and --json have the figures of the other {} too.\n",
                               changes - most_changes);
  for (const ScenarioCheck& one : report.scenarios) {
    if (!one.explanation || report.updated) continue;
    console.out << '\n';
    print_diff(console, one.explanation->before, one.explanation->after, one.explanation->diff);
    break;
  }
  if (report.passed() || report.is_of_replays) return;
  const bool any_failed =
      std::ranges::count(report.scenarios, Verdict::failed, &ScenarioCheck::verdict) > 0;
  console.out << (any_failed ? "\n--update changes no golden while an expectation fails.\n"
                             : "\nIf this is meant, --update accepts it.\n");
}

std::vector<Argument> with_check_outputs(const std::string& command,
                                         commands::CheckOutputs& outputs,
                                         std::vector<Argument> arguments) {
  outputs.files = {{"--junit", "JUnit report",
                    R"(<?xml*<testsuite name="skirmish *<testcase classname="skirmish" *)",
                    std::bind_front(check_junit, command), std::bind_front(stopped_junit, command)},
                   {"--markdown", "summary", "### Skirmish: *", check_markdown, stopped_markdown}};
  arguments.insert(
      arguments.end(),
      {{"--junit", "FILE", "Write JUnit XML", &outputs.files[0].path},
       {"--markdown", "FILE", "Write a Markdown summary", &outputs.files[1].path},
       {"--out", "DIR", "For each that has changed, leave two replays and a page that plays them",
        &outputs.out}});
  return arguments;
}

}  // namespace skirmish::cli
