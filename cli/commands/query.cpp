#include "core/commands/query/query.hpp"

#include <fmt/core.h>

#include <sstream>

#include "cli/arguments.hpp"
#include "cli/guarded_stream.hpp"
#include "core/base/text.hpp"
#include "core/commands/query/run_reader.hpp"
#include "core/document/csv.hpp"

namespace skirmish::cli {
namespace {

struct QueryArguments {
  commands::QueryRequest request;
  std::optional<std::string> format;
};

std::string query_cell_text(sql::Cell cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return std::to_string(*whole);
  if (const auto* decimal = std::get_if<double>(&cell)) return fmt::format("{}", *decimal);
  auto* text = std::get_if<std::string>(&cell);
  return text != nullptr ? std::move(*text) : "";
}

/// With its control characters spelt out, even those that the console would let through.
std::string on_one_line(const std::string& text) {
  std::ostringstream line;
  GuardedStream guarded(line, false);
  for (const std::string_view part : split(text, '\n')) guarded << part << "\\n";
  std::string spelt = std::move(line).str();
  spelt.resize(spelt.size() - 2);
  for (std::size_t tab = 0; (tab = spelt.find('\t', tab)) != std::string::npos;)
    spelt.replace(tab, 1, "\\t");
  return spelt;
}

void print_query_csv(std::ostream& target, const commands::QueryResult& result) {
  GuardedStream out(target, false);
  std::string line;
  const auto print = [&](auto& cells) {
    line.clear();
    for (auto& cell : cells) line.append(csv_cell(query_cell_text(std::move(cell)))) += ',';
    line.back() = '\n';
    out << (line.size() == 1 ? "\"\"\n" : line);  // Many readers skip an empty line.
  };
  std::vector<sql::Cell> row;
  bool has_row = result.next_row(row);
  print(result.columns);
  for (; has_row && out; has_row = result.next_row(row)) print(row);
}

/// The columns are as wide as their cells, so a long answer comes as one table after another.
void print_query_table(const Console& console, const commands::QueryResult& result,
                       const std::function<void()>& before_printing) {
  constexpr std::size_t rows_of_a_table = 1000;
  std::vector<sql::Cell> row;
  bool has_row = result.next_row(row);
  do {
    TextRows rows(1);
    for (const std::string& name : result.columns) rows[0].push_back(on_one_line(name));
    std::string alignment(result.columns.size(), 'r');
    for (; has_row && rows.size() <= rows_of_a_table; has_row = result.next_row(row)) {
      rows.emplace_back();
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (std::holds_alternative<std::string>(row[i])) alignment[i] = 'l';
        rows.back().push_back(on_one_line(query_cell_text(std::move(row[i]))));
      }
    }
    before_printing();
    console.table(rows, alignment);
    if (has_row) console.out << '\n';
  } while (has_row && console.out);
}

bool wants_query_table(const Context& context, const QueryArguments& given) {
  if (!given.format) return context.console.terminal && !context.json;
  if (context.json) throw InputError("give only one of --format and --json");
  commands::refuse_options({{"--format", !given.request.sql}}, "--out without a query");
  if (*given.format != "csv" && *given.format != "table")
    throw InputError("--format must be csv or table, not " + quote(*given.format));
  return *given.format == "table";
}

void run_query(const Context& context, const QueryArguments& given) {
  const Console& console = context.console;
  const bool as_table = wants_query_table(context, given);
  // The progress bar must not get between rows on the same terminal.
  bool shows_progress = console.progress;
  const auto end_progress = [&] {
    if (std::exchange(shows_progress, false)) console.draw_progress({.is_over = true});
  };
  commands::Context inner = context.for_command();
  if (shows_progress) {
    inner.show_progress = [&](const Progress& now) {
      if (shows_progress) console.draw_progress(now);
    };
  }
  const commands::QueryResult result = commands::query(given.request, inner);
  if (result.file || (console.terminal && !as_table)) end_progress();
  if (context.json) {
    result.write_json(console.out);
  } else if (result.columns.empty()) {
    console.out << "Wrote " << result.file.value_or("")
                << ". It has the tables runs, metrics, units, events and errors.\n";
  } else if (as_table) {
    print_query_table(console, result, end_progress);
  } else {
    print_query_csv(console.out, result);
  }
  end_progress();
  console.warn(result.late_warnings());
}

}  // namespace

Command query_command() {
  const auto given = std::make_shared<QueryArguments>();
  commands::QueryRequest& request = given->request;
  return {Topic::judging,
          "query",
          "Ask SQL of a batch's runs, metrics, units and events",
          {R"(skirmish query out "SELECT winner, count(*) FROM runs GROUP BY winner")",
           R"(skirmish query out "SELECT seed, unit, detail FROM events WHERE event = 'death'")",
           "skirmish query out --out results.db"},
          {{"folder", "DIR", "A result folder", &request.folder},
           {"sql,--sql", "SQL", "One SELECT, in SQLite's dialect", &request.sql},
           {"--format", "csv|table", "The default is a table on a terminal, and else CSV",
            &given->format},
           {"--out", "FILE", "Write all the tables as an SQLite database", &request.out},
           jobs_argument(request.jobs),
           engine_argument(request.engine),
           timeout_argument(request.engine),
           keep_alive_argument(request.engine)},
          [given](const Context& context) {
            try {
              run_query(context, *given);
              return fine;
            } catch (const sql::RunDiffers& difference) {
              context.console.err << difference.what() << '\n';
              return differs;
            }
          }};
}

}  // namespace skirmish::cli
