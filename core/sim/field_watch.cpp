#include "core/sim/field_watch.hpp"

#include <fmt/core.h>

#include <bit>
#include <compare>
#include "core/base/wide.hpp"
#include "core/document/datum_value.hpp"
#include "core/document/toml.hpp"

namespace skirmish::engine {
namespace {

/// The words of one field of a unit, which lie in `row`.
std::pair<const FieldInfo*, WordSpan> read_field(const Simulation& simulation, std::size_t field,
                                                 UnitId unit, Words& row) {
  auto table = simulation.tables().begin();
  for (; field >= (*table)->fields().size(); ++table) field -= (*table)->fields().size();
  (*table)->read(unit, row);
  WordSpan rest = row;
  for (std::size_t i = 0; i < field; ++i)
    rest = rest.subspan(1 + static_cast<std::size_t>(rest[0]));
  return {&(*table)->fields()[field], rest.subspan(1, static_cast<std::size_t>(rest[0]))};
}

/// The entries of a list whose first word is `name`: how many there are, and the first.
std::pair<std::int64_t, WordSpan> find_entry(WordSpan list, std::size_t width,
                                             std::optional<std::int64_t> name) {
  std::pair<std::int64_t, WordSpan> found;
  for (; !list.empty(); list = list.subspan(width)) {
    if ((!name || list[0] == *name) && found.first++ == 0) found.second = list.first(width);
  }
  return found;
}

/// Bounds are in thousandths. No rounding decides a comparison of whole numbers.
std::partial_ordering compare_with(const Part& part, std::int64_t word, std::int64_t bound) {
  if (part.kind == PartKind::real)
    return std::bit_cast<double>(word) * 1000 <=> static_cast<double>(bound);
  const Wide gap =
      Wide{word} * 1000 - Wide{bound} * (part.kind == PartKind::distance ? one_tile : 1);
  return static_cast<int>(gap > 0) <=> static_cast<int>(gap < 0);
}

std::string word_text(const World& world, const Part& part, std::int64_t word) {
  const auto index = static_cast<std::size_t>(word);
  switch (part.kind) {
    case PartKind::flag:
      return word != 0 ? "true" : "false";
    case PartKind::distance:
      return fmt::format("{:.6g}", static_cast<double>(word) / one_tile);
    case PartKind::unit:
      return word == 0 ? "none" : world.name(UnitId::from_raw(index));
    case PartKind::symbol:
      return word == 0 ? "none" : world.scenario().symbols.names()[index];
    case PartKind::choice:
      return part.choices[index];
    case PartKind::real:
      return fmt::format("{}", std::bit_cast<double>(word));
    case PartKind::number:
      break;
  }
  return std::to_string(word);
}

/// A list counts its entries from 1.
Value entry_of(const Value& whole, const Value& key) {
  if (key.is(Value::Kind::none)) return whole;
  if (whole.is(Value::Kind::array)) {
    const bool is_there = key.is(Value::Kind::integer) && key.as_integer() >= 1 &&
                          key.as_integer() <= std::ssize(whole.children());
    return is_there ? whole.children()[static_cast<std::size_t>(key.as_integer() - 1)] : Value();
  }
  const Value* entry = whole.find(key.is(Value::Kind::text) ? key.as_text() : print_inline(key));
  return entry != nullptr ? *entry : Value();
}

bool is_within_bounds(const Expectation& expect, const Part& part, std::int64_t word) {
  return !(expect.min && compare_with(part, word, *expect.min) < 0) &&
         !(expect.max && compare_with(part, word, *expect.max) > 0);
}

/// What an expectation asks of a field, in words.
std::string expected_text(const Expectation& expect, const FieldCheck& check) {
  if (check.equals || !check.datum.is(Value::Kind::none)) return check.equals_text;
  if (const auto& area = check.within)
    return fmt::format("within [{}, {}, {}, {}]", (*area)[0], (*area)[1], (*area)[2], (*area)[3]);
  const auto text = [](std::int64_t bound) { return metric_text(bound, 1000); };
  if (expect.min && expect.max) return text(*expect.min) + " to " + text(*expect.max);
  return expect.min ? "at least " + text(*expect.min) : "at most " + text(expect.max.value_or(0));
}

}  // namespace

// Bounds on a list or a map are on how many entries it has.
std::string datum_mismatch(const Expectation& expect, const FieldCheck& check, const Value& whole) {
  Value value = entry_of(whole, check.key);
  if (value.is(Value::Kind::none)) value = Value::text("none");
  if (!check.datum.is(Value::Kind::none)) return value == check.datum ? "" : print_inline(value);
  if (value.is(Value::Kind::array) || value.is(Value::Kind::table))
    value = Value::integer(std::ssize(value.children()));
  if (!value.is(Value::Kind::integer) && !value.is(Value::Kind::decimal))
    return print_inline(value);
  const bool is_whole = value.is(Value::Kind::integer);
  const Part part{"", is_whole ? PartKind::number : PartKind::real, {}};
  const std::int64_t word = is_whole ? value.as_integer() : fields::word_of(value.as_decimal());
  return is_within_bounds(expect, part, word) ? "" : print_inline(value);
}

std::string field_mismatch(const Expectation& expect, const FieldCheck& check,
                           const Simulation& simulation, UnitId unit, Words& row) {
  auto [field, words] = read_field(simulation, check.field, unit, row);
  if (datum::is_held_by(*field))
    return datum_mismatch(expect, check, datum::value_of(words, [&](UnitId named) {
                            return simulation.world().name(named);
                          }));
  std::int64_t entries = 1;
  if (field->list) std::tie(entries, words) = find_entry(words, field->parts.size(), check.entry);
  const Part part = check.part ? field->parts[*check.part] : Part{};
  const std::int64_t word = check.part && entries > 0 ? words[*check.part] : entries;

  if (const auto& area = check.within) {
    if (entries == 0 || simulation.world().status(unit) == Status::absent) return "missing";
    const Point place{static_cast<Distance>(word),
                      static_cast<Distance>(words[check.part.value_or(0) + 1])};
    const Tile tile = part.kind == PartKind::distance ? tile_of(place) : Tile{place.x, place.y};
    const Tile offset = tile - Tile{(*area)[0], (*area)[1]};
    const bool inside =
        offset.x >= 0 && offset.y >= 0 && offset.x < (*area)[2] && offset.y < (*area)[3];
    return inside ? "" : fmt::format("[{}, {}]", tile.x, tile.y);
  }
  const bool holds = check.equals ? word == *check.equals : is_within_bounds(expect, part, word);
  return holds ? "" : word_text(simulation.world(), part, word);
}

bool FieldWatch::begin_tick(const FieldCheck& check, Tick now, bool is_last) {
  now_ = now;
  if (check.from ? now < *check.from || now > check.by : !is_last) return false;
  was_due_ = true;
  if (check.ever) miss_.reset();
  return !miss_;
}

std::string FieldWatch::fault(const Expectation& expect, const FieldCheck& check) const {
  if (held_.empty())
    return fmt::format("{} was never seen, as {}; expected {}", expect.label,
                       was_due_ ? "the trace has no such unit then"
                                : fmt::format("the run ended with tick {}", now_),
                       expected_text(expect, check));
  if (!miss_) return "";
  return fmt::format("{} is {}{} at tick {}; expected {}{}", expect.label, miss_->found,
                     miss_->unit.empty() ? "" : " for " + miss_->unit, miss_->tick,
                     expected_text(expect, check), check.ever ? " in some tick up to then" : "");
}

}  // namespace skirmish::engine
