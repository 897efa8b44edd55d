#include "core/runs/traces/transcript.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/platform.hpp"
#include "core/document/json.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/replay/recorder.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/line.hpp"
#include "core/runs/traces/packed_value.hpp"
#include "core/state/datum.hpp"
#include "core/state/dynamic_table.hpp"

namespace skirmish::traces {
namespace {

using replay::take_unsigned;

/// New numbers for things that are numbered from 1, by the order of `key_of`.
struct Order {
  Order(std::size_t count, const auto& key_of) : old_numbers(count), new_numbers(count + 1) {
    std::iota(old_numbers.begin(), old_numbers.end(), 1);
    std::ranges::sort(old_numbers, {}, key_of);
    for (std::size_t i = 0; i < count; ++i) new_numbers[old_numbers[i]] = i + 1;
  }

  std::vector<std::size_t> old_numbers;
  std::vector<std::size_t> new_numbers;
};

bool is_of_mind(std::string_view field) {
  return field == "reason" || field.starts_with(replay::mind_prefix);
}

/// A diff names the first field that differs, so causes come before their effects.
auto rank_of(std::string_view field) {
  constexpr std::array<std::string_view, 7> first{"type",     "faction", "target", "action",
                                                  "position", "hp",      "status"};
  return std::tuple(is_of_mind(field), std::ranges::find(first, field) - first.begin(), field);
}

class ReplayMaker {
 public:
  ReplayMaker(Transcript& transcript, const std::filesystem::path& file)
      : transcript_(transcript),
        file_(file),
        units_(transcript.units.size(),
               [&](std::size_t unit) {
                 const std::string_view name = transcript.unit_names[unit];
                 return std::tuple(transcript.units[unit - 1].since, name.substr(0, name.find('#')),
                                   name.size(), name);
               }),
        fields_(transcript.fields.size(),
                [&](std::size_t field) { return rank_of(transcript.fields[field]); }),
        symbols_(transcript.symbols.size(),
                 [&](std::size_t symbol) { return transcript.symbols[symbol]; }),
        behaviour_(Aspect::behaviour, fields_of(Aspect::behaviour)),
        mind_(Aspect::mind, fields_of(Aspect::mind)) {
    mind_.track(AnyTable::Tracking::on);
  }

  replay::Ending make(replay::Header header, const Run& run) {
    header.metrics = ending_.metrics;
    header.symbols = {""};
    for (const std::size_t symbol : symbols_.old_numbers) {
      header.symbols.emplace_back(transcript_.symbols[symbol]);
      symbol_keys_.push_back(name_key(header.symbols.back()));
    }
    std::vector<std::vector<CellPlace>> sources;
    for (const DynamicTable* table : {&behaviour_, &mind_}) {
      header.fields.insert(header.fields.end(), table->fields().begin(), table->fields().end());
      for (std::vector<CellPlace>& group : replay::sources_of(*table, replay::Detail::full)) {
        header.groups.push_back(static_cast<std::uint8_t>(group.size()));
        sources.push_back(std::move(group));
        group_tables_.push_back(table);
      }
    }
    encoder_ = std::make_unique<replay::Encoder>(
        std::move(header), sources, std::vector<UnitRecord>(), run.keyframe_interval, true);
    add_units();
    std::string block;
    transcript_.steps.seekg(0);
    for (std::uint64_t size = 0;
         transcript_.steps.read(reinterpret_cast<char*>(&size), sizeof size);) {
      block.resize(size);
      if (!transcript_.steps.read(block.data(), std::ssize(block)))
        throw IoError("cannot read a temporary file");
      play(block);
    }
    play(transcript_.latest_steps.bytes());
    run_to(transcript_.ending.ticks);
    encoder_->finish(ending_, run.failure);
    file_.stream() << encoder_->take_bytes();
    file_.commit();
    return ending_;
  }

 private:
  [[nodiscard]] std::vector<FieldInfo> fields_of(Aspect aspect) const {
    std::vector<FieldInfo> fields;
    for (const std::size_t field : fields_.old_numbers) {
      const std::string name(transcript_.fields[field]);
      if (is_of_mind(name) != (aspect == Aspect::mind)) continue;
      fields.push_back(datum::field(name, aspect));
      fields.back().explains = name.starts_with(replay::mind_prefix);
    }
    return fields;
  }

  /// Those that first come in this tick.
  void add_units() {
    const std::size_t first = unit_keys_.size();
    while (unit_keys_.size() <= transcript_.units.size()) {
      const std::size_t old_number = units_.old_numbers[unit_keys_.size() - 1];
      const Transcript::Unit& unit = transcript_.units[old_number - 1];
      if (unit.since > now_) break;
      const std::string name(transcript_.unit_names[old_number]);
      const std::string spawn = name.substr(0, name.find('#'));
      new_units_.push_back({name, unit.type.empty() ? spawn : unit.type, unit.faction, spawn, {}});
      unit_keys_.push_back(name_key(name));
    }
    if (unit_keys_.size() == first) return;
    for (DynamicTable* table : {&behaviour_, &mind_})
      table->add(UnitId::from_raw(first), UnitId::from_raw(unit_keys_.size() - 1));
  }

  UnitId take_unit(std::string_view& in) const {
    return UnitId::from_raw(units_.new_numbers[take_unsigned(in)]);
  }
  Symbol take_symbol(std::string_view& in) const {
    return Symbol::from_raw(symbols_.new_numbers[take_unsigned(in)]);
  }

  void play(std::string_view in) {
    while (!in.empty()) {
      const std::uint64_t step = take_unsigned(in);
      if (step == Transcript::end_tick) {
        run_to(static_cast<Tick>(replay::take_signed(in)));
      } else if (step == Transcript::new_value) {
        take_value(in);
      } else {
        Event& event = events_.emplace_back(
            Event{take_symbol(in), take_unit(in), take_unit(in), take_symbol(in)});
        event.reason = take_symbol(in);
        event.value = replay::take_signed(in);
      }
    }
  }

  void take_value(std::string_view& in) {
    const UnitId unit = take_unit(in);
    const std::size_t field = fields_.new_numbers[take_unsigned(in)] - 1;
    take_packed(in, units_.new_numbers, words_);
    const std::size_t of_behaviour = behaviour_.fields().size();
    field < of_behaviour ? behaviour_.write(unit, field, words_)
                         : mind_.write(unit, field - of_behaviour, words_);
  }

  /// Reasons are in no hash.
  [[nodiscard]] std::uint64_t hash_events() const {
    std::uint64_t sum = 0;
    for (const Event& event : events_) {
      std::uint64_t hash = replay::bits(event.value);
      for (const UnitId unit : {event.unit, event.target})
        hash = chain(hash, unit_keys_[unit.raw()]);
      for (const Symbol word : {event.kind, event.detail})
        hash = chain(hash, symbol_keys_[word.raw()]);
      sum += hash;
    }
    return sum;
  }

  void end_tick() {
    encoder_->begin_tick();
    if (!new_units_.empty()) encoder_->add_units(std::exchange(new_units_, {}));
    const std::uint64_t hash =
        behaviour_.rehash({unit_keys_.data(), symbol_keys_.data()}) + hash_events();
    std::span<const UnitId> edited;
    for (std::size_t group = 0; group < group_tables_.size(); ++group) {
      const DynamicTable& table = *group_tables_[group];
      if (group == 0 || &table != group_tables_[group - 1]) {
        edited = table.list_edited();
        rows_.size = rows_.listed = 0;
        table.copy_rows(edited, rows_);
      }
      if (!edited.empty())
        encoder_->write_rows(group,
                             {edited, rows_.cells.data(), table.shape().width, rows_.lists.data()});
    }
    std::ranges::stable_sort(events_, {}, &Event::unit);
    encoder_->end_tick(events_, {hash, 0});
    ending_.hash = chain(ending_.hash, hash);
    events_.clear();
    for (DynamicTable* table : {&behaviour_, &mind_}) table->forget_edits();
  }

  void run_to(Tick tick) {
    constexpr Tick between_writes = 64;
    while (now_ < tick) {
      end_tick();
      ++now_;
      add_units();
      if (now_ % between_writes != 0) continue;
      file_.stream() << encoder_->take_bytes();
      file_.check();
      throw_if_interrupted();
    }
  }

  Transcript& transcript_;
  OutputFile file_;
  replay::Ending ending_ = transcript_.ending;
  Order units_;
  Order fields_;
  Order symbols_;
  DynamicTable behaviour_;
  DynamicTable mind_;
  std::vector<const DynamicTable*> group_tables_;
  std::vector<std::uint64_t> unit_keys_{0};
  std::vector<std::uint64_t> symbol_keys_{0};
  std::unique_ptr<replay::Encoder> encoder_;

  Tick now_ = 0;
  std::vector<UnitRecord> new_units_;
  std::vector<Event> events_;
  Words words_;
  RowCells rows_;
};

}  // namespace

replay::Ending write_replay(Transcript& transcript, Run run, const std::filesystem::path& file) {
  constexpr double usual_tick_ms = 40;
  Value said = transcript.header;
  const Value* tick_ms = said.find("tick_ms");
  if (tick_ms == nullptr) tick_ms = run.scenario.find("tick_ms");
  replay::Header header;
  header.name = run.name;
  header.seed = run.seed;
  header.tick_ms = static_cast<std::int32_t>(
      std::lround(tick_ms != nullptr ? tick_ms->as_decimal() : usual_tick_ms));
  header.build =
      said.find("build") != nullptr ? said.find("build")->as_text() : "a game's own engine";
  header.rules = 0;
  for (const char* key : {"scenario", "seed", "build"}) said.erase(key);
  const Value* game =
      run.scenario.find("game") != nullptr ? run.scenario.find("game") : said.find("game");
  if (game != nullptr && without_nulls(*game) != *game)
    header.trace.exact_game = print_json(*game, JsonStyle::one_line);
  header.trace.inputs = std::move(transcript.inputs);
  header.trace.decimals.assign(transcript.decimals.begin(), transcript.decimals.end());
  run.scenario.set("trace", std::move(said));
  header.scenario = print_toml(without_nulls(run.scenario));
  return ReplayMaker(transcript, file).make(std::move(header), run);
}

replay::Replay import_trace(std::istream& trace, const std::string& name,
                            const std::filesystem::path& file, Tick tick_limit) {
  Transcript transcript;
  TraceReader reader(transcript, Location::in(name), tick_limit);
  const auto read = [&](std::span<char> room) {
    throw_if_interrupted();
    if (trace.read(room.data(), std::ssize(room)).bad()) throw IoError("cannot read " + name);
    return static_cast<std::size_t>(trace.gcount());
  };
  LineBuffer lines;
  for (bool goes_on = true; goes_on;) {
    goes_on = lines.fill(read) > 0;
    if (!goes_on) lines.finish();
    while (const std::optional<std::string_view> line = reader.next_of(lines)) reader.take(*line);
  }
  Run run{Value::table(), "", 0, replay::default_keyframe_interval};
  try {
    reader.finish();
  } catch (const CutOff&) {
    if (transcript.ending.ticks == 0) throw;
    run.failure = "the trace is cut off";
  }
  TableReader header(Input(transcript.header, "header"), "");
  run.name = header["scenario"].text("trace");
  run.scenario.set("name", Value::text(run.name));
  if (const Input seed = header["seed"]) {
    run.seed = replay::bits(seed.value().as_integer());
    if (seed.value().as_integer() < 0) run.scenario.set("game_seed", seed.value());
  }
  write_replay(transcript, std::move(run), file);
  return replay::Replay(file);
}

}  // namespace skirmish::traces
