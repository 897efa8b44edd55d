#include "core/batch/pairing.hpp"

#include <algorithm>

#include "core/batch/result_folder.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

std::vector<std::string> titles_in(const fs::path& folder) {
  std::vector<std::string> titles;
  LedgerReader reader(folder / ledger_name);
  std::shared_ptr<const Outline> last;
  for (RunResult run; reader.next(run); last = run.outline) {
    if (run.outline != last) titles.push_back(run.outline->title());
  }
  return titles;
}

/// Reads a ledger a scenario at a time. Going back to an earlier one starts it again.
class ScenarioReader {
 public:
  explicit ScenarioReader(const fs::path& folder)
      : file_(folder / ledger_name), titles_(titles_in(folder)) {}

  [[nodiscard]] const std::vector<std::string>& titles() const { return titles_; }

  /// Goes to the first run of a scenario; if there is no such scenario, `run` gives none.
  void open(const std::string& title) {
    const auto place = std::find(titles_.begin(), titles_.end(), title);
    open_ = nullptr;
    if (place == titles_.end()) return;
    if (!reader_ || place < position_) {
      reader_.emplace(file_);
      advance();
    }
    position_ = place + 1;
    while (has_run_ && run_.outline->title() != title) advance();
    open_ = run_.outline;
  }

  [[nodiscard]] const RunResult* run() const {
    return has_run_ && run_.outline == open_ ? &run_ : nullptr;
  }
  void advance() { has_run_ = reader_->next(run_); }

 private:
  fs::path file_;
  std::vector<std::string> titles_;
  std::vector<std::string>::iterator position_;
  std::optional<LedgerReader> reader_;
  std::shared_ptr<const Outline> open_;
  RunResult run_;
  bool has_run_ = false;
};

}  // namespace

void for_each_pair(const fs::path& a, const fs::path& b, bool any_names,
                   const std::function<void(const RunResult*, const RunResult*)>& visit) {
  ScenarioReader in_a(a);
  ScenarioReader in_b(b);
  const bool lone = any_names && in_a.titles().size() == 1 && in_b.titles().size() == 1;
  std::vector<std::string> titles = in_a.titles();
  for (const std::string& title : in_b.titles()) {
    if (!lone && std::count(in_a.titles().begin(), in_a.titles().end(), title) == 0)
      titles.push_back(title);
  }
  for (const std::string& title : titles) {
    in_a.open(title);
    in_b.open(lone ? in_b.titles()[0] : title);
    while (in_a.run() != nullptr || in_b.run() != nullptr) {
      const bool from_a =
          in_a.run() != nullptr && (in_b.run() == nullptr || in_a.run()->seed <= in_b.run()->seed);
      const bool from_b =
          in_b.run() != nullptr && (in_a.run() == nullptr || in_b.run()->seed <= in_a.run()->seed);
      visit(from_a ? in_a.run() : nullptr, from_b ? in_b.run() : nullptr);
      if (from_a) in_a.advance();
      if (from_b) in_b.advance();
    }
  }
}

}  // namespace skirmish
