#pragma once

#include <cstdint>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

// Into zstd, and out of it. Packed bytes are any number of zstd's frames, whose contents join up.
namespace skirmish::replay {

/// Learns whether it pays to look for repeats in the long pieces of one stream. In many of a
/// crowd's streams they are short and come by chance: a plain Huffman code is then smaller, and
/// three times as quick.
struct PackingHabit {
  std::uint64_t pieces = 0;
  bool seeks_repeats = true;
};

/// Compresses what is written to it.
class Packer : public std::streambuf {
 public:
  /// Without a habit for its long pieces, it always looks for repeats in them.
  void add(std::string_view bytes, PackingHabit* habit = nullptr);
  [[nodiscard]] std::string finish();

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override;
  void pack_gathered();
  void pack_long(std::string_view piece, PackingHabit& habit);

  std::string gathered_;            // Short pieces, which share a frame.
  std::vector<std::size_t> stops_;  // Where in them a block ends, and with it a Huffman code.
  bool has_streams_ = false;  // Their repeats are long or not worth finding, unlike those of text.
  std::string packed_;
};

[[nodiscard]] std::string pack(const std::string& bytes);
/// Throws `Malformed`.
[[nodiscard]] std::string unpack(std::string_view packed);

}  // namespace skirmish::replay
