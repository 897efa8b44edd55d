#include "core/commands/line_diff.hpp"

#include <fmt/core.h>
#include <cstdint>
#include <dtl/dtl.hpp>

#include "core/base/text.hpp"

namespace skirmish::commands {

std::vector<std::string> changed_lines(
    std::string before, std::string after,
    const std::function<void(std::string&, std::string&)>& shorten) {
  std::erase(before, '\r');
  std::erase(after, '\r');
  dtl::Diff<std::string_view> diff(split(before, '\n'), split(after, '\n'));
  diff.compose();
  std::vector<std::string> lines;
  std::vector<std::pair<long long, std::string>> gone;
  std::vector<std::pair<long long, std::string>> come;
  const auto show = [&](char sign, const auto& line) {
    lines.push_back(fmt::format("{}{}  {}", sign, line.first, line.second));
  };
  const auto end_hunk = [&] {
    const bool are_twins = gone.size() == come.size();
    for (std::size_t i = 0; i < gone.size(); ++i) {
      if (are_twins && shorten) shorten(gone[i].second, come[i].second);
      show('-', gone[i]);
      if (are_twins) show('+', come[i]);
    }
    for (std::size_t i = 0; !are_twins && i < come.size(); ++i) show('+', come[i]);
    gone = come = {};
  };
  for (const auto& [line, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) gone.emplace_back(edit.beforeIdx, line);
    if (edit.type == dtl::SES_ADD) come.emplace_back(edit.afterIdx, line);
    if (edit.type == dtl::SES_COMMON) end_hunk();
  }
  end_hunk();
  return lines;
}

}  // namespace skirmish::commands
