#include <fmt/core.h>

#include <map>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/event_file.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

/// The key in a scenario for each setting's name in lower case.
using SettingKeys = std::map<std::string, const char*>;

void read_settings(const fs::path& file, const std::string& encoding, const SettingKeys& keys,
                   Value& values) {
  const std::string text = read_table_text(file, {}, encoding);
  for (int number = 0; const std::string_view line : split(text, '\n')) {
    const Location where = Location::in(path_text(file)).at(++number);
    const std::vector<std::string_view> sides =
        split(line.substr(0, line.find_first_of(";/")), '=');
    const std::string_view setting = trim(sides.front());
    const auto key = keys.find(lowercase(setting));
    if (key == keys.end()) continue;
    const std::optional<std::int64_t> value = parse_integer(trim(sides.back()));
    if (!value)
      throw InputError(where, fmt::format("{} must be a whole number, not {}", setting,
                                          quote(trim(sides.back()))));
    if (const Value* earlier = values.find(key->second);
        earlier != nullptr && earlier->as_integer() != *value) {
      throw InputError(
          where, fmt::format("{} is {}, but {} gives that setting as {}; remove the one that the "
                             "server does not read",
                             setting, *value, earlier->where().text(), earlier->as_integer()));
    }
    values.set(key->second, Value::integer(*value, where));
  }
}

/// From `GameServerInfo - <part>.dat`, if that is in its usual place beside the monster folder.
Value settings_in(const fs::path& folder, const char* part, const std::string& encoding,
                  const SettingKeys& keys) {
  Value values = Value::table();
  for (const char* up : {"../", "../../"}) {
    const fs::path file =
        find_path(folder, fmt::format("{}GameServer/Data/GameServerInfo - {}.dat", up, part));
    if (std::error_code error; !fs::is_regular_file(file, error)) continue;
    read_settings(file, encoding, keys, values);
    break;
  }
  return values;
}

}  // namespace

void import_rates(const fs::path& folder, const std::string& encoding, Value& tables) {
  // Builds of the server differ in what they call two of them.
  Value rates = settings_in(folder, "Common", encoding,
                            {{"monstermaxliferate", "life"},
                             {"monsterliferate", "life"},
                             {"monsterphysidamagerate", "damage"},
                             {"monsterdamagerate", "damage"},
                             {"monsterdefenserate", "defence"},
                             {"monsterattacksuccessraterate", "attack_rate"},
                             {"monsterdefensesuccessraterate", "defence_rate"}});
  if (!rates.children().empty()) tables.set("rates", std::move(rates));
}

void import_server_settings(const fs::path& folder, const std::string& encoding, Value& tables,
                            Warnings& warnings) {
  const auto take = [&](const std::string& key, const Value& value) {
    tables.table_at("server", value.where()).set(key, value);
  };
  for (const char* part : {"Common", "Skill"}) {
    const Value found = settings_in(folder, part, encoding,
                                    {{"magicdamageimmunitytimeconsta", "magic_immunity_seconds"},
                                     {"physidamageimmunitytimeconsta", "physical_immunity_seconds"},
                                     {"disablelightningeffect", "lightning_pushes"}});
    for (const Value& value : found.children()) {
      take(value.key(), value.key() == "lightning_pushes"
                            ? Value::boolean(value.as_integer() == 0, value.where())
                            : value);
    }
  }
  try {
    if (const auto raklion = EventFile::find({folder}, "Raklion.dat", encoding)) {
      take("selupan_delay_ms", raklion->numbers(2, 1).children()[0]);
      take("selupan_patterns", raklion->numbers(3, 6));
    }
  } catch (const InputError& error) {
    warnings.push_back(
        {error.where, "not-read", error.cause + ", so Selupan's are the stock ones"});
  }
  try {
    if (const auto kanturu = EventFile::find({folder}, "Kanturu.dat", encoding))
      take("ice_storm_rate", kanturu->numbers(6, 1).children()[0]);
    if (const auto kanturu = find_igcns_kanturu({folder})) {
      const XmlElement root =
          read_xml_tree(read_table_text(*kanturu, {}, encoding), Location::in(path_text(*kanturu)));
      for (const XmlElement& battle : root.children) {
        if (const Value* rate = battle.attributes.find("icestormcastrate"))
          take("ice_storm_rate", read_cell(rate->as_text(), "IceStormCastRate", rate->where()));
      }
    }
  } catch (const InputError& error) {
    warnings.push_back({error.where, "not-read", error.cause + ", so Maya's is the stock one"});
  }
}

}  // namespace skirmish::mu
