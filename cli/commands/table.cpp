#include "core/commands/table.hpp"
#include "cli/arguments.hpp"

namespace skirmish::cli {
namespace {

void print_table(const Console& console, const commands::TableResult& result) {
  if (!result.file) return result.write_csv(console.out);
  console.out << "Wrote " << *result.file << ". It has a row for each run.\n";
}

}  // namespace

Command table_command() {
  const auto request = std::make_shared<commands::TableRequest>();
  return {Topic::judging,
          "table",
          "Print a batch as CSV, with a row for each run and a column for each key and metric",
          {"skirmish table out/sweep --metrics 'heroes.*' --out sweep.csv"},
          {{"folder", "DIR", "A result folder", &request->folder},
           {"--out", "FILE", "Write it there instead", &request->out},
           metrics_argument(request->metrics),
           folder_argument(request->scrutiny)},
          performing(request, commands::table, print_table)};
}

}  // namespace skirmish::cli
