#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/record.hpp"
#include "core/games/d2/folder.hpp"
#include "core/games/d2/sheet.hpp"
#include "core/models/pet/tables/dead_ends.hpp"
#include "core/models/pet/tables/skills.hpp"

namespace skirmish::d2 {
namespace {

using lint::Report;

/// It reads rows as the pet model does, so that it gives the model's own warnings too.
class Linter {
 public:
  Linter(const Value& tables, Report& report)
      : tables_(tables),
        report_(report),
        setup_(scenario_, tables, registry_, report.findings),
        section_(Input(tables, "d2"), ""),
        rows_(setup_, section_) {}

  void run(bool all) {
    std::size_t pets = 0;
    for (const Value& cells : rows_of(tables_, "monstats")) {
      const bool is_pet = pet::has_generic_ai(pet::Row(cells));
      pets += is_pet ? 1 : 0;
      if (is_pet || all) check_monster(cells.key());
    }
    for (const Value& cells : rows_of(tables_, "skills")) {
      if (all || summons_a_pet(pet::Row(cells))) check_skill(cells.key());
      // It may have been meant for a pet.
      if (!all && pets > 0) follow(pet::Row(cells), "summon", "monstats");
    }
    for (const std::string& name : pets_) check_arms(find("monstats", name));
    check_other_rows(all);
    report_.count("monsters", records_of("monstats"));
    report_.count("skills", records_of("skills"));
    report_.count("states", records_of("states"));
    report_.count("pets", pets);
  }

 private:
  /// A cell that no fight could read is an error in any row. The lesser faults take `all`.
  void check_other_rows(bool all) {
    const std::size_t known = report_.findings.size();
    for (const Layout& layout : layouts()) {
      for (const Value& cells : rows_of(tables_, layout.name)) {
        const pet::Row row = find(layout.name, cells.key());
        if (!all || !row || layout.name == "skills") continue;
        for (const Value& cell : cells.children()) {
          if (cell.is(Value::Kind::text) && row.cell(cell.key()) != nullptr &&
              !cell.key().starts_with(unknown_prefix) &&
              layout.columns.at(lowercase(cell.key())).kind == CellKind::formula)
            check_formula(row, cell, false);
        }
      }
    }
    if (all) return;
    report_.findings.erase(
        std::remove_if(report_.findings.begin() + static_cast<std::ptrdiff_t>(known),
                       report_.findings.end(),
                       [](const Finding& finding) { return finding.severity != Severity::error; }),
        report_.findings.end());
  }

  /// With those that repeat a name.
  [[nodiscard]] std::size_t records_of(const std::string& table) const {
    const std::span<const Value> rows = rows_of(tables_, table);
    if (has_numbered_rows(table)) return rows.size();
    const auto repeats = std::ranges::count_if(report_.findings, [&](const Finding& finding) {
      return finding.code == "repeated-id" && !rows.empty() &&
             finding.where.file == rows[0].where().file;
    });
    return rows.size() + static_cast<std::size_t>(repeats);
  }

  [[nodiscard]] bool summons_a_pet(const pet::Row& skill) const {
    return pets_.contains(lowercase(skill.text("summon")));
  }

  /// Blank if there is none, or a cell that should be a number is not.
  pet::Row find(const std::string& table, const std::string& name) {
    try {
      return rows_.find(table, name);
    } catch (const InputError& error) {
      report_.add(error, "bad-value");
      return {};
    }
  }

  /// The name in the cell, if its table has such a row.
  std::optional<std::string> follow(const pet::Row& from, const std::string& column,
                                    const std::string& table) {
    const std::string name = from.text(column);
    if (name.empty()) return std::nullopt;
    if (tables_.find(table) == nullptr) {
      if (seen_.emplace(table, "").second) {
        report_.add(Severity::note, from.where(), "missing-table",
                    fmt::format("there is no {}.txt, so names of its rows are not checked; name "
                                "the stock folder with --base",
                                table));
      }
      return std::nullopt;
    }
    std::vector<std::string> known;
    for (const Value& row : rows_of(tables_, table)) {
      if (lowercase(row.key()) == lowercase(name)) return row.key();
      known.push_back(row.key());
    }
    const std::optional<std::string> meant = closest(name, known);
    report_.add(Severity::error, from.where(column), "dangling-id",
                fmt::format("{} of {} is {}, which is no row of {}; {}", column, quote(from.name()),
                            quote(name), table,
                            meant ? "did you mean " + quote(*meant) + "?"
                                  : "add the row, or empty the cell"));
    return std::nullopt;
  }

  void check_monster(const std::string& name) {
    if (!seen_.emplace("monstats", name).second) return;
    const pet::Row row = find("monstats", name);
    if (!row) return;
    if (const auto body = follow(row, "MonStatsEx", "monstats2")) find("monstats2", *body);
    const bool is_pet = pet::has_generic_ai(row);
    if (is_pet) {
      pets_.insert(lowercase(name));
      check_params(row, pet::params_of(row, rows_));
    }
    for (int i = 1; i <= monster_skills; ++i) {
      const std::optional<std::string> skill = follow(row, fmt::format("Skill{}", i), "skills");
      if (!skill) continue;
      check_skill(*skill);
      if (is_pet) check_aitype(*skill, row);
    }
  }

  /// Whether any skill that it may gather is ever chosen.
  void check_arms(const pet::Row& row) {
    const pet::Params params = pet::params_of(row, rows_);
    std::vector<std::string> names;
    for (int i = 1; i <= monster_skills; ++i) names.push_back(row.text(fmt::format("Skill{}", i)));
    for (const Value& cells : rows_of(tables_, "skills")) {
      const pet::Row skill(cells);
      if (params.gather_type == pet::Params::monstats_skills ||
          lowercase(skill.text("summon")) != lowercase(row.name()))
        continue;
      for (int i = 1; i <= summon_skills; ++i)
        names.push_back(skill.text(fmt::format("sumskill{}", i)));
    }
    std::erase(names, "");
    bool has_attack = false;
    for (const std::string& name : names) {
      const pet::Row skill = find("skills", name);
      if (!skill || !pet::is_never_used(static_cast<pet::AiType>(skill["aitype"]))) return;
      has_attack |= skill.name() == rows_of(tables_, "skills").front().key();
    }
    if (const std::string fault = pet::fight_fault(params, has_attack); !fault.empty())
      report_.add(Severity::warning, row.where(), "cannot-fight", quote(row.name()) + " " + fault);
  }

  void check_taught(const pet::Row& summoning, int number, const std::string& name,
                    const pet::Row& user) {
    if (pet::is_for_synergy(summoning, number) || find("skills", name)["aura"] != 0) return;
    if (user["aip3"] > 0) return check_aitype(name, user);
    for (int i = 1; i <= monster_skills; ++i) {
      if (lowercase(user.text(fmt::format("Skill{}", i))) == lowercase(name)) return;
    }
    if (find("skills", name)["passive"] != 0) return;
    report_.add(
        Severity::warning, summoning.where(fmt::format("sumskill{}", number)), "not-gathered",
        fmt::format(
            "{} never gathers {}, as {}; set aip3 to 1, or name the skill in the monster's row",
            quote(user.name()), quote(name), pet::only_monstats_skills));
  }

  void check_params(const pet::Row& row, const pet::Params& params) {
    for (const std::string& fault : pet::leash_faults(params))
      report_.add(Severity::warning, row.where(), "dead-end", quote(row.name()) + " " + fault);
    if (const auto type = static_cast<pet::AiType>(params.mode_attack_type);
        type != pet::AiType::none && !pet::suits_mode_attack(type)) {
      report_.add(Severity::warning, row.where(), "mode-attack",
                  fmt::format("{} never uses its mode attack, as aip4(N) is {} ({}), which a mode "
                              "attack can't be; use 4 for melee, 5 for ranged or 0 for none",
                              quote(row.name()), params.mode_attack_type, word_for(type)));
    }
    for (const auto& [kind, column, least, most] :
         {std::tuple("melee", "aip5", params.melee_min, params.melee_max),
          std::tuple("ranged", "aip6", params.ranged_min, params.ranged_max)}) {
      if (least <= most) continue;
      report_.add(
          Severity::warning, row.where(), "sweet-spot",
          fmt::format(
              "the {0} sweet spot of {1} is empty, as {2} is {3} and {2}(N) only {4}; swap them",
              kind, quote(row.name()), column, least, most));
    }
  }

  void check_aitype(const std::string& name, const pet::Row& user) {
    const pet::Row skill = find("skills", name);
    const int type = skill["aitype"];
    // The first skill is the last resort of a roll, and needs none.
    if (!skill || skill["passive"] != 0 || name == rows_of(tables_, "skills").front().key() ||
        (type > 0 && type < std::ssize(choices(pet::AiType{}))))
      return;
    report_.add(Severity::warning, skill.where(), "no-aitype",
                fmt::format("{} never uses {}, whose aitype is {}; set one from 1 to 13, such as 4 "
                            "for melee or 5 for ranged",
                            quote(user.name()), quote(name), type));
  }

  void check_skill(const std::string& name) {
    if (!seen_.emplace("skills", name).second) return;
    const pet::Row row = find("skills", name);
    if (!row) return;
    for (const char* column : {"aurastate", "auratargetstate"}) follow(row, column, "states");
    follow(row, "pettype", "pettype");
    const std::optional<std::string> summoned = follow(row, "summon", "monstats");
    if (summoned) check_monster(*summoned);
    for (int i = 1; i <= summon_skills; ++i) {
      const std::optional<std::string> taught = follow(row, fmt::format("sumskill{}", i), "skills");
      if (!taught) continue;
      check_skill(*taught);
      if (summoned && summons_a_pet(row))
        check_taught(row, i, *taught, find("monstats", *summoned));
    }
    const Layout& layout = *std::ranges::find(layouts(), "skills", &Layout::name);
    for (const auto& [lower, column] : layout.columns) {
      const Value* cell = row.cell(column.name);
      if (column.kind == CellKind::formula && cell != nullptr && cell->is(Value::Kind::text))
        check_formula(row, *cell, true);
    }
  }

  void check_formula(const pet::Row& row, const Value& cell, bool is_of_a_skill) {
    try {
      (void)Calc(cell.as_text()).evaluate([&](const Reference& reference) {
        if (reference.function.starts_with("sk") && !reference.by_number &&
            !rows_.find("skills", reference.subject))
          throw CalcError("skills has no row " + quote(reference.subject));
        return 0;
      });
      if (is_of_a_skill) (void)pet::LearnedSkill(rows_, row, {1, 1}, {}).calc(cell.key());
    } catch (const CalcError& error) {
      report_.add(Severity::error, cell.where(), "formula",
                  fmt::format("{} of {} is broken: {}; correct {}", cell.key(), quote(row.name()),
                              error.what(), quote(cell.as_text())));
    } catch (const InputError& error) {
      report_.add(error, "bad-value");
    }
  }

  const Value& tables_;
  Report& report_;
  Scenario scenario_;
  Registry registry_;
  Setup setup_;
  TableReader section_;
  pet::Rows rows_;
  std::set<std::pair<std::string, std::string>> seen_;
  std::set<std::string> pets_;
};

}  // namespace

void lint_tables(const Value& tables, bool all, Report& report) { Linter(tables, report).run(all); }

void lint_folder(const std::filesystem::path& folder, const lint::Options& options,
                 Report& report) {
  for (const std::filesystem::path& file : files_at(folder, {})) {
    if (is_table_file(file)) report.tables_read.insert(file.lexically_normal());
  }
  try {
    Value tables = Value::table();
    for (const std::filesystem::path& base : options.bases)
      import_folder(base, {}, tables, report.findings, options.encoding);
    import_folder(folder, {}, tables, report.findings, options.encoding);
    lint_tables(tables, options.all, report);
  } catch (const InputError& error) {
    report.add(error, "unreadable");
  }
}

}  // namespace skirmish::d2
