#include "core/commands/table.hpp"

#include "core/runs/folders/wide_table.hpp"

namespace skirmish::commands {

TableResult table(const TableRequest& request, const Context& context) {
  if (context.wants_json && !request.out)
    throw InputError("the table is CSV, so --json needs --out FILE");
  const auto batch =
      std::make_shared<StoredBatch>(request.scrutiny.open(request.folder.value_or(""), context));
  const std::vector<std::string> patterns = patterns_in(request.metrics);
  require_fitting_metrics(batch->infos(), patterns);
  TableResult result{request.out,
                     [=](std::ostream& out) { write_wide_table(*batch, patterns, out); }};
  if (!request.out) return result;
  require_replaceable(*request.out, WideTable::pattern, "table", "--out");
  OutputFile file(*request.out);
  result.write_csv(file.stream());
  file.commit();
  return result;
}

}  // namespace skirmish::commands
