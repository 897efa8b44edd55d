#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "core/games/mu/lint/linters.hpp"

namespace skirmish::lint {
namespace {

class RowLinter {
 public:
  RowLinter(const MuTables& tables, Report& report) : tables_(tables), report_(report) {}

  void count() {
    std::size_t rules = 0;
    std::size_t members = 0;
    for (const auto& [id, rows] : tables_.automata) rules += rows.size();
    for (const auto& [id, rows] : tables_.groups) members += rows.size();
    report_.count("automata", tables_.automata.size());
    report_.count("rules", rules);
    report_.count("elements", tables_.rows("element").size());
    report_.count("units", tables_.rows("unit").size());
    report_.count("groups", tables_.groups.size());
    report_.count("members", members);
    report_.count("monsters", tables_.rows("monster").size());
  }

  void check_rules() {
    for (const auto& [id, rules] : tables_.automata) lint_mu_rules(rules, report_);
    for (const Row& row : tables_.schedule) {
      refer(row, "the schedule rule", "unit", {"Unit"});
      refer(row, "the schedule rule", "monster", {"Monster"});
      if (row["Condition"] != 1) {
        report_.add(
            Severity::warning, row.where(), "never-fires",
            fmt::format("condition {} never holds; only 1, the calendar, does", row["Condition"]));
      }
    }
  }

  void check_units() {
    for (const auto& [id, row] : tables_.rows("unit")) {
      const std::string name = fmt::format("unit {}", id);
      refer(row, name, "automata", {"Automata"});
      refer(row, name, "element",
            {automata::element_columns.begin(), automata::element_columns.end()});
    }
    for (const auto& [id, row] : tables_.rows("element")) {
      if (!automata::is_known_element(row["Type"])) {
        report_.add(
            Severity::note, row.where(), "unknown-type",
            fmt::format("element type {} has no known effect, and does nothing here", row["Type"]));
      }
      if (row["Type"] != static_cast<int>(automata::ElementType::change_ai)) continue;
      refer(row, fmt::format("element {}", id), "group", {"TargetType"});
      if (row["X"] < 0 || row["X"] > 3) {
        report_.add(
            Severity::error, row.where(), "out-of-range",
            fmt::format("the X of an AI change is {}; use 0 for StartAI or 1 to 3 for AI1 to AI3",
                        row["X"]));
      }
    }
  }

  void check_groups() {
    for (const auto& [id, members] : tables_.groups) {
      for (const auto& [guid, row] : members) {
        const std::string name = fmt::format("member {} of group {}", guid, id);
        refer(row, name, "unit", {automata::ai_columns.begin(), automata::ai_columns.end()});
        refer(row, name, "monster", {"Monster"});
      }
      if (const auto& [guid, row] = *members.rbegin(); guid >= std::ssize(members)) {
        report_.add(Severity::note, row.where(), "guid-gap",
                    fmt::format("group {} skips a Guid, which Webzen's servers don't expect; "
                                "number its members from 0",
                                id));
      }
    }
  }

  void check_skills() {
    std::vector<std::string> units;
    for (int i = 1; i <= 10; ++i) units.push_back(fmt::format("Unit{}", i));
    for (const auto& [id, row] : tables_.rows("skill"))
      refer(row, fmt::format("the skill list of monster {}", id), "skill_unit", units,
            Severity::warning);
    for (const auto& [id, row] : tables_.rows("skill_unit"))
      refer(row, fmt::format("skill unit {}", id), "skill_element",
            words("Slot1 Slot2 Slot3 Slot4 Slot5"), Severity::warning);
  }

 private:
  [[nodiscard]] bool exists(const std::string& table, int id) const {
    if (table == "automata") return tables_.automata.contains(id);
    if (table == "group") return tables_.groups.contains(id);
    return (table == "unit" && id == 0) || tables_.find(table, id) != nullptr;
  }

  /// A table that is missing altogether is told of once.
  void refer(const Row& row, const std::string& name, const std::string& table,
             const std::vector<std::string>& columns, Severity severity = Severity::error) {
    std::vector<std::string> missing;
    for (const std::string& column : columns) {
      const std::string id = std::to_string(row[column]);
      if (row[column] >= 0 && !exists(table, row[column]) && std::ranges::count(missing, id) == 0)
        missing.push_back(id);
    }
    std::string noun = table == "automata" ? "automaton" : table;
    std::ranges::replace(noun, '_', ' ');
    if (missing.empty()) return;
    if (tables_.has(table)) {
      report_.add(
          severity, row.where(), "dangling-id",
          fmt::format("{} names {}{} {}, which no row defines; add the row, or write -1 for none",
                      name, noun, missing.size() > 1 ? "s" : "", join(missing, ", ")));
    } else if (tables_.whole && missing_tables_.insert(table).second) {
      report_.add(severity, row.where(), "missing-table",
                  fmt::format("{} names {} {}, but no file holds that table, so every such id "
                              "dangles; add the file, or name the stock folder with --base",
                              name, noun, missing[0]));
    }
  }

  const MuTables& tables_;
  Report& report_;
  std::set<std::string> missing_tables_;
};

}  // namespace

void lint_mu_rules(std::span<const MuRule> rules, Report& report) {
  std::map<int, std::size_t> first_shadowed;  // For each state, the finding that tells of them all.
  for (const MuRule& rule : rules) {
    if (const std::optional<Finding> excess = rule.excess()) report.findings.push_back(*excess);
    if (!rule.death) continue;
    if (rule.death->code == "shadowed" &&
        !first_shadowed.try_emplace(rule.state, report.findings.size()).second) {
      std::string& message = report.findings[first_shadowed[rule.state]].message;
      message.insert(message.find(';'),
                     fmt::format(", and line {} is shadowed too", rule.row.where().line));
    } else {
      report.findings.push_back(*rule.death);
    }
  }
}

void lint_mu_rows(const MuTables& tables, Report& report) {
  RowLinter linter(tables, report);
  linter.count();
  linter.check_rules();
  linter.check_units();
  linter.check_groups();
  linter.check_skills();
}

}  // namespace skirmish::lint
