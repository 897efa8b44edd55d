#pragma once

#include "core/commands/page.hpp"
#include "core/report/findings.hpp"

namespace skirmish::commands {

struct ReportRequest {
  std::vector<std::string> inputs;
  PageOption page;
  std::optional<std::int64_t> sample;
  std::optional<std::int64_t> jobs;
  FolderOption folders;
};

struct ReportResult {
  WrittenPage page;
  std::vector<report::Finding> findings;

  [[nodiscard]] Value to_value() const;
};

[[nodiscard]] ReportResult report(const ReportRequest& request, const Context& context);

}  // namespace skirmish::commands
