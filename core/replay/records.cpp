#include "core/replay/records.hpp"

#include <zstd.h>

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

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

template <class Archive>
void serialize(Archive& archive, Part& part) {
  archive(part.name, part.kind, part.choices);
}
template <class Archive>
void save(Archive& archive, const FieldInfo& field) {
  archive(field.name, field.aspect, field.list, field.explains, field.parts);
}
// Cereal would copy any byte into a bool.
template <class Archive>
void load(Archive& archive, FieldInfo& field) {
  std::uint8_t list = 0;
  std::uint8_t explains = 0;
  archive(field.name, field.aspect, list, explains, field.parts);
  if (list > 1 || explains > 1) throw cereal::Exception("not a flag");
  field.list = list == 1;
  field.explains = explains == 1;
}
template <class Archive>
void serialize(Archive& archive, TickHash& hash) {
  archive(hash.behaviour, hash.mind);
}
template <class Archive>
void save(Archive& archive, const UnitRecord& unit) {
  archive(unit.name, unit.type, unit.faction, unit.spawn, unit.owner.raw());
}
template <class Archive>
void load(Archive& archive, UnitRecord& unit) {
  std::uint32_t owner = 0;
  archive(unit.name, unit.type, unit.faction, unit.spawn, owner);
  unit.owner = UnitId::from_raw(owner);
}

namespace replay {

template <class Archive>
void serialize(Archive& archive, Header& header) {
  archive(header.name, header.seed, header.tick_ms, header.build, header.scenario, header.fields,
          header.symbols, header.groups);
}
template <class Archive>
void serialize(Archive& archive, NewUnit& unit) {
  archive(unit.tick, unit.record);
}
template <class Archive>
void serialize(Archive& archive, Metric& metric) {
  archive(metric.name, metric.value, metric.scale);
}
template <class Archive>
void serialize(Archive& archive, KeyframePlace& place) {
  archive(place.ticks, place.offset);
}

namespace {

using Blobs = std::vector<std::pair<std::string, std::string>>;

constexpr int compression_level = 1;
constexpr std::uint64_t largest_unpacked = std::uint64_t{1} << 30U;

void write_to(std::streambuf& buffer, const auto&... values) {
  std::ostream out(&buffer);
  cereal::PortableBinaryOutputArchive archive(
      out, cereal::PortableBinaryOutputArchive::Options::LittleEndian());
  archive(values...);
}

std::string to_bytes(const auto&... values) {
  std::stringbuf buffer;
  write_to(buffer, values...);
  return std::move(buffer).str();
}

struct ByteCounter : std::streambuf {
  std::size_t count = 0;

  std::streamsize xsputn(const char* /*bytes*/, std::streamsize size) override {
    count += static_cast<std::size_t>(size);
    return size;
  }
};

/// Compresses what is written to it. A long piece ends a block, and so has a code of its own.
class Packer : public std::streambuf {
 public:
  explicit Packer(std::size_t total) {
    ZSTD_CCtx_reset(context(), ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setPledgedSrcSize(context(), total);
  }

  std::string finish() {
    feed({nullptr, 0, 0}, ZSTD_e_end);
    packed_.resize(size_);
    return std::move(packed_);
  }

 private:
  static ZSTD_CCtx* context() {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> own(ZSTD_createCCtx(),
                                                                                ZSTD_freeCCtx);
    return own.get();
  }

  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    constexpr std::streamsize long_piece = 1024;
    feed({bytes, static_cast<std::size_t>(size), 0},
         size < long_piece ? ZSTD_e_continue : ZSTD_e_flush);
    return size;
  }

  void feed(ZSTD_inBuffer in, ZSTD_EndDirective directive) {
    for (std::size_t left = 1; in.pos < in.size || (directive != ZSTD_e_continue && left != 0);) {
      if (size_ == packed_.size()) packed_.resize(2 * size_ + 4096);
      ZSTD_outBuffer out{packed_.data(), packed_.size(), size_};
      left = ZSTD_compressStream2(context(), &out, &in, directive);
      if (ZSTD_isError(left) != 0)
        throw IoError(std::string("cannot compress: ") + ZSTD_getErrorName(left));
      size_ = out.pos;
    }
  }

  std::string packed_;
  std::size_t size_ = 0;
};

std::string to_packed(const auto&... values) {
  ByteCounter counter;
  write_to(counter, values...);
  Packer packer(counter.count);
  write_to(packer, values...);
  return packer.finish();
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

}  // namespace

std::string pack(const std::string& bytes) {
  Packer packer(bytes.size());
  packer.sputn(bytes.data(), std::ssize(bytes));
  return packer.finish();
}

std::string unpack(const std::string& packed) {
  const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  // No block of zstd's gives more than 128 KiB for 4 bytes.
  if (size > std::min<std::uint64_t>(largest_unpacked, packed.size() << 15U))
    throw Malformed("compressed data gives no believable size");
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) {
    throw Malformed("compressed data does not unpack");
  }
  return bytes;
}

std::string encode(const Header& header) { return to_packed(header); }

void decode(const std::string& bytes, Header& header) {
  from_bytes(unpack(bytes), header);
  if (header.symbols.empty() || header.tick_ms < 1) throw Malformed("the header is incomplete");
  for (const FieldInfo& field : header.fields) {
    const bool known = std::all_of(field.parts.begin(), field.parts.end(), [](const Part& part) {
      return part.kind < PartKind::choice || part.kind == PartKind::real ||
             (part.kind == PartKind::choice && !part.choices.empty());
    });
    if (field.parts.empty() || !known || field.aspect > Aspect::mind)
      throw Malformed("a field has no known form");
  }
  const Layout checked(header);
}

std::string encode(const Chunk& chunk) {
  return to_bytes(chunk.first_tick, chunk.hashes, chunk.packed_body);
}

void decode(const std::string& bytes, Chunk& chunk) {
  from_bytes(bytes, chunk.first_tick, chunk.hashes, chunk.packed_body);
}

std::string encode(const ChunkBody& body) { return to_packed(body.new_units, body.streams); }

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
