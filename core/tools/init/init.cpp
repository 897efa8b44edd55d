#include "core/tools/init/init.hpp"

#include "core/base/text.hpp"
#include "core/import/d2/folder.hpp"

namespace skirmish::init {
namespace fs = std::filesystem;

std::string Origin::path_to(const fs::path& path) const {
  const fs::path whole = fs::weakly_canonical(fs::absolute(path));
  const fs::path relative =
      whole.lexically_relative(fs::weakly_canonical(fs::absolute(home / ".")));
  // A path that the user gave whole stays so, unless it lies under the scenario.
  return quote(
      (path.is_absolute() && *relative.begin() == ".." ? whole : relative).generic_string());
}

Draft from_folder(const Origin& origin) {
  if (origin.group && origin.pet) throw InputError("give --group or --pet, not both");
  Draft draft = origin.pet || (!origin.group && d2::has_tables(origin.folder)) ? from_d2(origin)
                                                                               : from_mu(origin);
  if (!origin.encoding.empty())  // After the heading.
    draft.toml.insert(draft.toml.find('\n') + 1, "encoding = " + quote(origin.encoding) + "\n");
  return draft;
}

}  // namespace skirmish::init
