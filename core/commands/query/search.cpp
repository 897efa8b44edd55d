#include "core/commands/query/search.hpp"

#include <utility>

namespace skirmish::sql {

std::size_t Search::Found::bytes() const {
  return rows.bytes() + runs.size() * (sizeof(RunRef) + sizeof(std::int64_t));
}

void Search::start() {
  noted_.reset();
  known_ = nullptr;
  if (std::exchange(has_started_, true) && !filter()[seed_column].is_single()) {
    if (const auto found = remembered_.find(filter()); found != remembered_.end()) {
      known_ = &found->second;
      place_ = 0;
      return;
    }
    noted_ = Found{Block(table_)};
    noted_codes_.clear();
  }
  scan_.start();
  if (noted_) note_row();
}

void Search::advance() {
  if (known_ != nullptr) {
    ++place_;
    return;
  }
  scan_.advance();
  if (noted_) note_row();
}

void Search::note_row() {
  constexpr std::size_t most_bytes = std::size_t{4} << 20U;
  if (!noted_ || noted_->bytes() > most_bytes) return noted_.reset();
  Found& found = *noted_;
  if (scan_.is_over()) {
    std::size_t bytes = found.bytes();
    for (const Allowed& allowed : filter())
      bytes += sizeof(Allowed) + (allowed.keys ? allowed.keys->size() * sizeof(Key) : 0);
    if (remembered_bytes_ + bytes > most_bytes) {
      remembered_.clear();
      remembered_bytes_ = 0;
    }
    remembered_bytes_ += bytes;
    remembered_.emplace(filter(), std::move(found));
    return noted_.reset();
  }
  std::vector<Block::Code> codes;
  for (std::size_t column = run_columns; column < filter().size(); ++column) {
    const Cell* cell = scan_.block().listed_cell(scan_.row(), column);
    if (cell == nullptr) {
      codes.push_back(found.rows.code_of(scan_.block().key(scan_.row(), column)));
      continue;
    }
    Block::Code& code = noted_codes_[*cell];
    if (code == Block::null) code = found.rows.code_of(*cell);
    codes.push_back(code);
  }
  found.rows.add_row(codes);
  found.runs.push_back(scan_.run());
  found.row_ids.push_back(scan_.row_id());
}

}  // namespace skirmish::sql
