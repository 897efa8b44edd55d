#include "cli/batch_text.hpp"
#include "core/base/files.hpp"
#include "core/runs/folders/wide_table.hpp"

namespace skirmish::cli {
namespace {

struct TableOptions {
  std::optional<std::string> folder;
  std::optional<std::string> out;
  MetricsOption metrics;
  FolderOption scrutiny;
};

ExitCode write_table(const Context& context, const TableOptions& options) {
  if (context.json && !options.out)
    throw InputError("the table is CSV, so --json needs --out FILE");
  StoredBatch batch = options.scrutiny.open(options.folder.value_or(""), context.for_command());
  require_fitting_metrics(batch.infos(), options.metrics.patterns());
  std::optional<OutputFile> file;
  if (options.out) require_replaceable(*options.out, WideTable::pattern, "table", "--out");
  write_wide_table(batch, options.metrics.patterns(),
                   options.out ? file.emplace(*options.out).stream() : context.console.out);
  if (!file) return fine;
  file->commit();
  context.print_written(options.out.value_or(""), "It has a row for each run.");
  return fine;
}

}  // namespace

Command table_command() {
  const auto options = std::make_shared<TableOptions>();
  return {Topic::judging,
          "table",
          "Print a batch as CSV, with a row for each run and a column for each key and metric",
          {"skirmish table out/sweep --metrics 'heroes.*' --out sweep.csv"},
          {{"folder", "DIR", "A result folder", &options->folder},
           {"--out", "FILE", "Write it there instead", &options->out},
           options->metrics.argument(),
           folder_argument(options->scrutiny)},
          [options](const Context& context) { return write_table(context, *options); }};
}

}  // namespace skirmish::cli
