#include "core/base/pending_files.hpp"

#include <span>

#include "core/base/platform.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

thread_local std::span<const PendingFiles::File> pending;

}  // namespace

PendingFiles::PendingFiles(std::vector<File> files) : files_(std::move(files)) { pending = files_; }
PendingFiles::~PendingFiles() { pending = {}; }

const std::string* PendingFiles::bytes_of(const fs::path& path) {
  for (const File& file : pending) {
    if (path == file.path || engine::is_same_file(path, file.path)) return &file.bytes;
  }
  return nullptr;
}

std::vector<fs::path> PendingFiles::new_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const File& file : pending) {
    if (!fs::exists(file.path) && engine::is_same_file(file.path.parent_path(), folder))
      paths.push_back(file.path);
  }
  return paths;
}

}  // namespace skirmish
