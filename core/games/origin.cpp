#include "core/games/origin.hpp"

#include "core/base/text.hpp"
#include "core/games/d2/folder.hpp"

namespace skirmish::init {
namespace fs = std::filesystem;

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

Draft from_folder(const Origin& origin, const Registry& registry) {
  const int mu_choices = (origin.group ? 1 : 0) + (origin.monster ? 1 : 0) + (origin.map ? 1 : 0);
  const bool for_d2 = origin.pet || origin.enemy || origin.difficulty;
  if (mu_choices > 1) throw InputError("give one of --group, --monster and --map");
  if (mu_choices > 0 && for_d2) {
    throw InputError(
        "--group, --monster and --map are for MU Online, and --pet, --enemy and --difficulty for "
        "Diablo II; give those of one game");
  }
  return for_d2 || (mu_choices == 0 && d2::has_tables(origin.folder)) ? from_d2(origin, registry)
                                                                      : from_mu(origin, registry);
}

}  // namespace skirmish::init
