#include <fmt/core.h>

#include <deque>
#include <map>

#include "core/base/text.hpp"
#include "core/batch/batch.hpp"
#include "core/batch/result_folder.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

/// The folders by shard. Throws unless they are all the shards of one batch, once each.
std::vector<fs::path> sort_shards(const std::vector<fs::path>& folders, const fs::path& out,
                                  LedgerHead& first) {
  constexpr std::size_t most_named = 10;
  std::map<std::uint64_t, fs::path> by_index;
  for (const fs::path& folder : folders) {
    const LedgerHead head = LedgerReader(folder / ledger_name).head();
    if (by_index.empty()) first = head;
    if (head.batch != first.batch || head.shard.count != first.shard.count) {
      throw InputError(
          fmt::format("{} and {} are not of one batch: their scenarios, seeds, options or numbers "
                      "of shards differ",
                      folders[0].string(), folder.string()));
    }
    if (const auto [earlier, is_new] = by_index.emplace(head.shard.index, folder); !is_new) {
      throw InputError(fmt::format("{} and {} are both shard {}/{}", earlier->second.string(),
                                   folder.string(), head.shard.index, head.shard.count));
    }
    if (std::error_code error; fs::equivalent(folder, out, error))
      throw InputError("--out must not be one of the shards");
  }
  std::vector<fs::path> sorted;
  std::vector<std::string> missing;
  for (std::uint64_t i = 0; i < first.shard.count && missing.size() < most_named; ++i) {
    if (by_index.contains(i)) {
      sorted.push_back(by_index[i]);
    } else {
      missing.push_back(fmt::format("{}/{}", i, first.shard.count));
    }
  }
  if (!missing.empty())
    throw InputError("missing shards: " + join(missing, ", ") +
                     (missing.size() == most_named ? " and maybe more" : ""));
  return sorted;
}

void copy_into(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::copy_file(from, to, fs::copy_options::overwrite_existing);
}

}  // namespace

// Run i of the batch is the next one of shard i mod N.
BatchSummary merge_shards(const std::vector<fs::path>& shards, const fs::path& out,
                          Warnings& warnings) {
  LedgerHead head;
  const std::vector<fs::path> sorted = sort_shards(shards, out, head);
  std::deque<LedgerReader> readers;
  for (const fs::path& folder : sorted) readers.emplace_back(folder / ledger_name);
  ResultFolder folder(out, {head.batch, {}, head.replays}, false, warnings);
  BatchSummary summary;
  std::size_t ended = 0;
  for (std::uint64_t index = 0; ended < readers.size(); ++index) {
    const fs::path& shard = sorted[index % sorted.size()];
    RunResult run;
    if (!readers[index % readers.size()].next(run)) {
      ++ended;
      continue;
    }
    if (ended > 0 || run.index != index)
      throw IoError(shard.string() + ": its runs do not fit in with the other shards'");
    if (summary.runs() == 0 || summary.scenarios().back().entry != run.entry) {
      copy_into(shard / run.outline->scenario_path(),
                folder.staging() / run.outline->scenario_path());
    } else if (summary.scenarios().back().outline->metrics != run.outline->metrics) {
      throw InputError(shard.string() + " was written by a build with other metrics");
    }
    const bool recorded = head.replays == KeepReplays::all ||
                          (head.replays == KeepReplays::failed && !run.failures.empty());
    if (const fs::path replay = run.outline->replay_path(run.seed); recorded && run.error.empty())
      copy_into(shard / replay, folder.staging() / replay);
    summary.add(run);
    folder.add(run);
  }
  folder.finish(summary);
  return summary;
}

}  // namespace skirmish
