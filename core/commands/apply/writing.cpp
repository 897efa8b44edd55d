#include "core/commands/apply/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/base/files.hpp"

namespace skirmish::apply {
namespace fs = std::filesystem;
namespace {

std::fstream open_in_place(const fs::path& file) {
  std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
  if (stream) return stream;
  const std::string cause = std::generic_category().message(errno);
  require_not_held(file, "close it there, and run this again");
  throw IoError(fmt::format("cannot write {}: {}", path_text(file), cause));
}

/// In place, so that the file keeps its owner, its permissions and its links.
void overwrite(const fs::path& file, std::string_view bytes) {
  std::fstream stream = open_in_place(file);
  stream << bytes;
  stream.close();
  if (!stream)
    throw IoError(fmt::format("cannot write {}: {}", path_text(file),
                              std::generic_category().message(errno)));
  fs::resize_file(file, bytes.size());
}

/// A file that is known to be writable. Until this ends, a spare beside it has its old bytes.
class ReadyFile {
 public:
  explicit ReadyFile(const Rewrite& file)
      : file_(file), spare_(is_new() ? file.target : fs::path(file.target) += ".old") {
    if (read_bytes(file.source) != file.old_bytes)
      throw IoError(path_text(file.source) + " was changed meanwhile, so nothing was written");
    spare_.stream() << (is_new() ? file.bytes : file.old_bytes) << std::flush;
    spare_.check();
    if (is_new()) return;
    if ((fs::status(file.target).permissions() & fs::perms::owner_write) == fs::perms::none)
      throw IoError(path_text(file.target) + " is read-only, so nothing was changed");
    open_in_place(file.target);
  }

  void write() {
    if (!is_new()) return overwrite(file_.target, file_.bytes);
    spare_.commit();
    fs::permissions(file_.target, fs::status(file_.source).permissions() | fs::perms::owner_write);
  }

  /// Returns what the user must know, if it could not.
  std::string undo() {
    try {
      is_new() ? void(fs::remove(file_.target)) : overwrite(file_.target, file_.old_bytes);
      return "";
    } catch (const std::runtime_error&) {
      if (is_new()) return fmt::format("; {} is new", path_text(file_.target));
      spare_.commit();
      return fmt::format("; restore {0} from {0}.old", path_text(file_.target));
    }
  }

 private:
  [[nodiscard]] bool is_new() const { return file_.target != file_.source; }

  const Rewrite& file_;
  OutputFile spare_;
};

}  // namespace

// It waits with no lock in hand, so two of them can't wait for each other.
FileLocks::FileLocks(const std::vector<fs::path>& files) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 5min;
  for (auto file = files.begin(); file != files.end();) {
    const auto is_same = [&](const fs::path& other) { return engine::is_same_file(*file, other); };
    if (std::any_of(files.begin(), file, is_same) || !locks_.emplace_back(*file).was_refused()) {
      ++file;
      continue;
    }
    if (std::chrono::steady_clock::now() > deadline)
      throw IoError(path_text(*file) + " is being written by another process");
    locks_.clear();
    file = files.begin();
    std::this_thread::sleep_for(5ms + process_id() % 16 * 1ms);
  }
}

void write_all(const std::vector<Rewrite>& files, bool is_dry_run) {
  const InterruptGuard guard;
  std::list<ReadyFile> ready(files.begin(), files.end());
  if (is_dry_run) return;
  for (auto file = ready.begin(); file != ready.end(); ++file) {
    try {
      file->write();
    } catch (const std::runtime_error& error) {
      std::string left;
      for (auto done = ready.begin(); done != std::next(file); ++done) left += done->undo();
      throw IoError(error.what() + (left.empty() ? ", so nothing was changed" : left));
    }
  }
}

}  // namespace skirmish::apply
