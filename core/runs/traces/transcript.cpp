#include "core/runs/traces/transcript.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "core/base/text.hpp"
#include "core/document/json.hpp"
#include "core/replay/leeway.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/line.hpp"
#include "core/runs/traces/packed_value.hpp"
#include "core/runs/traces/tally.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish::traces {
namespace {

using datum::Kind;

constexpr std::size_t most_fields = 2000;

/// Some languages write every number with a point.
Value with_whole_numbers(Value value) {
  constexpr double exact = 0x1p53;
  const double number = value.as_decimal();
  if (value.is(Value::Kind::decimal) && number == std::floor(number) && std::abs(number) <= exact)
    return Value::integer(static_cast<std::int64_t>(number));
  for (std::size_t i = 0; i < value.children().size(); ++i) {
    const Value& child = value.children()[i];
    if (value.is(Value::Kind::table)) {
      value.set(child.key(), with_whole_numbers(child));
    } else {
      value.child(i) = with_whole_numbers(child);
    }
  }
  return value;
}

Value parse_line(std::string_view json) {
  return parse_json(replay::with_non_finite_as_text(json), "");
}

}  // namespace

Value without_nulls(const Value& value) {
  if (value.children().empty()) return value;
  Value kept = value.is(Value::Kind::array) ? Value::array() : Value::table();
  for (const Value& child : value.children()) {
    if (!child.is(Value::Kind::none))
      value.is(Value::Kind::array) ? kept.append(without_nulls(child))
                                   : kept.set(child.key(), without_nulls(child));
  }
  return kept;
}

Value read_game_seed(const Input& seed) {
  const std::string& digits = seed.value().as_text();
  if (!seed.is(Value::Kind::text)) {
    if (!seed.is(Value::Kind::integer)) seed.mismatch("a whole number of at most 64 bits");
    return seed.value();
  }
  if (const std::optional<std::int64_t> number = parse_integer(digits))
    return Value::integer(*number);
  std::uint64_t number = 0;
  const char* last = digits.data() + digits.size();
  if (const auto [end, error] = std::from_chars(digits.data(), last, number);
      end != last || error != std::errc())
    seed.mismatch("a whole number of at most 64 bits");
  return Value::natural(number);
}

class TraceReader::Transcriber {
 public:
  Transcriber(Transcript& transcript, Tick tick_limit)
      : transcript_(transcript), out_(transcript.latest_steps), tick_limit_(tick_limit) {
    for (const char* field : {"status", "reason"}) transcript.fields.number_of(field);
    datum::put_text(alive_, "alive");
  }

  void take(std::string_view json) {
    if (has_ended_) throw InputError("the trace goes on after its end");
    line_.parse(json);
    const Line::Item* tick = line_.find("tick");
    if (transcript_.header.is(Value::Kind::none)) {
      if (tick != nullptr || line_.find("end") != nullptr)
        throw InputError(R"(the trace must begin with a header, such as {"scenario": "duel"})");
      return take_header(parse_line(json));
    }
    if (tick == nullptr && line_.find("end") != nullptr)
      return take_end(without_nulls(parse_line(json)));
    const Line::Item* unit = line_.find("unit");
    if (tick != nullptr && unit == nullptr && line_.find("input") != nullptr) {
      go_to(line_.first_entry(*tick));
      return transcript_.inputs.push_back({now_, std::string(trim(json))});
    }
    if (tick == nullptr || unit == nullptr)
      throw InputError(R"(a line needs "tick" and "unit", or "tick" and "input", or else "end")");
    go_to(line_.first_entry(*tick));
    const std::size_t self = latest_unit_ = describe(unit_of(*unit, latest_unit_ + 1));
    line_.find("event") != nullptr ? take_event(self) : take_values(self);
    flush();
  }

  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  void take_header(const Value& json) {
    Value header = with_whole_numbers(without_nulls(json));
    if (const Value* seed = header.find("seed")) header.set("seed", read_game_seed(Input(*seed)));
    TableReader table(Input(header, "header"), "");  // Other keys are the game's own.
    Setup::check_scenario_name(table["scenario"].text("trace"), {});
    (void)table["tick_ms"].number({1, limits::tick_ms}, 1);
    (void)replay::Leeway::read(table["tolerance"], Input(header, {}, "ignore"));
    (void)table["build"].text("");
    if (const Input up = table["up"]) (void)up.one_of(words("x y z X Y Z"), "axis");
    if (const Input map = table["map"]) (void)read_map(map);
    if (header.find("game") != nullptr) header.set("game", *json.find("game"));
    transcript_.header = header;
  }

  void take_end(const Value& written) {
    const Value json = with_whole_numbers(written);
    TableReader table(Input(json, "end"), "in the end of a trace");
    const Input winner = table["winner"];
    const Input stated = table["ending"];
    const std::vector<Input> metrics = table["metrics"].entries();
    const Tick end = table["end"].small({0, limits::ticks});
    table.finish();
    if (end < now_)
      throw InputError(fmt::format("the end is at tick {}, but tick {} came before it", end, now_));
    if (end > tick_limit_) refuse_tick(end - 1);
    replay::Ending ending{std::max(end, now_ + 1), 0, "", tally_.metrics(transcript_, metrics), {}};
    if (winner)
      ending.winner = winner.is(Value::Kind::integer) ? std::to_string(winner.value().as_integer())
                                                      : winner.text();
    for (const std::string_view faction : split(ending.winner, '+')) {
      if (!ending.winner.empty()) Setup::check_name(std::string(faction), {});
    }
    if (stated) {
      const bool is_draw = stated.one_of(words("draw timeout"), "ending") == 0;
      if (!ending.winner.empty()) stated.fail(R"(a run with a "winner" takes no "ending")");
      ending.stated = is_draw ? FightEnd::draw : FightEnd::timeout;
    }
    for (const Input& metric : metrics) {
      if (written.find("metrics")->find(metric.name())->is(Value::Kind::decimal))
        transcript_.decimals.insert(metric_name(metric.name(), {}));
    }
    transcript_.ending = std::move(ending);
    has_ended_ = true;
  }

  [[noreturn]] void refuse_tick(std::int64_t tick) const {
    throw InputError(
        fmt::format("tick {} is past the last that {} may have, {}; ticks count from 0", tick,
                    tick_limit_ == most_ticks ? "a trace" : "this scenario", tick_limit_ - 1));
  }

  void go_to(const datum::Entry& tick) {
    if (tick.kind != Kind::integer || tick.number < 0)
      throw InputError(R"("tick" must be a whole number from 0)");
    if (tick.number < now_)
      throw InputError(fmt::format("tick {} comes after tick {}; lines must be in order of tick",
                                   tick.number, now_));
    if (tick.number >= tick_limit_) refuse_tick(tick.number);
    if (tick.number == now_) return;
    transcript_.ending.ticks = now_ = static_cast<Tick>(tick.number);
    out_.put(Transcript::end_tick);
    out_.put_signed(now_);
  }

  /// Text, or a whole number's digits. Empty for null.
  std::string_view name_in(const Line::Item& item) {
    const datum::Entry entry = line_.first_entry(item);
    if (entry.kind == Kind::integer) return digits_ = std::to_string(entry.number);
    if (entry.kind != Kind::text && entry.kind != Kind::none)
      throw InputError(quote(item.key) + " must be text or a whole number");
    return item.text;
  }

  /// 0 for none.
  std::size_t unit_of(const Line::Item& item, std::size_t likely = 0) {
    const std::string_view name = name_in(item);
    if (name.empty()) return 0;
    const std::size_t unit = transcript_.unit_names.number_of(name, likely);
    if (unit > transcript_.units.size()) {
      transcript_.units.push_back({now_});
      check_size();
    }
    return unit;
  }

  std::size_t symbol_of(const Line::Item& item) {
    constexpr std::size_t most = 1'000'000;
    const std::string_view name = name_in(item);
    if (transcript_.symbols.size() > most)
      throw InputError(fmt::format("the trace's events have over {} different words", most));
    return name.empty() ? 0 : transcript_.symbols.number_of(name);
  }

  void check_size() const {
    constexpr std::size_t most_values = 20'000'000;
    const std::size_t fields = transcript_.fields.size();
    if (fields > most_fields || fields * transcript_.units.size() > most_values)
      throw InputError(fmt::format(
          "the trace has {} fields and {} units, but at most {} fields and {} of both multiplied",
          fields, transcript_.units.size(), most_fields, most_values));
  }

  std::size_t describe(std::size_t unit) {
    if (unit == 0) throw InputError(R"("unit" must be a name)");
    if (!std::exchange(transcript_.units[unit - 1].is_described, true)) put_value(unit, 1, alive_);
    return unit;
  }

  void put_value(std::size_t unit, std::size_t field, WordSpan words) {
    for (const std::size_t number : {std::size_t{Transcript::new_value}, unit, field})
      out_.put(number);
    put_packed(out_, words);
  }

  void take_values(std::size_t self) {
    std::size_t previous = 0;
    for (const Line::Item& item : line_.items()) {
      const std::string_view key = item.key;
      if (key == "tick" || key == "unit") continue;
      const std::size_t known = transcript_.fields.size();
      const std::size_t field = transcript_.fields.number_of(key, field_after_[previous]);
      if (field > known) check_size();
      previous = field_after_[previous] = field;
      if (item.has_point && std::exchange(has_had_point_[field], 1) == 0)
        transcript_.decimals.emplace(key);
      WordSpan words = line_.words(item);
      if (key == "target") {
        scratch_.clear();
        if (const std::size_t target = unit_of(item))
          datum::put_unit(scratch_, UnitId::from_raw(target));
        words = scratch_;
      } else if (key == "faction" || key == "type") {
        take_identity(self, item);
      } else if (key == "status") {
        tally_.set_status(self, item.text);
      }
      put_value(self, field, words);
    }
    for (const auto& [field, key] : line_.inner_decimals())
      transcript_.decimals.insert(digits_.assign(field).append(".").append(key));
  }

  /// A unit is listed and counted under the first that it has.
  void take_identity(std::size_t self, const Line::Item& item) {
    Transcript::Unit& unit = transcript_.units[self - 1];
    std::string& first = item.key == "type" ? unit.type : unit.faction;
    const std::string_view name = name_in(item);
    if (!first.empty() || name.empty()) return;
    if (item.key == "faction") Setup::check_name(std::string(name), {});
    if (item.key == "faction" && name == "all")
      throw InputError(R"(a faction can't be called "all", as that stands for every unit)");
    first = name;
  }

  std::int64_t event_value(const Line::Item& item) {
    const datum::Entry entry = line_.first_entry(item);
    const bool is_small =
        entry.number > -replay::event_decimals && entry.number < replay::event_decimals;
    if (entry.kind == Kind::none || (entry.kind == Kind::integer && is_small)) return entry.number;
    if (const std::optional<double> number = replay::non_finite_number(item.text))
      return fields::word_of(*number);
    if (entry.kind != Kind::decimal || std::abs(entry.decimal) >= replay::event_decimals)
      throw InputError(R"(an event's "value" must be a number of at most 15 digits)");
    return std::isnormal(entry.decimal) ? fields::word_of(entry.decimal) : 0;
  }

  void take_event(std::size_t self) {
    Event event{{}, UnitId::from_raw(self)};
    for (const Line::Item& item : line_.items()) {
      const std::string_view key = item.key;
      if (key == "event") {
        event.kind = Symbol::from_raw(symbol_of(item));
      } else if (key == "detail" || key == "reason") {
        (key == "detail" ? event.detail : event.reason) = Symbol::from_raw(symbol_of(item));
      } else if (key == "target") {
        event.target = UnitId::from_raw(unit_of(item));
      } else if (key == "value") {
        event.value = event_value(item);
      } else if (key != "tick" && key != "unit") {
        throw InputError(
            fmt::format("an event has only a target, a detail, a value and a reason; give {} on a "
                        "line of its own",
                        quote(key)));
      }
    }
    if (!event.kind) throw InputError(R"("event" must be a name)");
    const std::string_view kind = transcript_.symbols[event.kind.raw()];
    if (const Line::Item* value = line_.find("value"); value != nullptr && value->has_point)
      transcript_.decimals.insert(digits_.assign(replay::event_prefix).append(kind));
    tally_.add(kind, event);
    out_.put(Transcript::new_event);
    for (const std::uint64_t raw : {event.kind.raw(), event.unit.raw(), event.target.raw(),
                                    event.detail.raw(), event.reason.raw()})
      out_.put(raw);
    out_.put_signed(event.value);
  }

  void flush() {
    constexpr std::size_t block = std::size_t{1} << 20U;
    const std::uint64_t size = out_.bytes().size();
    if (size < block) return;
    std::fstream& file = transcript_.steps;
    if (!file.is_open())
      file.open(transcript_.folder.path() / "steps",
                std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    if (!(file.write(reinterpret_cast<const char*>(&size), sizeof size)
          << out_.bytes() << std::flush))
      throw IoError("cannot write a temporary file: " + std::generic_category().message(errno));
    out_.clear();
  }

  Transcript& transcript_;
  replay::Varints& out_;
  Tick tick_limit_;
  Tick now_ = 0;
  bool has_ended_ = false;
  // Most games print their units, and each unit's fields, in one order.
  std::size_t latest_unit_ = 0;
  std::vector<std::size_t> field_after_ = std::vector<std::size_t>(most_fields + 1);
  std::vector<std::uint8_t> has_had_point_ = std::vector<std::uint8_t>(most_fields + 1);
  Line line_;
  Tally tally_;
  Words alive_;
  Words scratch_;
  std::string digits_;
};

std::optional<std::string_view> LineBuffer::next() {
  constexpr std::size_t longest = std::size_t{16} << 20U;
  const std::size_t end = text_.find('\n', searched_);
  searched_ = end == std::string::npos ? text_.size() : end + 1;
  if (searched_ - start_ > longest) throw InputError("the line is over 16 MB");
  if (end == std::string::npos) return std::nullopt;
  const std::size_t start = std::exchange(start_, searched_);
  return std::string_view(text_).substr(start, end - start);
}

TraceReader::TraceReader(Transcript& transcript, Location file, Tick tick_limit)
    : transcript_(transcript),
      transcriber_(std::make_unique<Transcriber>(transcript, tick_limit)),
      file_(std::move(file)) {}

TraceReader::~TraceReader() = default;

Location TraceReader::here() const {
  return file_.at(static_cast<int>(std::min(lines_, limits::amount)));
}

bool TraceReader::has_ended() const { return transcriber_->has_ended(); }

std::optional<std::string_view> TraceReader::next_of(LineBuffer& lines) const {
  try {
    return lines.next();
  } catch (const InputError& error) {
    throw InputError(file_.at(here().line + 1), error.cause);
  }
}

void TraceReader::take(std::string_view line) {
  ++lines_;
  if (!line.starts_with('{') && trim(line).empty()) return;
  if (cut_line_) throw InputError(cut_line_->where, cut_line_->cause);
  try {
    transcriber_->take(line);
  } catch (const CutOff& error) {
    cut_line_.emplace(here(), error.cause);
  } catch (const InputError& error) {
    throw InputError(here(), error.cause);
  }
}

void TraceReader::finish() const {
  if (cut_line_) throw CutOff(cut_line_->where, cut_line_->cause);
  if (transcript_.header.is(Value::Kind::none)) throw InputError(file_, "the trace is empty");
  if (!has_ended())
    throw CutOff(here(), R"(the trace is cut off: its last line must be like {"end": 100})");
}

}  // namespace skirmish::traces
