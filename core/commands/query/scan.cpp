#include "core/commands/query/scan.hpp"

namespace skirmish::sql {
namespace {

Database& with_key_table(Database& scratch) {
  scratch.execute(
      "BEGIN; CREATE TABLE keys (key, place, number, entry, seed, PRIMARY KEY (key, place))"
      " WITHOUT ROWID");
  return scratch;
}

}  // namespace

RunsByKey::RunsByKey()
    : insert_(with_key_table(scratch_), "INSERT INTO keys VALUES (?, ?, ?, ?, ?)"),
      select_(scratch_, "SELECT number, entry, seed FROM keys WHERE key = ? ORDER BY place") {}

void RunsByKey::add(std::vector<Key> keys, const RunRef& run) {
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  ++added_;
  for (const Key key : keys)
    insert_.with(key, added_, run.number, static_cast<std::int64_t>(run.entry), run.seed).step();
}

void RunsByKey::start(Key key) { select_.with(key); }

std::optional<RunRef> RunsByKey::next() {
  return select_.step() ? std::optional(RunRef::in(select_)) : std::nullopt;
}

Scan::Scan(BlockStore& store, Table table, const std::vector<RunOrder>& order)
    : filter(columns_of(table).size()),
      store_(store),
      table_(table),
      selection_(store.runs(), order) {
  if (table != Table::events) return;
  kind_column_ = place_of(table, "event");
  sequence_column_ = place_of(table, "sequence");
}

std::int64_t Scan::row_id() const {
  return run().number << 32U | (sequence_column_ ? block_->key(row(), *sequence_column_) : row());
}

void Scan::start() {
  ++starts_;
  block_.reset();
  if (std::ranges::any_of(filter, &Allowed::is_empty)) return;
  sort_columns();
  choose_runs();
  if (page_.empty()) return;
  fetch_block();
  settle();
}

void Scan::advance() {
  rows_ = rows_.subspan(1);
  settle();
}

void Scan::sort_columns() {
  limited_columns_.clear();
  single_columns_.clear();
  single_key_ = 0;
  for (std::size_t column = run_columns; column < filter.size(); ++column) {
    if (!filter[column].is_open()) limited_columns_.push_back(column);
    if (!filter[column].is_single()) continue;
    single_columns_.push_back(column);
    single_key_ = joined_key(single_key_, filter[column].low);
  }
}

void Scan::choose_runs() {
  constexpr std::size_t most_efforts = 16'384;
  constexpr Effort worth_an_index{.searches = 4, .blocks = 64};
  const std::span<const Allowed> of_runs = std::span(filter).first(run_columns);
  run_place_ = 0;
  effort_ = nullptr;
  if (std::ranges::equal(of_runs, page_filter_)) return;

  goes_by_key_ = false;
  if (!single_columns_.empty() && !filter[seed_column].is_single()) {
    Key choice = kind_column_ ? filter[*kind_column_].hashed_into(0) : 0;
    for (const Allowed& allowed : of_runs) choice = allowed.hashed_into(choice);
    for (const std::size_t column : single_columns_)
      choice = joined_key(choice, static_cast<Key>(column));
    if (efforts_.size() == most_efforts) {
      efforts_.clear();
      runs_by_key_.reset();
    }
    Effort& effort = efforts_[choice];
    if (!effort.is_indexed && ++effort.searches >= worth_an_index.searches &&
        effort.blocks >= worth_an_index.blocks) {
      index_runs(choice);
      effort.is_indexed = true;
    }
    effort_ = &effort;
    goes_by_key_ = effort.is_indexed;
    if (goes_by_key_) runs_by_key_->start(joined_key(choice, single_key_));
  }
  if (!goes_by_key_) selection_.start(filter);
  page_.clear();
  is_last_page_ = false;
  turn_page();
  if (is_last_page_ && !goes_by_key_) page_filter_.assign(of_runs.begin(), of_runs.end());
}

void Scan::index_runs(Key choice) {
  if (!runs_by_key_) runs_by_key_ = std::make_unique<RunsByKey>();
  selection_.start(filter);
  page_.clear();
  for (is_last_page_ = false; turn_page();) {
    for (; run_place_ < page_.size(); ++run_place_) {
      fetch_block();
      std::vector<Key> keys;
      for (Block::Row row = 0; row < block_->rows(); ++row) {
        if (!kind_column_ || filter[*kind_column_].has(block_->key(row, *kind_column_)))
          keys.push_back(joined_key(choice, block_->key(row, single_columns_)));
      }
      runs_by_key_->add(std::move(keys), run());
    }
  }
  block_.reset();
}

// Pages grow, so that a query that ends early has read few runs in vain.
bool Scan::turn_page() {
  constexpr std::size_t least = 2;
  constexpr std::size_t most = 1024;
  if (is_last_page_) return false;
  const std::size_t size = std::clamp(2 * page_.size(), least, most);
  page_.clear();
  page_filter_.clear();
  run_place_ = 0;
  while (!is_last_page_ && page_.size() < size) {
    const std::optional<RunRef> run = goes_by_key_ ? runs_by_key_->next() : selection_.next();
    if (run) page_.push_back(*run);
    is_last_page_ = !run;
  }
  return !page_.empty();
}

void Scan::fetch_block() {
  block_ = store_.get({table_, run(), kind_column_ ? &filter[*kind_column_] : nullptr,
                       std::span(page_).subspan(run_place_ + 1),
                       starts_ > 1 && filter[seed_column].is_single()});
  if (effort_ != nullptr) ++effort_->blocks;
  rows_ = block_->candidates(single_columns_, single_key_);
  for (const std::size_t column : limited_columns_) {
    if (columns_of(table_)[column].type != Type::rising) continue;
    const auto key = [&](Block::Row row) { return block_->key(row, column); };
    rows_ = {std::ranges::lower_bound(rows_, filter[column].low, {}, key),
             std::ranges::upper_bound(rows_, filter[column].high, {}, key)};
  }
}

void Scan::settle() {
  const auto is_allowed = [&](Block::Row row) {
    return std::ranges::all_of(limited_columns_, [&](std::size_t column) {
      return filter[column].has(block_->key(row, column));
    });
  };
  for (;;) {
    rows_ = {std::ranges::find_if(rows_, is_allowed), rows_.end()};
    if (!rows_.empty()) return;
    if (++run_place_ == page_.size() && !turn_page()) return block_.reset();
    fetch_block();
  }
}

}  // namespace skirmish::sql
