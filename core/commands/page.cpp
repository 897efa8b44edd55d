#include "core/commands/page.hpp"

#include "core/base/files.hpp"
#include "core/report/page.hpp"
#include "core/runs/process.hpp"

namespace skirmish::commands {

std::string PageOption::file(const std::string& command) const {
  std::string name = out.value_or(command + ".html");
  require_replaceable(name, report::page_pattern, "page", "--out");
  return name;
}

bool PageOption::hand_over(const std::string& page, const Context& context) const {
  try {
    if (open) open_on_desktop(page);
    return open;
  } catch (const IoError& error) {
    context.warn({{{}, "not-opened", error.what()}});
    return false;
  }
}

}  // namespace skirmish::commands
