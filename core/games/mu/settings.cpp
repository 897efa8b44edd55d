#include <fmt/core.h>

#include <functional>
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

/// A file of the server's `Data` folder, which is the monster folder or holds it.
std::optional<fs::path> data_file(const fs::path& folder, const std::string& name) {
  for (const char* up : {"", "../"}) {
    const fs::path file = find_path(folder, up + name);
    if (std::error_code error; fs::is_regular_file(file, error)) return file.lexically_normal();
  }
  return std::nullopt;
}

/// Finds the server's settings that no rule here follows, so that a fight can report them.
class UnreadSettings {
 public:
  UnreadSettings(fs::path folder, std::string encoding, Value& tables)
      : folder_(std::move(folder)), encoding_(std::move(encoding)), tables_(tables) {}

  void note_skill_damage() {
    const auto file = data_file(folder_, "Skill/SkillDamage.xml");
    if (!file) return;
    const XmlElement root =
        read_xml_tree(read_table_text(*file, {}, encoding_), Location::in(path_text(*file)));
    for (const XmlElement& skill : root.children) {
      const Value* index = skill.attributes.find("index");
      const Value* rate = skill.attributes.find("damagerate");
      if (index == nullptr || rate == nullptr) continue;
      const Value percent = read_cell(rate->as_text(), "DamageRate", rate->where());
      if (percent.as_integer() != 100) note("skill_damage", index->as_text(), percent);
    }
  }

  /// A server checks only these of a monster's spells.
  void note_spell_areas() {
    struct Stock {
      const char* spell;
      const char* column;
      std::size_t place;
      int value;
    };
    for (const auto& [id, cells] : rows_of("Skill/Skill.txt", 7)) {
      for (const Stock& stock :
           {Stock{"9", "Radio", 6, 6}, Stock{"50", "Radio", 6, 6}, Stock{"38", "Range", 5, 6},
            Stock{"38", "Radio", 6, 4}, Stock{"39", "Range", 5, 6}, Stock{"39", "Radio", 6, 4}}) {
        if (id == stock.spell && cells[stock.place].as_integer() != stock.value)
          note(stock.column, id, cells[stock.place]);
      }
    }
  }

  /// The cells from Count to Value4 override what the server's code gives, unless they are -1.
  void note_effects() {
    for (const auto& [id, cells] : rows_of("Effect.txt", 12)) {
      for (std::size_t place = 7; place < 12; ++place) {
        if (cells[place].as_integer() != -1) note("effect", id, cells[place]);
      }
    }
  }

  void note_view_ranges() {
    constexpr int unless_given = 15;
    for (const auto& [id, cells] : rows_of("MapManager.txt", 3)) {
      const Value& range = cells[2];
      note("view_range", id,
           range.as_integer() == -1 ? Value::integer(unless_given, range.where()) : range);
    }
  }

  void note_player_damage() {
    const Value rates = settings_in(folder_, "Character", encoding_,
                                    {{"generaldamageratepvm", "General"},
                                     {"dwdamageratepvm", "Dark Wizard"},
                                     {"dkdamageratepvm", "Dark Knight"},
                                     {"fedamageratepvm", "Fairy Elf"},
                                     {"mgdamageratepvm", "Magic Gladiator"},
                                     {"dldamageratepvm", "Dark Lord"},
                                     {"sudamageratepvm", "Summoner"},
                                     {"rfdamageratepvm", "Rage Fighter"}});
    for (const Value& rate : rates.children()) {
      if (rate.as_integer() != 100) note("player_damage", rate.key(), rate);
    }
  }

  void note_crywolf() {
    for (const char* up : {"../", "../../"}) {
      const fs::path file =
          find_path(folder_, fmt::format("{}GameServerCS/Data/GameServerInfo - Common.dat", up));
      if (std::error_code error; fs::is_regular_file(file, error))
        note("crywolf", "server", Value::integer(1, Location::in(path_text(file)).at(1)));
    }
    const Value benefit =
        settings_in(folder_, "Event", encoding_,
                    {{"crywolfbenefitswitch", "on"}, {"crywolfbenefitmonsterlife", "life"}});
    const Value* on = benefit.find("on");
    const Value* life = benefit.find("life");
    if (on != nullptr && on->as_integer() != 0 && life != nullptr && life->as_integer() != 100)
      note("crywolf", "life", *life);
  }

 private:
  void note(const std::string& kind, const std::string& key, const Value& value) {
    const Location& where = value.where();
    tables_.table_at("server", where)
        .table_at("unread", where)
        .table_at(kind, where)
        .set(key, value);
  }

  /// By their first cell, the rows that have at least `width` cells. A name or a star is -1.
  [[nodiscard]] std::map<std::string, std::vector<Value>> rows_of(const std::string& name,
                                                                  std::size_t width) const {
    std::map<std::string, std::vector<Value>> rows;
    const auto path = data_file(folder_, name);
    if (!path) return rows;
    const Location file = Location::in(path_text(*path));
    const std::string text = read_table_text(*path, {}, encoding_);
    const std::vector<Token> tokens = tokenize(text, file);
    for (std::span<const Token> rest = tokens; !rest.empty();) {
      const std::span<const Token> line = first_line(rest);
      rest = rest.subspan(line.size());
      if (line.size() < width || rows.contains(line[0].text)) continue;
      for (const Token& token : line.first(width)) {
        rows[line[0].text].push_back(Value::integer(parse_integer(token.text).value_or(-1),
                                                    file.at(token.line, token.column)));
      }
    }
    return rows;
  }

  fs::path folder_;
  std::string encoding_;
  Value& tables_;
};

void note_unread_settings(const fs::path& folder, const std::string& encoding, Value& tables,
                          Warnings& warnings) {
  UnreadSettings settings(folder, encoding, tables);
  for (const auto part : {&UnreadSettings::note_skill_damage, &UnreadSettings::note_spell_areas,
                          &UnreadSettings::note_effects, &UnreadSettings::note_view_ranges,
                          &UnreadSettings::note_player_damage, &UnreadSettings::note_crywolf}) {
    try {
      std::invoke(part, settings);
    } catch (const InputError& error) {
      warnings.push_back(
          {error.where, "not-read", error.cause + ", so what this file changes is not reported"});
    }
  }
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
  note_unread_settings(folder, encoding, tables, warnings);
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
