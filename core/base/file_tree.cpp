#include "core/base/file_tree.hpp"

#include <algorithm>
#include <iterator>

#include "core/base/files.hpp"
#include "core/base/path_text.hpp"

namespace skirmish {
namespace fs = std::filesystem;
namespace {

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

}  // namespace skirmish
