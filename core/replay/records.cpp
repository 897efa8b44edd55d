#include "core/replay/records.hpp"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "core/base/limits.hpp"
#include "core/replay/changes.hpp"

namespace {

/// Of the record that this thread is reading.
thread_local std::streambuf* unread_bytes = nullptr;

}  // namespace

namespace cereal {

/// Cereal would allocate for any size that a file declares. Each entry takes a byte at least.
void serialize(PortableBinaryInputArchive& archive, SizeTag<size_type&>& tag) {
  archive(tag.size);
  if (tag.size > static_cast<size_type>(unread_bytes->in_avail())) throw Exception("too large");
}

}  // namespace cereal

namespace skirmish {

void serialize(auto& archive, Part& part) { archive(part.name, part.kind, part.choices); }
void save(auto& archive, const FieldInfo& field) {
  archive(field.name, field.aspect, field.list, field.explains, field.parts);
}
// Cereal would copy any byte into a bool.
void load(auto& archive, FieldInfo& field) {
  std::uint8_t list = 0;
  std::uint8_t explains = 0;
  archive(field.name, field.aspect, list, explains, field.parts);
  if (list > 1 || explains > 1) throw cereal::Exception("not a flag");
  field.list = list == 1;
  field.explains = explains == 1;
}
void serialize(auto& archive, TickHash& hash) { archive(hash.behaviour, hash.mind); }
void save(auto& archive, const UnitRecord& unit) {
  archive(unit.name, unit.type, unit.faction, unit.spawn, unit.owner.raw());
}
void load(auto& archive, UnitRecord& unit) {
  std::uint32_t owner = 0;
  archive(unit.name, unit.type, unit.faction, unit.spawn, owner);
  unit.owner = UnitId::from_raw(owner);
}

namespace replay {

void serialize(auto& archive, NewUnit& unit) { archive(unit.tick, unit.record); }
void serialize(auto& archive, Metric& metric) { archive(metric.name, metric.value, metric.scale); }
void serialize(auto& archive, PlayerInput& input) { archive(input.tick, input.line); }
void serialize(auto& archive, KeyframePlace& place) { archive(place.ticks, place.offset); }

namespace {

using MetricNames = std::vector<std::pair<std::string, std::int64_t>>;  // With their scales.
using Blobs = std::vector<std::pair<std::string, std::string>>;

/// The end of a header, which only that of a trace has.
template <class SomeHeader>
struct NotesOf {
  SomeHeader& header;

  void serialize(auto& archive) {
    if (header.is_of_a_trace())
      archive(header.trace.inputs, header.trace.decimals, header.trace.exact_game);
  }
};

void write_to(std::streambuf& buffer, const auto&... values) {
  std::ostream out(&buffer);
  cereal::PortableBinaryOutputArchive archive(
      out, cereal::PortableBinaryOutputArchive::Options::LittleEndian());
  archive(values...);
}

std::string to_packed(const auto&... values) {
  Packer packer;
  write_to(packer, values...);
  return packer.finish();
}

void put_word(std::string& out, std::uint64_t word) {
  for (unsigned shift = 0; shift < 64; shift += 8) out += static_cast<char>(word >> shift);
}

void put_text(Varints& out, std::string_view text) {
  out.put(text.size());
  out.append(text);
}

std::string_view take_bytes(std::string_view& in, std::uint64_t count) {
  if (count > in.size()) throw Malformed("a record is incomplete");
  const std::string_view bytes = in.substr(0, static_cast<std::size_t>(count));
  in.remove_prefix(bytes.size());
  return bytes;
}

std::uint64_t take_word(std::string_view& in) {
  std::uint64_t word = 0;
  for (unsigned shift = 0; const char byte : take_bytes(in, sizeof word))
    word |= std::uint64_t{static_cast<unsigned char>(byte)} << std::exchange(shift, shift + 8);
  return word;
}

std::string take_text(std::string_view& in) {
  return std::string(take_bytes(in, take_unsigned(in)));
}

Tick take_ticks(std::string_view& in) {
  const std::uint64_t ticks = take_unsigned(in);
  if (ticks > limits::ticks) throw Malformed("a tick is past the limit");
  return static_cast<Tick>(ticks);
}

/// Of entries that each take a byte at least.
std::size_t take_count(std::string_view& in) {
  const std::uint64_t count = take_unsigned(in);
  if (count > in.size()) throw Malformed("a record is incomplete");
  return static_cast<std::size_t>(count);
}

void check_scales(const std::vector<Metric>& metrics) {
  for (const Metric& metric : metrics) {
    if (metric.scale != 1 && metric.scale != 1000) throw Malformed("a metric has no known scale");
  }
}

/// Reads a string where it lies.
struct BytesBuffer : std::streambuf {
  explicit BytesBuffer(const std::string& bytes) {
    char* start = const_cast<char*>(bytes.data());
    setg(start, start, start + bytes.size());
    unread_bytes = this;
  }
  BytesBuffer(const BytesBuffer&) = delete;
  BytesBuffer& operator=(const BytesBuffer&) = delete;
  ~BytesBuffer() override { unread_bytes = nullptr; }
};

void from_bytes(const std::string& bytes, auto&... values) {
  BytesBuffer buffer(bytes);
  std::istream in(&buffer);

  try {
    cereal::PortableBinaryInputArchive archive(in);
    archive(values...);
  } catch (const std::exception&) {  // Too few bytes, or a size that can't be allocated.
    throw Malformed("a record is incomplete");
  }
  if (in.peek() != std::istream::traits_type::eof()) throw Malformed("a record is too long");
}

/// One field's values for all units, as a keyframe holds them.
std::string write_column(const FieldInfo& field, const FieldColumn& column, std::size_t units) {
  Varints out;
  for (std::size_t i = 0; i < units; ++i) {
    const WordSpan words = column[UnitId::at(i)];
    if (field.list) out.put(words.size() / field.parts.size());
    for (const std::int64_t value : words) out.put_signed(value);
  }
  return std::string(out.bytes());
}

void read_column(std::string_view in, const FieldInfo& field, Bounds bounds, FieldColumn& column) {
  for (std::size_t i = 0; i < bounds.units; ++i) {
    const std::uint64_t entries = field.list ? take_unsigned(in) : 1;
    if (entries > in.size() / field.parts.size())
      throw Malformed("a keyframe's field is too short");
    const std::size_t length = entries * field.parts.size();
    const std::span<std::int64_t> words = column.edit(UnitId::at(i), length);
    for (std::size_t j = 0; j < length; ++j) {
      words[j] = take_signed(in);
      check_word(words[j], field.parts[j % field.parts.size()], bounds);
    }
  }
  if (!in.empty()) throw Malformed("a keyframe's field is too long");
}

}  // namespace

// The seed stands apart, so that the runs of a batch need to pack the rest only once.
std::string encode(const Header& header) {
  std::string bytes;
  put_word(bytes, header.seed);
  MetricNames names;
  for (const Metric& metric : header.metrics) names.emplace_back(metric.name, metric.scale);
  return bytes + to_packed(header.name, header.tick_ms, header.build, header.scenario,
                           header.fields, header.symbols, header.groups, header.rules, names,
                           NotesOf<const Header>{header});
}

void replace_seed(std::string& header, std::uint64_t seed) {
  std::string bytes;
  put_word(bytes, seed);
  header.replace(0, bytes.size(), bytes);
}

void decode(const std::string& bytes, Header& header, std::uint32_t version) {
  const auto read_old = [&](auto&... more) {
    from_bytes(unpack(bytes), header.name, header.seed, header.tick_ms, header.build,
               header.scenario, header.fields, header.symbols, header.groups, more...);
  };
  if (version == 1) {
    read_old();
  } else if (version == 2) {
    read_old(header.rules);
  } else {
    std::string_view rest = bytes;
    header.seed = take_word(rest);
    MetricNames names;
    NotesOf<Header> notes{header};
    from_bytes(unpack(rest), header.name, header.tick_ms, header.build, header.scenario,
               header.fields, header.symbols, header.groups, header.rules, names, notes);
    for (auto& [name, scale] : names) header.metrics.push_back({std::move(name), 0, scale});
  }
  check_scales(header.metrics);
  if (header.symbols.empty() || header.tick_ms < 1) throw Malformed("the header is incomplete");
  for (const FieldInfo& field : header.fields) {
    const bool known = std::ranges::all_of(field.parts, [](const Part& part) {
      return part.kind < PartKind::choice || part.kind == PartKind::real ||
             (part.kind == PartKind::choice && !part.choices.empty());
    });
    if (field.parts.empty() || !known || field.aspect > Aspect::mind)
      throw Malformed("a field has no known form");
  }
  const Layout checked(header);
}

std::string encode(const Chunk& chunk) {
  Varints head;
  head.put(bits(chunk.first_tick));
  head.put(bits(chunk.end()));
  std::string bytes(head.bytes());
  bytes.reserve(bytes.size() + sizeof(TickHash) * chunk.checkpoints.size() +
                chunk.packed_body.size());
  for (const Checkpoint& checkpoint : chunk.checkpoints) {
    put_word(bytes, checkpoint.hash.behaviour);
    put_word(bytes, checkpoint.hash.mind);
  }
  return bytes += chunk.packed_body;
}

void decode(const std::string& bytes, Chunk& chunk, std::uint64_t hash_before,
            std::uint32_t version) {
  chunk.checkpoints.clear();
  if (version < 3) {
    std::vector<TickHash> hashes;
    from_bytes(bytes, chunk.first_tick, hashes, chunk.packed_body);
    if (chunk.first_tick < 0 || std::ssize(hashes) > limits::ticks - chunk.first_tick)
      throw Malformed("ticks are missing");
    for (const TickHash& tick : hashes) {
      hash_before = chain(hash_before, tick.behaviour);
      chunk.checkpoints.push_back({chunk.end() + 1, {hash_before, tick.mind}});
    }
    return;
  }
  std::string_view in = bytes;
  chunk.first_tick = take_ticks(in);
  for (const Tick end = take_ticks(in); chunk.end() < end;) {
    const Tick next = chunk.end() - chunk.end() % Checkpoint::interval + Checkpoint::interval;
    const std::uint64_t behaviour = take_word(in);
    chunk.checkpoints.push_back({std::min(next, end), {behaviour, take_word(in)}});
  }
  chunk.packed_body = in;
}

std::string encode_body(const std::vector<NewUnit>& new_units,
                        std::span<const std::string_view> streams, std::span<PackingHabit> habits) {
  Varints head;
  head.put(new_units.size());
  for (const auto& [tick, unit] : new_units) {
    head.put(bits(tick));
    for (const std::string* text : {&unit.name, &unit.type, &unit.faction, &unit.spawn})
      put_text(head, *text);
    head.put(unit.owner.raw());
  }
  head.put(streams.size());
  for (const std::string_view stream : streams) head.put(stream.size());
  Packer packer;
  packer.add(head.bytes());
  for (std::size_t i = 0; i < streams.size(); ++i) packer.add(streams[i], &habits[i]);
  return packer.finish();
}

void decode(const std::string& bytes, ChunkBody& body, std::uint32_t version) {
  const std::string unpacked = unpack(bytes);
  if (version < 3) return from_bytes(unpacked, body.new_units, body.streams);
  std::string_view in = unpacked;
  body.new_units.clear();
  for (std::size_t left = take_count(in); left > 0; --left) {
    auto& [tick, unit] = body.new_units.emplace_back();
    tick = take_ticks(in);
    for (std::string* text : {&unit.name, &unit.type, &unit.faction, &unit.spawn})
      *text = take_text(in);
    unit.owner = UnitId::from_raw(static_cast<std::uint32_t>(take_unsigned(in)));
  }
  std::vector<std::uint64_t> sizes(take_count(in));
  for (std::uint64_t& size : sizes) size = take_unsigned(in);
  body.streams.resize(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) body.streams[i] = take_bytes(in, sizes[i]);
  if (!in.empty()) throw Malformed("a record is too long");
}

std::string encode(const Ending& ending, std::uint32_t version) {
  if (version < 3)
    return to_packed(ending.ticks, ending.hash, ending.winner, ending.metrics, ending.keyframes);
  Varints out;
  out.put(bits(ending.ticks));
  out.put(ending.hash);
  put_text(out, ending.winner);
  out.put(ending.metrics.size());
  for (const Metric& metric : ending.metrics) out.put_signed(metric.value);
  out.put(ending.keyframes.size());
  for (const KeyframePlace& place : ending.keyframes) {
    out.put(bits(place.ticks));
    out.put(place.offset);
  }
  if (ending.winner.empty() && ending.stated != FightEnd::undecided)
    out.put(static_cast<std::uint64_t>(ending.stated));
  return std::string(out.bytes());
}

void decode(const std::string& bytes, Ending& ending, const Header& header, std::uint32_t version) {
  if (version < 3) {
    from_bytes(unpack(bytes), ending.ticks, ending.hash, ending.winner, ending.metrics,
               ending.keyframes);
    return check_scales(ending.metrics);
  }
  std::string_view in = bytes;
  ending.ticks = take_ticks(in);
  ending.hash = take_unsigned(in);
  ending.winner = take_text(in);
  const std::size_t count = take_count(in);
  if (count != 0 && count != header.metrics.size())
    throw Malformed("the metrics are not the header's");
  if (count != 0) ending.metrics = header.metrics;
  for (Metric& metric : ending.metrics) metric.value = take_signed(in);
  ending.keyframes.resize(take_count(in));
  for (KeyframePlace& place : ending.keyframes) {
    place.ticks = take_ticks(in);
    place.offset = take_unsigned(in);
  }
  if (ending.winner.empty() && !in.empty()) {
    ending.stated = static_cast<FightEnd>(take_bytes(in, 1)[0]);
    if (ending.stated != FightEnd::draw && ending.stated != FightEnd::timeout)
      throw Malformed("the ending is of no known kind");
  }
  if (!in.empty()) throw Malformed("a record is too long");
}

std::string encode(const Snapshot& keyframe, const Header& header) {
  Blobs blobs;
  blobs.reserve(header.fields.size());
  for (std::size_t i = 0; i < header.fields.size(); ++i) {
    blobs.emplace_back(header.fields[i].name,
                       write_column(header.fields[i], keyframe.columns[i], keyframe.units.size()));
  }
  return to_packed(keyframe.ticks, keyframe.hash, keyframe.units, blobs);
}

void decode(const std::string& bytes, Snapshot& keyframe, const Header& header) {
  keyframe = Snapshot(header.fields);
  Blobs blobs;
  from_bytes(unpack(bytes), keyframe.ticks, keyframe.hash, keyframe.units, blobs);
  if (blobs.size() != header.fields.size()) throw Malformed("a keyframe lacks fields");
  for (std::size_t i = 0; i < blobs.size(); ++i) {
    if (blobs[i].second.size() <
        keyframe.units.size() * (header.fields[i].list ? 1 : header.fields[i].parts.size()))
      throw Malformed("a keyframe's field is too short");
  }
  for (std::size_t i = 0; i < keyframe.units.size(); ++i) {
    if (keyframe.units[i].owner.raw() > i) throw Malformed("a unit comes before its owner");
  }
  keyframe.fit_columns();
  const Bounds bounds{keyframe.units.size(), header.symbols.size()};
  for (std::size_t i = 0; i < blobs.size(); ++i) {
    if (blobs[i].first != header.fields[i].name) throw Malformed("a keyframe has an unknown field");
    read_column(blobs[i].second, header.fields[i], bounds, keyframe.columns[i]);
  }
}

}  // namespace replay
}  // namespace skirmish
