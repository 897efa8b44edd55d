#include "core/scenario/load/row_account.hpp"

#include <fmt/core.h>
#include <utility>

#include "core/base/text.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/table_row.hpp"

namespace skirmish {
namespace {

thread_local RowAccounts* current_accounts = nullptr;

}  // namespace

RowAccounts::RowAccounts() : outer_(std::exchange(current_accounts, this)) {}
RowAccounts::~RowAccounts() { current_accounts = outer_; }

void account_for_row(Setup& setup, const Value& row, const std::string& row_name,
                     const CellEffect& effect_of) {
  using Account = RowAccounts::Row;
  Account* account = current_accounts != nullptr
                         ? &current_accounts->rows.emplace_back(Account{row_name, row.where()})
                         : nullptr;
  const auto file_under = [&](std::vector<std::string> Account::*list, const Value& cell) {
    if (account != nullptr) (account->*list).push_back(cell.key());
  };
  for (const Value& cell : row.children()) {
    // A table within a row is made of rows, which are accounted for on their own.
    if (!cell.children().empty() || (cell.is(Value::Kind::text) && trim(cell.as_text()).empty()))
      continue;
    if (CellsRead::contains(cell)) {
      file_under(&Account::read, cell);
      continue;
    }
    const std::optional<std::string> effect = effect_of(cell);
    file_under(effect ? &Account::reported : &Account::without_effect, cell);
    if (!effect) continue;
    if (effect->empty()) file_under(&Account::unknown, cell);
    setup.warn(
        cell.where(), approximated,
        fmt::format("{} = {} in {} is not simulated; {}", cell.key(), print_inline(cell), row_name,
                    effect->empty() ? "what it does is not known" : "in the game it " + *effect));
  }
}

}  // namespace skirmish
