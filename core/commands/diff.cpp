#include "core/commands/diff.hpp"

#include "core/base/files.hpp"
#include "core/document/reader.hpp"
#include "core/document/toml.hpp"
#include "core/replay/replay.hpp"
#include "core/runs/traces/game.hpp"

namespace skirmish::commands {
namespace fs = std::filesystem;
namespace {

bool holds_game_files(const fs::path& path) {
  return fs::is_directory(path) && !fs::exists(path / ledger_name) && game_in(path) != nullptr;
}

std::optional<double> parse_tolerance(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const Value given = parse_toml_value(*text, Location::in("--tolerance"));
  return Input(given, "tolerance").number({0, limits::amount});
}

DiffResult compare_replays(replay::Replay a, replay::Replay b, bool strict,
                           std::optional<double> tolerance = {}) {
  const replay::ReplayDiff diff = replay::diff(a, b, strict, tolerance);
  return {ReplayPair{std::move(a), std::move(b), diff}, diff.identical()};
}

}  // namespace

DiffResult diff(const DiffRequest& request, const Context& context) {
  const std::string a = request.a.value_or("");
  const std::string b = request.b.value_or("");
  if (holds_game_files(a) || holds_game_files(b)) {
    refuse_options({{"--strict", request.strict},
                    {"--tolerance", request.tolerance.has_value()},
                    {"--ledger-only", request.folders.ledger_only}},
                   "a game's folders");
    Warnings warnings;
    const GameDiff found = diff_game_folders(a, b, request.encoding.name(), warnings);
    context.warn(warnings);
    return {found, found.cells.empty() && found.files.empty()};
  }
  refuse_options({{"--encoding", request.encoding.given.has_value()}}, "replays or result folders");
  const std::optional<double> tolerance = parse_tolerance(request.tolerance);
  if (!fs::is_directory(a) && !fs::is_directory(b)) {
    refuse_options({{"--ledger-only", request.folders.ledger_only}}, "two replays");
    replay::Replay before(a);
    return compare_replays(std::move(before), replay::Replay(b), request.strict, tolerance);
  }
  if (fs::is_regular_file(a) || fs::is_regular_file(b))
    throw InputError("give two replays, or two result folders");
  StoredBatch before = request.folders.open(a, context);
  StoredBatch after = request.folders.open(b, context);
  const FolderDiff found = diff_folders(before, after, request.strict, tolerance, context.registry);
  return {found, found.groups.empty()};
}

DiffResult verify(const VerifyRequest& request, const Context& context) {
  const replay::Replay recorded(request.replay.value_or(""));
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "again.skr";
  if (const auto engine = request.engine.engine()) {
    refuse_options({{"--threads", request.threads.has_value()}}, "a game that --engine starts");
    traces::Game(recorded, engine).record(recorded.header().seed, file, never);
    return compare_replays(recorded, replay::Replay(file), request.strict);
  }
  return compare_replays(recorded,
                         replay::simulate_again(recorded, context.registry, file,
                                                static_cast<int>(request.threads.value_or(1))),
                         request.strict);
}

}  // namespace skirmish::commands
