#include "core/replay/records.hpp"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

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

void serialize(auto& archive, Header& header) {
  archive(header.name, header.seed, header.tick_ms, header.build, header.scenario, header.fields,
          header.symbols, header.groups);
}
void serialize(auto& archive, NewUnit& unit) { archive(unit.tick, unit.record); }
void serialize(auto& archive, Metric& metric) { archive(metric.name, metric.value, metric.scale); }
void serialize(auto& archive, KeyframePlace& place) { archive(place.ticks, place.offset); }

namespace {

using Blobs = std::vector<std::pair<std::string, std::string>>;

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

/// As a list of strings, each of which is packed by its own habit.
struct Streams {
  std::span<const std::string_view> all;
  std::span<PackingHabit> habits;
  Packer& packer;

  void save(auto& archive) const {
    archive(cereal::make_size_tag(cereal::size_type{all.size()}));
    for (std::size_t i = 0; i < all.size(); ++i) {
      packer.follow(&habits[i]);
      archive(cereal::make_size_tag(cereal::size_type{all[i].size()}));
      // On a big-endian host, Cereal would write it a byte at a time.
      packer.sputn(all[i].data(), std::ssize(all[i]));
    }
  }
};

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

std::string encode(const Header& header) { return to_packed(header, header.rules); }

void decode(const std::string& bytes, Header& header, std::uint32_t version) {
  if (version == 1) {
    from_bytes(unpack(bytes), header);
  } else {
    from_bytes(unpack(bytes), header, header.rules);
  }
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
  std::stringbuf buffer;
  write_to(buffer, chunk.first_tick, chunk.hashes, chunk.packed_body);
  return std::move(buffer).str();
}

void decode(const std::string& bytes, Chunk& chunk) {
  from_bytes(bytes, chunk.first_tick, chunk.hashes, chunk.packed_body);
}

std::string encode_body(const std::vector<NewUnit>& new_units,
                        std::span<const std::string_view> streams, std::span<PackingHabit> habits) {
  Packer packer;
  write_to(packer, new_units, Streams{streams, habits, packer});
  return packer.finish();
}

void decode(const std::string& bytes, ChunkBody& body) {
  from_bytes(unpack(bytes), body.new_units, body.streams);
}

std::string encode(const Ending& ending) {
  return to_packed(ending.ticks, ending.hash, ending.winner, ending.metrics, ending.keyframes);
}

void decode(const std::string& bytes, Ending& ending) {
  from_bytes(unpack(bytes), ending.ticks, ending.hash, ending.winner, ending.metrics,
             ending.keyframes);
  for (const Metric& metric : ending.metrics) {
    if (metric.scale != 1 && metric.scale != 1000) throw Malformed("a metric has no known scale");
  }
}

std::string encode(const Snapshot& keyframe, const Header& header) {
  Blobs blobs;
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
