#include <fmt/core.h>

#include <map>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

/// Builds of the server differ in what they call two of them.
const char* rate_named(std::string_view setting) {
  static const std::map<std::string, const char*> rates{
      {"monstermaxliferate", "life"},
      {"monsterliferate", "life"},
      {"monsterphysidamagerate", "damage"},
      {"monsterdamagerate", "damage"},
      {"monsterdefenserate", "defence"},
      {"monsterattacksuccessraterate", "attack_rate"},
      {"monsterdefensesuccessraterate", "defence_rate"}};
  const auto found = rates.find(lowercase(setting));
  return found != rates.end() ? found->second : nullptr;
}

void read_rates(const fs::path& file, const std::string& encoding, Value& rates) {
  const std::string text = read_table_text(file, {}, encoding);
  for (int number = 0; const std::string_view line : split(text, '\n')) {
    const Location where = Location::in(path_text(file)).at(++number);
    const std::vector<std::string_view> sides =
        split(line.substr(0, line.find_first_of(";/")), '=');
    const std::string_view setting = trim(sides.front());
    const char* rate = rate_named(setting);
    if (rate == nullptr) continue;
    const std::optional<std::int64_t> percent = parse_integer(trim(sides.back()));
    if (!percent)
      throw InputError(where, fmt::format("{} must be a whole number, not {}", setting,
                                          quote(trim(sides.back()))));
    if (const Value* earlier = rates.find(rate);
        earlier != nullptr && earlier->as_integer() != *percent) {
      throw InputError(
          where, fmt::format("{} is {}, but {} gives that rate as {}; remove the one that the "
                             "server does not read",
                             setting, *percent, earlier->where().text(), earlier->as_integer()));
    }
    rates.set(rate, Value::integer(*percent, where));
  }
}

}  // namespace

void import_rates(const fs::path& folder, const std::string& encoding, Value& tables) {
  for (const char* up : {"../", "../../"}) {
    const fs::path file =
        find_path(folder, std::string(up) + "GameServer/Data/GameServerInfo - Common.dat");
    if (std::error_code error; !fs::is_regular_file(file, error)) continue;
    Value rates = Value::table();
    read_rates(file, encoding, rates);
    if (!rates.children().empty()) tables.set("rates", std::move(rates));
    return;
  }
}

}  // namespace skirmish::mu
