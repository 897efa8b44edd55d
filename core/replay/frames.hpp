#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "core/base/ids.hpp"

// The outer layer of a replay: a preamble, checksummed frames, and a trailer.
namespace skirmish::replay {

inline constexpr std::uint32_t format_version = 3;

/// As in PNG, these bytes show up a transfer that changed line ends or cleared high bits.
inline constexpr std::string_view magic = "\x89SKR\r\n\x1a\n";

enum class FrameKind : char { header = 'H', keyframe = 'K', chunk = 'C', cut = 'X', ending = 'E' };

class FrameWriter {
 public:
  /// Writes the preamble.
  explicit FrameWriter(std::ostream& out, std::uint32_t version = format_version);

  /// Begins another replay, with its preamble.
  void start_over();
  /// Returns the frame's offset. An ending is followed by the trailer.
  std::uint64_t write(FrameKind kind, const std::string& payload);

 private:
  void put(const std::string& bytes);

  std::ostream& out_;
  std::string preamble_;
  std::uint64_t offset_ = 0;
};

struct Frame {
  FrameKind kind = FrameKind::header;
  std::string payload;
};

class FrameReader {
 public:
  /// Checks the preamble. A missing file or a newer format is an `InputError`.
  explicit FrameReader(const std::filesystem::path& path);

  /// Reads and checks the next frame, and after an ending the trailer too.
  void read(Frame& frame);
  void seek(std::uint64_t offset);
  /// Of the frame read last.
  [[nodiscard]] std::uint64_t frame_offset() const { return frame_offset_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }

  /// Says that this many ticks have been read whole, for the messages of later damage.
  void set_good_ticks(Tick ticks) { good_ticks_ = ticks; }
  /// Throws the `IoError` for damage in the current frame.
  [[noreturn]] void damaged(const std::string& cause) const;

 private:
  void take(std::string& bytes, std::uint64_t count);

  std::string name_;
  std::ifstream in_;
  std::uint32_t version_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t frame_offset_ = 0;
  Tick good_ticks_ = 0;
};

}  // namespace skirmish::replay
