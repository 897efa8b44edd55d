#include "core/base/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <iterator>
#include <span>

#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

thread_local std::span<const PendingFiles::File> pending;

/// Differs between processes, and between calls.
std::string unique_suffix() {
  static std::atomic<std::uint64_t> counter{0};
  return fmt::format("{}-{}", process_id(), counter++);
}

/// The file that a link leads to, so that replacing the file keeps the link.
fs::path behind_link(fs::path path) {
  std::error_code error;
  return fs::is_symlink(path, error) && fs::is_regular_file(path, error) ? fs::canonical(path)
                                                                         : std::move(path);
}

std::string last_system_error() { return std::generic_category().message(errno); }

/// `above` has the folders on the way down, so that a link to one of them is no endless way.
void list_tree(const fs::path& folder, std::vector<fs::path> above, std::vector<fs::path>& files) {
  if (std::ranges::count(above, fs::canonical(folder)) > 0) return;
  above.push_back(fs::canonical(folder));
  for (const fs::path& entry : files_at(folder, {})) {
    const fs::path name = entry.filename();
    if (name == ".git" || name == ".hg" || name == ".svn") continue;
    std::error_code error;
    fs::is_directory(entry, error) ? list_tree(entry, above, files) : files.push_back(entry);
  }
}

}  // namespace

std::string read_bytes(const fs::path& path, const Location& named_at) {
  for (const PendingFiles::File& file : pending) {
    if (path == file.path || engine::is_same_file(path, file.path)) return file.bytes;
  }
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    throw InputError(named_at, fmt::format("cannot read {}: {}", path_text(path), error.message()));
  }
  const Location file = Location::in(path_text(path));
  if (size > limits::input_bytes) {
    throw InputError(
        file, fmt::format("the file is over the limit of {} MiB", limits::input_bytes >> 20U));
  }
  std::string bytes(size, '\0');
  std::ifstream in(path, std::ios::binary);
  if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw IoError(fmt::format("cannot read {}: {}", path_text(path), last_system_error()));
  }
  return bytes;
}

fs::path find_path(const fs::path& folder, std::string name) {
  std::error_code error;
  fs::path literal = folder / name;
  if (fs::exists(literal, error)) return literal;
  std::replace(name.begin(), name.end(), '\\', '/');
  fs::path path = folder;
  for (const fs::path& part : fs::path(name)) {
    std::vector<fs::path> matches;
    if (!fs::exists(path / part, error)) {
      for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, error)) {
        if (lowercase(entry.path().filename().string()) == lowercase(part.string()))
          matches.push_back(entry.path().filename());
      }
    }
    path /= matches.size() == 1 ? matches[0] : part;
  }
  return fs::exists(path, error) ? path : literal;
}

std::vector<fs::path> files_at(const fs::path& path, const Location& named_at) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return {path};
  const fs::directory_iterator entries(path, error);
  if (error)
    throw InputError(named_at, fmt::format("cannot read {}: {}", path_text(path), error.message()));
  std::vector<fs::path> files(fs::begin(entries), fs::end(entries));
  for (const PendingFiles::File& file : pending) {
    if (!fs::exists(file.path) && engine::is_same_file(file.path.parent_path(), path))
      files.push_back(file.path);
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  list_tree(folder, {}, files);
  return files;
}

bool have_same_bytes(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (!fs::is_regular_file(a, error) || !fs::is_regular_file(b, error))
    return fs::status(a, error).type() == fs::status(b, error).type();
  if (fs::file_size(a) != fs::file_size(b)) return false;
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  if (!first || !second) throw IoError("cannot read " + path_text(first ? b : a));
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

bool begins_like(const fs::path& path, std::string_view pattern) {
  std::string start(1024, '\0');
  std::ifstream in(path, std::ios::binary);
  in.read(start.data(), std::ssize(start));
  start.resize(static_cast<std::size_t>(in.gcount()));
  return fits_pattern(start, pattern);
}

void require_replaceable(const fs::path& path, std::string_view pattern, std::string_view kind,
                         std::string_view option) {
  if (path.empty()) throw InputError(fmt::format("{} needs a file's name", option));
  require_fit_name(path);
  if (!fs::exists(path) ||
      (fs::is_regular_file(path) && (fs::is_empty(path) || begins_like(path, pattern))))
    return;
  throw InputError(fmt::format("{} exists, and is no {} of Skirmish's; choose another {}",
                               path_text(path), kind, option));
}

void require_fit_name(const fs::path& path) {
  if (const std::string objection = engine::objection_to(path); !objection.empty())
    throw InputError(fmt::format("cannot write {}: {}", path_text(path), objection));
}

void require_not_held(const fs::path& file, std::string_view advice) {
  if (engine::is_held_open(file))
    throw IoError(fmt::format("{} is open in another program; {}", path_text(file), advice));
}

OutputFile::OutputFile(fs::path path)
    : path_(behind_link(std::move(path))),
      temporary_(fs::path(path_) += "." + unique_suffix() + ".part") {
  require_fit_name(path_);
  stream_.open(temporary_, std::ios::binary);
  if (stream_) return;
  std::error_code error;
  if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);
  if (error) {
    throw IoError(
        fmt::format("cannot make {}: {}", path_text(path_.parent_path()), error.message()));
  }
  stream_.open(temporary_, std::ios::binary);
  check();
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  stream_.close();
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void OutputFile::check() const {
  if (!stream_)
    throw IoError(fmt::format("cannot write {}: {}", path_text(path_), last_system_error()));
}

void OutputFile::commit() {
  stream_.close();
  check();
  std::error_code error;
  fs::rename(temporary_, path_, error);
  if (!error) return temporary_.clear();
  require_not_held(path_, "close it there, and run this again");
  throw IoError(fmt::format("cannot write {}: {}", path_text(path_), error.message()));
}

void copy_over(const fs::path& from, const fs::path& to) {
  fs::remove(to);  // On Windows, `overwrite_existing` takes any two files for the same.
  fs::copy_file(from, to);
}

void write_whole_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.stream() << bytes;
  file.commit();
}

PendingFiles::PendingFiles(std::vector<File> files) : files_(std::move(files)) { pending = files_; }
PendingFiles::~PendingFiles() { pending = {}; }

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path root = fs::temp_directory_path(error);
  while (!error) {
    path_ = root / ("skirmish-" + unique_suffix());
    if (fs::create_directory(path_, error)) return;
  }
  throw IoError("cannot make a temporary folder: " + error.message());
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace skirmish
