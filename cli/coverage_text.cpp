#include "cli/result_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.hpp"

namespace skirmish::cli {
namespace {

/// What became of a skill when it was not chosen, the commonest first.
std::string why_not_chosen(const Value& skill) {
  if (const Value* gathered = skill.find("gathered");
      gathered != nullptr && !gathered->as_boolean())
    return "not gathered: " + skill.find("note")->as_text();
  std::vector<std::pair<std::int64_t, std::string>> causes;
  for (const auto& [key, words] : {std::pair("beaten_by", "beaten by"),
                                   {"failed_for", "failed:"},
                                   {"skipped_for", "skipped:"}}) {
    for (const Value& count : skill.find(key)->children())
      causes.emplace_back(-count.as_integer(),
                          fmt::format("{} {} ({})", words, count.key(), count.as_integer()));
  }
  std::ranges::sort(causes);
  std::vector<std::string> parts(causes.size());
  std::ranges::transform(causes, parts.begin(), &std::pair<std::int64_t, std::string>::second);
  return join(parts, "; ");
}

void print_skill_use(const Console& console, const Value& skills) {
  std::vector<std::vector<std::string>> rows;
  const auto flush = [&] {
    if (!rows.empty()) console.table(rows, "lrrrrrl");
  };
  for (const Value& skill : skills.children()) {
    const std::string title =
        fmt::format("{}: {}", skill.find("scenario")->as_text(), skill.find("type")->as_text());
    if (rows.empty() || rows[0][0] != title) {
      flush();
      rows = {{title, "rated", "chosen", "beaten", "failed", "skipped", "why not"}};
    }
    std::vector<std::string>& row = rows.emplace_back(1, "  " + skill.find("skill")->as_text());
    for (const char* key : {"rated", "chosen", "beaten", "failed", "skipped"})
      row.push_back(std::to_string(skill.find(key)->as_integer()));
    row.push_back(why_not_chosen(skill));
  }
  flush();
}

}  // namespace

void print_coverage(const Console& console, const Coverage& coverage, const Value& skills) {
  print_skill_use(console, skills);
  for (const Probe& probe : coverage.never_fired) {
    console.out << probe.where.at(probe.where.line)
                       .says(fmt::format("the {} {} never fired\n", word_for(probe.kind),
                                         quote(probe.name)));
  }
  console.out << fmt::format("{} of {} rules, skills and reasons fired.\n",
                             coverage.total - coverage.never_fired.size(), coverage.total);
}

}  // namespace skirmish::cli
