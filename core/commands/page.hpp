#pragma once

#include "core/commands/replay_source.hpp"
#include "core/report/findings.hpp"

namespace skirmish::commands {

/// The options `--out` and `--open` of a command that writes a page.
struct PageOption {
  std::optional<std::string> out;
  bool open = false;
};

struct ViewRequest {
  std::vector<std::string> inputs;
  std::optional<std::string> ticks;
  PageOption page;
  RunOption run;
};

struct ReportRequest {
  std::vector<std::string> inputs;
  PageOption page;
  std::optional<std::int64_t> sample;
  std::optional<std::int64_t> jobs;
  FolderOption folders;
};

struct WrittenPage {
  std::string file;
  bool is_opened = false;

  [[nodiscard]] Value to_value() const { return record({{"file", Value::text(file)}}); }
};

struct ReportResult {
  WrittenPage page;
  std::vector<report::Finding> findings;
  Value scope;  ///< What `report::Scope` gives, if there is a result folder.

  [[nodiscard]] Value to_value() const;
};

[[nodiscard]] WrittenPage view(const ViewRequest& request, const Context& context);
[[nodiscard]] ReportResult report(const ReportRequest& request, const Context& context);

}  // namespace skirmish::commands
