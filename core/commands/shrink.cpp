#include "core/commands/shrink.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/document/toml.hpp"

namespace skirmish::commands {

Value ShrinkResult::to_value() const {
  Value table =
      record({{"found", Value::boolean(shrunk.has_value())}, {"runs", Value::integer(runs)}});
  if (!shrunk) return table;
  table.set("file", Value::text(file));
  table.set("seed", Value::integer(static_cast<std::int64_t>(shrunk->seed)));
  table.set("symptom", Value::text(shrunk->symptom));
  for (const auto& [key, size] : {std::pair("before", shrunk->before), {"after", shrunk->after}})
    table.set(key, record({{"units", Value::integer(size.units)},
                           {"orders", Value::integer(size.orders)},
                           {"ticks", Value::integer(size.ticks)}}));
  return table;
}

ShrinkResult shrink(const ShrinkRequest& request, const Context& context) {
  const std::string mark = "# Shrunk from ";
  const std::string out = request.out.value_or("");
  if (out.empty()) throw InputError("shrink needs --out FILE");
  if (request.failing && request.against) throw InputError("give --failing or --against, not both");
  require_replaceable(out, mark + "*", "shrunk scenario", "--out");
  SearchOptions search = request.common;
  design::ShrinkOptions options{{}, request.against.value_or(""), seeds_in(request.seeds)};
  (request.failing || request.against ? search.overrides : options.changes) = request.changes;
  ShrinkResult result{out};
  result.runs = search.evaluate(context, [&](const Value& document, Evaluator& evaluator) {
    result.shrunk = design::shrink(document, options, evaluator);
  });
  if (!result.shrunk) {
    result.remarks = fmt::format(
        "There is nothing to shrink: {} in any of the {} seeds. --seeds tries others.\n",
        options.changes.empty() && options.against.empty() ? "no expectation fails"
                                                           : "behaviour is not different",
        result.runs);
    return result;
  }
  const std::string name = std::filesystem::path(search.scenario.value_or("")).filename().string();
  std::string comment = fmt::format("{}{}: {}", mark, name, result.shrunk->symptom);
  std::ranges::replace_if(
      comment, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  write_whole_file(out, comment + "\n" + print_toml(result.shrunk->document));
  return result;
}

}  // namespace skirmish::commands
