#include "core/runs/traces/playthrough.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/document/record.hpp"
#include "core/document/toml.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/line.hpp"
#include "core/runs/traces/transcript.hpp"

namespace skirmish::traces {
namespace {

replay::PlayerInput read_input_table(const Input& item) {
  TableReader table(item, "for an input");
  const Tick tick = table["tick"].small({0, most_ticks - 1});
  (void)table["input"].value();
  table.finish();
  return {tick, print_json(item.value(), JsonStyle::one_line)};
}

replay::PlayerInput read_input_line(const Input& item, Line& line) {
  const std::string text = item.text();
  try {
    line.parse(text);
  } catch (const InputError& error) {
    item.fail(error.cause);
  }
  const Line::Item* tick = line.find("tick");
  const datum::Entry entry = tick != nullptr ? line.first_entry(*tick) : datum::Entry{};
  if (entry.kind != datum::Kind::integer || entry.number < 0 || entry.number >= most_ticks ||
      line.find("input") == nullptr || text.find('\n') != std::string::npos)
    item.fail(R"(an input that is text must be one line like {"tick": 5, "input": null})");
  return {static_cast<Tick>(entry.number), text};
}

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
  return lowercase(file.extension().string()) == extension;
}

}  // namespace

std::vector<replay::PlayerInput> read_inputs(const Input& inputs) {
  std::vector<replay::PlayerInput> all;
  Line line;
  for (const Input& item : inputs.items()) {
    replay::PlayerInput one =
        item.is(Value::Kind::text) ? read_input_line(item, line) : read_input_table(item);
    if (!all.empty() && one.tick < all.back().tick)
      item.fail(fmt::format("tick {} comes after tick {}; inputs must be in order of tick",
                            one.tick, all.back().tick));
    all.push_back(std::move(one));
  }
  return all;
}

Value inputs_as_tables(const Value& inputs) {
  return list_of(inputs.children(), [](const Value& item) {
    if (!item.is(Value::Kind::text) ||
        replay::with_non_finite_as_text(item.as_text()) != item.as_text())
      return item;
    Value table = parse_json(item.as_text(), "an input");
    const bool is_exact =
        table.children().size() == 2 && table.find("tick")->is(Value::Kind::integer) &&
        without_nulls(table) == table && parse_toml_value(print_inline(table), {}) == table &&
        print_json(table, JsonStyle::one_line).find("_text\"") == std::string::npos;
    return is_exact ? table : item;
  });
}

Value scenario_to_repeat(const replay::Replay& replay) {
  const replay::Header& header = replay.header();
  if (!header.is_of_a_trace())
    throw InputError(path_text(replay.path()) + " is Skirmish's own run, so it takes no --engine");
  Value document = parse_toml(header.scenario, path_text(replay.path()) + " (scenario)");
  const Value trace = document.table_at("trace");
  document.erase("trace");
  const bool was_imported = std::ranges::all_of(document.children(), [](const Value& value) {
    return value.key() == "name" || value.key() == "game_seed";
  });
  if (was_imported) {
    // The tick in which a run was cut is not in its replay, and must be tried again too.
    document.set("ticks", Value::integer(std::min(
                              replay.ending().ticks + (replay.recovered() ? 1 : 0), most_ticks)));
    for (const char* key : {"game", "tolerance"}) {
      if (const Value* value = trace.find(key)) document.set(key, *value);
    }
  }
  if (document.find("game") != nullptr && !header.trace.exact_game.empty())
    document.set("game", parse_json(header.trace.exact_game, path_text(replay.path())));
  if (was_imported || document.find("inputs") != nullptr || !header.trace.inputs.empty())
    document.set("inputs", list_of(header.trace.inputs, [](const replay::PlayerInput& one) {
                   return Value::text(one.line);
                 }));
  return document;
}

bool is_recording(const std::filesystem::path& file) {
  return has_extension(file, ".skr") || has_extension(file, ".jsonl");
}

replay::Replay open_recording(const std::filesystem::path& file,
                              const std::filesystem::path& scratch) {
  if (!has_extension(file, ".jsonl")) return replay::Replay(file);
  std::ifstream trace(file, std::ios::binary);
  if (!trace) throw InputError("cannot read " + path_text(file));
  return import_trace(trace, path_text(file), scratch / (file.stem().string() + ".skr"));
}

}  // namespace skirmish::traces
