#include "core/replay/frames.hpp"

#include <fmt/core.h>

#include "core/base/checksum.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"

namespace skirmish::replay {
namespace {

constexpr std::size_t version_size = 4;
constexpr std::size_t word_size = 8;

std::string little_endian(std::uint64_t value, std::size_t size = word_size) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(value >> (8 * i));
  return bytes;
}

std::uint64_t from_little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return value;
}

/// Seeded with the offset, so that a frame is valid only in its own place.
std::string checksum(std::string_view head, std::string_view payload, std::uint64_t offset) {
  return little_endian(skirmish::checksum(payload, skirmish::checksum(head, offset)));
}

std::string preamble(std::uint64_t version) {
  const std::string head = std::string(magic) + little_endian(version, version_size);
  return head + checksum(head, "", 0);
}

std::string trailer(std::uint64_t ending_offset) {
  return little_endian(ending_offset) + std::string(magic);
}

}  // namespace

FrameWriter::FrameWriter(std::ostream& out, std::uint32_t version)
    : out_(out), preamble_(preamble(version)) {
  put(preamble_);
}

void FrameWriter::start_over() {
  offset_ = 0;
  put(preamble_);
}

std::uint64_t FrameWriter::write(FrameKind kind, const std::string& payload) {
  const std::uint64_t start = offset_;
  const std::string head = static_cast<char>(kind) + little_endian(payload.size());
  put(head);
  put(payload);
  put(checksum(head, payload, start));
  if (kind == FrameKind::ending) put(trailer(start));
  return start;
}

void FrameWriter::put(const std::string& bytes) {
  out_.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  offset_ += bytes.size();
}

FrameReader::FrameReader(const std::filesystem::path& path) : name_(path_text(path)) {
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", name_, error.message()));
  in_.open(path, std::ios::binary);
  if (!in_)
    throw IoError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));

  std::string bytes;
  take(bytes, preamble(0).size());
  if (!bytes.starts_with(magic)) damaged("it does not begin as a replay does");
  const std::uint64_t version = from_little_endian(bytes.substr(magic.size(), version_size));
  if (bytes != preamble(version) || version == 0) damaged("the format version fails its checksum");
  if (version > format_version) {
    throw InputError(
        fmt::format("{} has replay format {}, and this build reads up to {}; use a newer Skirmish",
                    name_, version, format_version));
  }
  version_ = static_cast<std::uint32_t>(version);
}

void FrameReader::read(Frame& frame) {
  frame_offset_ = offset_;
  std::string head;
  std::string tail;
  take(head, 1 + word_size);
  take(frame.payload, from_little_endian(std::string_view(head).substr(1)));
  take(tail, word_size);
  if (tail != checksum(head, frame.payload, frame_offset_)) damaged("the frame fails its checksum");
  frame.kind = static_cast<FrameKind>(head[0]);
  if (frame.kind != FrameKind::ending) return;
  const std::string expected = trailer(frame_offset_);
  take(tail, expected.size());
  if (tail != expected) damaged("the trailer is wrong");
  if (offset_ != size_) damaged("bytes follow the trailer");
}

void FrameReader::seek(std::uint64_t offset) {
  offset_ = offset;
  in_.seekg(static_cast<std::streamoff>(offset));
}

void FrameReader::take(std::string& bytes, std::uint64_t count) {
  if (count > size_ - offset_) damaged("the file ends too soon");
  bytes.resize(count);
  if (!in_.read(bytes.data(), static_cast<std::streamsize>(count))) damaged("reading failed");
  offset_ += count;
}

void FrameReader::damaged(const std::string& cause) const {
  throw IoError(fmt::format("{}: damaged replay at offset {}: {}; {}", name_, frame_offset_, cause,
                            good_ticks_ > 0
                                ? fmt::format("the last good tick is {}", good_ticks_ - 1)
                                : "there is no good tick"));
}

}  // namespace skirmish::replay
