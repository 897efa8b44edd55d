#include "core/replay/packing.hpp"

#include <zstd.h>

#include <memory>

#include "core/base/error.hpp"
#include "core/replay/records.hpp"

namespace skirmish::replay {
namespace {

constexpr std::uint64_t largest_unpacked = std::uint64_t{1} << 30U;

/// How hard it looks for repeats.
enum class Search : std::uint8_t { thorough, brief, token };

ZSTD_CCtx* begin_frame(Search search) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> own(ZSTD_createCCtx(),
                                                                              ZSTD_freeCCtx);
  if (!own) throw std::bad_alloc();
  ZSTD_CCtx_reset(own.get(), ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(own.get(), ZSTD_c_compressionLevel, 1);
  if (search == Search::thorough) return own.get();
  // With a tiny table it finds next to no repeats, and soon strides over the bytes.
  ZSTD_CCtx_setParameter(own.get(), ZSTD_c_hashLog, search == Search::brief ? 10 : 6);
  ZSTD_CCtx_setParameter(own.get(), ZSTD_c_minMatch, 7);
  return own.get();
}

/// Appends to `packed`.
void feed(ZSTD_CCtx* context, std::string_view piece, ZSTD_EndDirective then, std::string& packed) {
  thread_local Scratch<char> room;
  ZSTD_inBuffer in{piece.data(), piece.size(), 0};
  const std::size_t size = ZSTD_compressBound(piece.size());
  for (std::size_t left = 1; left != 0;) {
    ZSTD_outBuffer out{room.room_for(size), size, 0};
    left = ZSTD_compressStream2(context, &out, &in, then);
    if (ZSTD_isError(left) != 0)
      throw IoError(std::string("cannot compress: ") + ZSTD_getErrorName(left));
    packed.append(room.data(), out.pos);
  }
}

}  // namespace

std::streamsize Packer::xsputn(const char* bytes, std::streamsize size) {
  add({bytes, static_cast<std::size_t>(size)});
  return size;
}

void Packer::add(std::string_view bytes, PackingHabit* habit) {
  constexpr std::size_t own_block = 4096;
  constexpr std::size_t own_frame = std::size_t{16} << 10U;
  constexpr std::size_t longest = std::size_t{1} << 20U;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view piece = rest.substr(0, longest);
    rest.remove_prefix(piece.size());
    if (habit != nullptr && piece.size() >= own_frame) {
      pack_gathered();
      pack_long(piece, *habit);
      continue;
    }
    gathered_ += piece;
    has_streams_ |= habit != nullptr;
    if (piece.size() >= own_block) stops_.push_back(gathered_.size());
    if (gathered_.size() >= longest) pack_gathered();
  }
}

void Packer::pack_gathered() {
  if (gathered_.empty()) return;
  ZSTD_CCtx* const context = begin_frame(has_streams_ ? Search::brief : Search::thorough);
  ZSTD_CCtx_setPledgedSrcSize(context, gathered_.size());
  const std::string_view all = gathered_;
  std::size_t start = 0;
  for (const std::size_t stop : stops_) {
    feed(context, all.substr(start, stop - start), ZSTD_e_flush, packed_);
    start = stop;
  }
  feed(context, all.substr(start), ZSTD_e_end, packed_);
  gathered_.clear();
  stops_.clear();
}

void Packer::pack_long(std::string_view piece, PackingHabit& habit) {
  // A run's first ticks are unlike the rest, and the rest may drift.
  const std::uint64_t number = habit.pieces++;
  if (number > 1 && number % 8 != 0)
    return feed(begin_frame(habit.seeks_repeats ? Search::thorough : Search::token), piece,
                ZSTD_e_end, packed_);
  std::string sought;
  std::string plain;
  feed(begin_frame(Search::thorough), piece, ZSTD_e_end, sought);
  feed(begin_frame(Search::token), piece, ZSTD_e_end, plain);
  habit.seeks_repeats = sought.size() < plain.size() - plain.size() / 16;
  packed_ += sought.size() < plain.size() ? sought : plain;
}

std::string Packer::finish() {
  pack_gathered();
  return std::move(packed_);
}

std::string pack(const std::string& bytes) {
  Packer packer;
  packer.add(bytes);
  return packer.finish();
}

std::string unpack(std::string_view packed) {
  std::uint64_t size = 0;
  for (std::string_view rest = packed; !rest.empty();) {
    const std::size_t frame = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    const std::uint64_t content = ZSTD_getFrameContentSize(rest.data(), rest.size());
    // No block of zstd's gives more than 128 KiB for 4 bytes.
    if (ZSTD_isError(frame) != 0 ||
        content > std::min<std::uint64_t>(largest_unpacked - size, frame << 15U))
      throw Malformed("compressed data gives no believable size");
    size += content;
    rest.remove_prefix(frame);
  }
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) {
    throw Malformed("compressed data does not unpack");
  }
  return bytes;
}

}  // namespace skirmish::replay
