#include "core/scenario/load/tiled/file.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <cereal/external/base64.hpp>

#include "core/base/text.hpp"

namespace skirmish::tiled {
namespace {

constexpr std::size_t bytes_a_cell = 4;

/// With a zlib or a gzip header. Nothing if it is damaged, or comes to more than `most` bytes.
std::optional<std::string> inflated(const std::string& packed, std::size_t most) {
  constexpr int either_header = 32;
  std::vector<Bytef> in(packed.begin(), packed.end());
  std::vector<Bytef> out(most);
  z_stream stream{};
  stream.next_in = in.data();
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) return std::nullopt;
  return std::string(out.begin(), out.end() - stream.avail_out);
}

std::optional<std::string> unzstd(const std::string& packed, std::size_t most) {
  std::string out(most, '\0');
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(out.substr(0, size));
}

std::vector<bool> cells_in_base64(const File& file, Node holder, const std::string& compression,
                                  std::size_t cells) {
  std::string text = holder.text().get();
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  std::optional<std::string> bytes = cereal::base64::decode(text);
  if (compression == "zlib" || compression == "gzip") {
    bytes = inflated(*bytes, cells * bytes_a_cell);
  } else if (compression == "zstd") {
    bytes = unzstd(*bytes, cells * bytes_a_cell);
  } else if (!compression.empty()) {
    file.fail(holder, fmt::format("the compression {} is unknown; use zlib, gzip, zstd or none",
                                  quote(compression)));
  }
  if (!bytes || bytes->size() % bytes_a_cell != 0)
    file.fail(holder, "the tiles' data is damaged, or is longer than the layer");
  std::vector<bool> filled;
  for (std::size_t first = 0; first < bytes->size(); first += bytes_a_cell) {
    std::uint32_t gid = 0;
    for (std::size_t i = bytes_a_cell; i-- > 0;)
      gid = gid << 8U | static_cast<unsigned char>((*bytes)[first + i]);
    filled.push_back(unflipped(gid) != 0);
  }
  return filled;
}

}  // namespace

std::vector<bool> filled_cells(const File& file, Node data, Node holder, std::size_t cells) {
  std::vector<bool> filled;
  const auto add = [&](std::string_view digits) {
    const std::size_t first = digits.find_first_not_of(" \t\r\n");
    digits = first == std::string_view::npos
                 ? ""
                 : digits.substr(first, digits.find_last_not_of(" \t\r\n") + 1 - first);
    const std::optional<std::int64_t> gid = parse_integer(digits);
    if (!gid || *gid < 0 || *gid > 0xffff'ffffLL)
      file.fail(holder, fmt::format("{} is no number of a tile", quote(digits.substr(0, 40))));
    filled.push_back(unflipped(static_cast<std::uint32_t>(*gid)) != 0);
  };
  const std::string encoding = data.attribute("encoding").value();
  if (encoding == "base64") {
    filled = cells_in_base64(file, holder, data.attribute("compression").value(), cells);
  } else if (encoding == "csv") {
    for (const std::string_view digits : split(holder.text().get(), ',')) add(digits);
  } else if (encoding.empty()) {
    for (const Node tile : holder.children("tile")) add(tile.attribute("gid").as_string("0"));
  } else {
    file.fail(data, fmt::format("the encoding {} is unknown; use csv or base64", quote(encoding)));
  }
  if (filled.size() != cells)
    file.fail(holder, fmt::format("there are {} tiles, but the width and height make {}",
                                  filled.size(), cells));
  return filled;
}

}  // namespace skirmish::tiled
