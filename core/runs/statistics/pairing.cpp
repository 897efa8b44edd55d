#include "core/runs/statistics/pairing.hpp"

#include <map>

namespace skirmish {

std::vector<EntryPair> pair_entries(const StoredBatch& a, const StoredBatch& b, bool any_names) {
  if (any_names && a.entries().size() == 1 && b.entries().size() == 1)
    return {{a.entries().data(), b.entries().data()}};
  std::vector<EntryPair> pairs;
  std::map<std::string, std::size_t> places;
  for (const StoredBatch::Entry& entry : a.entries()) {
    places[entry.info().key()] = pairs.size();
    pairs.push_back({&entry});
  }
  for (const StoredBatch::Entry& entry : b.entries()) {
    const auto twin = places.extract(entry.info().key());
    (twin ? pairs[twin.mapped()] : pairs.emplace_back()).b = &entry;
  }
  return pairs;
}

void for_each_seed(StoredBatch& a, StoredBatch& b, const EntryPair& pair,
                   const std::function<void(const RunResult*, const RunResult*)>& visit) {
  StoredBatch::Runs in_a = a.runs_of(pair.a);
  StoredBatch::Runs in_b = b.runs_of(pair.b);
  while (in_a.current() != nullptr || in_b.current() != nullptr) {
    const RunResult* ours = in_a.current();
    const RunResult* theirs = in_b.current();
    if (ours != nullptr && theirs != nullptr && ours->seed != theirs->seed)
      (ours->seed < theirs->seed ? theirs : ours) = nullptr;
    visit(ours, theirs);
    if (ours != nullptr) in_a.advance();
    if (theirs != nullptr) in_b.advance();
  }
}

}  // namespace skirmish
