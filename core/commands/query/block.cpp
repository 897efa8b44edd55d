#include "core/commands/query/block.hpp"

#include <algorithm>
#include <bit>
#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cmath>
#include <numeric>
#include <sstream>

#include "core/base/hash.hpp"

namespace skirmish::sql {

Key key_of(const Cell& cell) {
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return *whole;
  if (const auto* decimal = std::get_if<double>(&cell)) return std::bit_cast<Key>(*decimal);
  if (const auto* text = std::get_if<std::string>(&cell)) return static_cast<Key>(name_key(*text));
  return std::numeric_limits<Key>::min();
}

Key joined_key(Key so_far, Key next) {
  return static_cast<Key>(
      chain(static_cast<std::uint64_t>(so_far), static_cast<std::uint64_t>(next)));
}

Cell number_cell(double number) {
  constexpr double end_of_integers = 0x1p63;
  if (std::isnan(number)) return {};
  if (number != std::floor(number) || number < -end_of_integers || number >= end_of_integers)
    return number;
  return static_cast<std::int64_t>(number);
}

Block::Block(Table table, std::string_view bytes) : Block(table) {
  std::istringstream in{std::string(bytes)};
  cereal::BinaryInputArchive archive(in);
  archive(codes_, cells_, keys_, text_bytes_);
}

std::string Block::packed() const {
  std::ostringstream out;
  cereal::BinaryOutputArchive archive(out);
  archive(codes_, cells_, keys_, text_bytes_);
  return std::move(out).str();
}

Block::Code Block::code_of(Cell cell) {
  if (std::holds_alternative<std::monostate>(cell)) return null;
  if (const auto* whole = std::get_if<std::int64_t>(&cell); whole != nullptr && *whole >> 31 == 0)
    return code_of(*whole);
  if (const auto* text = std::get_if<std::string>(&cell)) text_bytes_ += text->size();
  keys_.push_back(key_of(cell));
  cells_.push_back(std::move(cell));
  return static_cast<Code>(cells_.size() - 1) * 2;
}

void Block::add_row(std::span<const Code> codes) {
  codes_.insert(codes_.end(), codes.begin(), codes.end());
}

std::size_t Block::bytes() const {
  return sizeof(Block) + codes_.size() * sizeof(Code) +
         cells_.size() * (sizeof(Cell) + sizeof(Key)) + text_bytes_;
}

Key Block::key(Row row, const std::vector<std::size_t>& columns) const {
  Key joined = 0;
  for (const std::size_t column : columns) joined = joined_key(joined, key(row, column));
  return joined;
}

std::span<const Block::Row> Block::all_rows() {
  if (all_rows_.empty()) {
    all_rows_.resize(rows());
    std::iota(all_rows_.begin(), all_rows_.end(), Row{0});
  }
  return all_rows_;
}

std::span<const Block::Row> Block::candidates(const std::vector<std::size_t>& columns, Key key) {
  constexpr int searches_without_index = 8;
  if (columns.empty()) return all_rows();
  Index& index = indexes_[columns];
  if (index.searches < searches_without_index) {
    ++index.searches;
    return all_rows();
  }
  if (index.rows.empty()) {
    std::vector<std::pair<Key, Row>> sorted;
    for (const Row row : all_rows()) sorted.emplace_back(this->key(row, columns), row);
    std::ranges::sort(sorted);
    for (const auto& [joined, row] : sorted) {
      index.keys.push_back(joined);
      index.rows.push_back(row);
    }
  }
  const auto found = std::ranges::equal_range(index.keys, key);
  return std::span(index.rows)
      .subspan(static_cast<std::size_t>(found.begin() - index.keys.begin()), found.size());
}

}  // namespace skirmish::sql
