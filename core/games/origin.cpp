#include "core/games/origin.hpp"

#include "core/base/text.hpp"

namespace skirmish::init {
namespace fs = std::filesystem;

std::vector<fs::path> Origin::folders() const {
  std::vector<fs::path> all = bases;
  all.push_back(folder);
  return all;
}

std::string Origin::path_to(const fs::path& path) const {
  const fs::path whole = fs::weakly_canonical(fs::absolute(path));
  const fs::path relative =
      whole.lexically_proximate(fs::weakly_canonical(fs::absolute(home / ".")));
  // A path that the user gave whole stays so, unless it lies under the scenario.
  return quote(
      (path.is_absolute() && *relative.begin() == ".." ? whole : relative).generic_string());
}

std::string Origin::imports() const {
  std::string list;
  for (const fs::path& base : bases) list += path_to(base) + ", ";
  return bases.empty() ? path_to(folder) : "[" + list + path_to(folder) + "]";
}

std::string Origin::encoding_line() const {
  return encoding.empty() ? "" : "encoding = " + quote(encoding) + "\n";
}

}  // namespace skirmish::init
