#include "core/replay/renames.hpp"

#include <algorithm>

namespace skirmish::replay {
namespace {

/// Models may share a word, so one counts as gone also if some subject has lost its metric.
std::set<std::string> words_only_in(const Replay& ours, const Replay& theirs) {
  std::set<std::string> words(ours.header().symbols.begin(), ours.header().symbols.end());
  for (const std::string& word : theirs.header().symbols) words.erase(word);
  std::set<std::string> metrics;
  for (const Metric& metric : theirs.ending().metrics) metrics.insert(metric.name);
  for (const Metric& metric : ours.ending().metrics) {
    const std::size_t dot = metric.name.find('.');
    const std::size_t word = metric.name.find('.', dot + 1);
    if (word != std::string::npos && !metrics.contains(metric.name) &&
        metrics.contains(metric.name.substr(0, dot) + ".deaths"))
      words.insert(metric.name.substr(word + 1));
  }
  return words;
}

}  // namespace

// A word that was renamed in place has its old number.
Renames::Renames(const Replay& a, const Replay& b)
    : dropped_(words_only_in(a, b)), added_(words_only_in(b, a)) {
  const std::vector<std::string>& before = a.header().symbols;
  const std::vector<std::string>& after = b.header().symbols;
  for (std::size_t i = 0; before.size() == after.size() && i < before.size(); ++i) {
    if (before[i] != after[i] && dropped_.contains(before[i]) && added_.contains(after[i]))
      known_[before[i]] = after[i];
  }
}

bool Renames::explain(const Value& a, const Value& b) {
  if (a == b) return true;
  if (a.is(Value::Kind::text) && b.is(Value::Kind::text) && dropped_.contains(a.as_text())) {
    if (added_.contains(b.as_text())) known_[a.as_text()] = b.as_text();
    return true;
  }
  return !a.children().empty() &&
         std::ranges::equal(a.children(), b.children(),
                            [&](const Value& x, const Value& y) { return explain(x, y); });
}

}  // namespace skirmish::replay
