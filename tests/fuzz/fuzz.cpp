// libFuzzer's entry, for the parser that SKIRMISH_FUZZ names. Only a refusal may come of bad input.
#include <cstdlib>
#include <map>
#include <sstream>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/lint/lint.hpp"
#include "core/commands/registry.hpp"
#include "core/document/toml.hpp"
#include "core/games/d2/anim_data.hpp"
#include "core/games/mu/folder.hpp"
#include "core/models/pet/tables/calc.hpp"
#include "core/replay/diff.hpp"
#include "core/replay/recorder.hpp"
#include "core/replay/traced.hpp"
#include "core/runs/traces/line.hpp"
#include "core/runs/traces/transcript.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/scenario/load/inheritance.hpp"
#include "core/scenario/load/matches.hpp"
#include "core/scenario/load/named_variants.hpp"
#include "core/scenario/load/readers.hpp"
#include "core/scenario/load/spreadsheet.hpp"
#include "core/scenario/load/tiled/tiled.hpp"

namespace skirmish {
namespace {

std::filesystem::path saved(const std::string& name, std::string_view bytes) {
  static const TemporaryFolder folder;
  write_whole_file(folder.path() / name, bytes);
  return folder.path() / name;
}

const Registry& models() {
  static const Registry registry = builtin_models();
  return registry;
}

/// Large maps and crowds are allowed, and would only be slow here.
bool has_large(const Value& value) {
  const bool sized = value.key() == "size" || value.key() == "count" || value.key() == "cap";
  const auto large = [](const Value& number) { return number.as_integer() > 200; };
  return (sized && (large(value) || std::ranges::any_of(value.children(), large))) ||
         std::ranges::any_of(value.children(), has_large);
}

void scenario(std::string_view bytes) {
  Warnings warnings;
  Value document = parse_toml(to_utf8(bytes), "fuzz");
  if (has_large(document)) return;
  for (const Override& change :
       with_variants_spelt_out(document, document.find("variants") != nullptr
                                             ? std::vector{Override::parse("variant=v")}
                                             : std::vector<Override>()))
    change_scenario(document, change);
  seat_entrants(document);
  if (has_large(document)) return;
  Simulation simulation(load_scenario(document, models(), warnings), 1);
  while (!simulation.finished() && simulation.ticks() < 20 &&
         simulation.world().unit_count() < 2000)
    simulation.step();
}

/// The first line names the file, and form feeds part one file from the next.
void game_folder(std::string_view bytes) {
  static const std::vector<std::string> names = words(
      "MonsterAIAutomata MonsterAIElement MonsterAIUnit MonsterAIGroup MonsterAIRule Monster "
      "MonsterSkill MonsterSkillUnit "
      "MonsterSkillElement MovePath_1 other monstats monstats2 skills states pettype monlvl "
      "missiles hireling monseq monumod monprop difficultylevels");
  const TemporaryFolder folder;
  for (const std::string_view file : split(bytes, '\f')) {
    const std::size_t end = std::min(file.find('\n'), file.size());
    const std::string name(file.substr(0, end));
    if (std::ranges::count(names, name) > 0)
      write_whole_file(folder.path() / (name + ".txt"),
                       file.substr(std::min(end + 1, file.size())));
  }
  (void)commands::lint({.paths = {folder.path().string()}, .all = true},
                       {models(), [](const Warnings&) {}});
}

void formula(std::string_view bytes) {
  (void)d2::Calc(bytes).evaluate([](const d2::Reference& reference) {
    return static_cast<std::int32_t>(
        name_key(reference.function.empty() ? reference.names.at(0) : reference.subject));
  });
}

void anim_data(std::string_view bytes) { (void)d2::read_anim_data(bytes, {}); }

void map(std::string_view bytes) {
  Warnings warnings;
  Value table = Value::table();
  const auto path = saved("map", bytes);
  table.set("rows", bytes.starts_with('\0') ? mu::import_terrain(path, {}, warnings)
                                            : import_moving_ai_map(path, {}));
  (void)read_map(Input(table, "map"));
}

/// A change that is written into a sheet must be read back.
void spreadsheet(std::string_view bytes) {
  std::string text(bytes);
  const Spreadsheet sheet(text, Location::in("fuzz"), '.');
  const Value rows = sheet.definitions();
  if (rows.children().empty() || rows.children()[0].find("hp") == nullptr) return;
  const std::string name = rows.children()[0].key();
  for (const auto& [begin, end, by] : sheet.splices_for(name, Override::parse("hp=7")))
    text.replace(begin, end - begin, by);
  const Value changed = Spreadsheet(text, Location::in("fuzz"), 0).definitions();
  if (changed.find(name) == nullptr || changed.find(name)->find("hp")->as_integer() != 7)
    std::abort();
}

void tiled_map(std::string_view bytes) {
  Warnings warnings;
  auto [rows, places] = tiled::import_map(saved("map.tmx", bytes), {}, warnings);
  Value table = Value::table();
  table.set("rows", std::move(rows));
  table.set("places", std::move(places));
  (void)read_map(Input(table, "map"));
}

void play(const std::filesystem::path& path) {
  const replay::Replay replay(path);
  for (replay::Cursor cursor(replay); cursor.advance();) {
    for (const auto& [field, unit] : cursor.changes()) (void)cursor.value(field, unit);
    for (const Event& event : cursor.events()) (void)cursor.describe(event);
  }
}

void replay_file(std::string_view bytes) {
  const auto path = saved("any.skr", bytes);
  const auto out = path.parent_path() / "recovered.skr";
  (void)replay::recover(path, out);
  play(out);
}

/// What is accepted must make a replay that plays.
/// What the quick parser takes, the plain one must read alike.
void trace_line(std::string_view bytes) {
  traces::Line quick;
  traces::Line plain;
  if (!quick.parse_quickly(bytes)) return;
  try {
    plain.parse_plainly(bytes);
  } catch (const InputError&) {
    std::abort();
  }
  if (quick != plain) std::abort();
}

void trace(std::string_view bytes) {
  for (const std::string_view line : split(bytes, '\n')) trace_line(line);
  const auto path = saved("trace.skr", "");
  std::istringstream in{std::string(bytes)};
  traces::import_trace(in, "fuzz", path, 3000);
  try {
    play(path);
    (void)replay::Leeway::stated_by(replay::Replay(path).header());
  } catch (const std::runtime_error&) {
    std::abort();
  }
}

/// Its limits must end any script. Form feeds divide the script from the modules "m1", "m2" and so
/// on.
void lua_script(std::string_view bytes) {
  std::string scripts;
  int number = 0;
  for (const std::string_view text : split(bytes, '\f')) {
    scripts += (number == 0 ? "s" : "'m" + std::to_string(number) + ".lua'") + " = " +
               quote(to_utf8(text)) + "\n";
    ++number;
  }
  scenario(
      "ticks = 3\nmap.size = [6, 4]\nfactions.a.b = 'aggressive'\nfactions.b.a = "
      "'aggressive'\nskills.hit = { kind = 'melee', "
      "damage = 1 }\n"
      "types.a = { model = 'lua', hp = 9, skills = ['hit'], ai = { script = 's', period_ms = 40 } "
      "}\n"
      "spawn = [{ name = 'a', type = 'a', faction = 'a', at = [1, 1], count = 2 "
      "}]\n[lua.scripts]\n" +
      scripts);
}

const replay::Replay& sound_replay() {
  static const replay::Replay sound = [] {
    Warnings warnings;
    const char* text =
        "ticks = 12\nmap.size = [6, 4]\nfactions = { a = { b = 'aggressive' }, b = { a = "
        "'aggressive' } }\n"
        "types = { a = { model = 'hate', hp = 9, damage = 5 }, b = { model = 'bot' } }\n"
        "spawn = [{ name = 'a', type = 'a', faction = 'a', at = [1, 1] }, { name = 'b', type = "
        "'b', faction = 'b', at = [4, 2] }]";
    Simulation simulation(load_scenario(parse_toml(text, "fuzz"), models(), warnings), 1);
    const auto path = saved("sound.skr", "");
    replay::record_to_file(simulation, path, 6);
    return replay::Replay(path);
  }();
  return sound;
}

/// Behind the checksums and the compression: each four bytes are an edit to a sound replay's
/// records.
void replay_records(std::string_view edits) {
  std::ostringstream out;
  replay::FrameWriter writer(out);
  replay::FrameReader reader(sound_replay().path());
  std::vector<replay::KeyframePlace> keyframes;
  replay::Chunk chunk;
  unsigned number = 0;
  const auto edited = [&](std::string record) {
    for (std::size_t i = 0; i + 4 <= edits.size(); i += 4) {
      const auto byte = [&](std::size_t offset) {
        return static_cast<unsigned char>(edits[i + offset]);
      };
      if (byte(0) % 8 == number) record[(byte(1) * 256U + byte(2)) % record.size()] = edits[i + 3];
    }
    return record;
  };
  for (replay::Frame frame; frame.kind != replay::FrameKind::ending; ++number) {
    reader.read(frame);
    if (frame.kind == replay::FrameKind::ending) {
      replay::Ending ending = sound_replay().ending();
      ending.keyframes = keyframes;
      frame.payload = replay::encode(ending);
    }
    if (frame.kind == replay::FrameKind::chunk) replay::decode(frame.payload, chunk, 0);
    std::string& record =
        frame.kind == replay::FrameKind::chunk ? chunk.packed_body : frame.payload;
    const std::size_t plain = frame.kind == replay::FrameKind::header ? sizeof(std::uint64_t) : 0;
    record =
        frame.kind == replay::FrameKind::ending
            ? edited(record)
            : record.substr(0, plain) + replay::pack(edited(replay::unpack(record.substr(plain))));
    if (frame.kind == replay::FrameKind::chunk) frame.payload = replay::encode(chunk);
    const std::uint64_t offset = writer.write(frame.kind, frame.payload);
    if (frame.kind == replay::FrameKind::keyframe)
      keyframes.push_back({sound_replay().ending().keyframes[keyframes.size()].ticks, offset});
  }
  const auto path = saved("edited.skr", out.str());
  (void)replay::diff(sound_replay(), replay::Replay(path), true);
  play(path);
}

}  // namespace
}  // namespace skirmish

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skirmish;
  static const std::map<std::string, void (*)(std::string_view)> targets{
      {"scenario", scenario},  {"mu-text", game_folder},    {"mu-xml", game_folder},
      {"d2", game_folder},     {"formula", formula},        {"map", map},
      {"replay", replay_file}, {"records", replay_records}, {"trace", trace},
      {"lua", lua_script},     {"animdata", anim_data},     {"csv", spreadsheet},
      {"tiled", tiled_map}};
  static const char* const name = std::getenv("SKIRMISH_FUZZ");
  static const auto target = targets.at(name == nullptr ? "scenario" : name);
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const std::exception& error) {
    const bool is_refusal = dynamic_cast<const InputError*>(&error) != nullptr ||
                            dynamic_cast<const IoError*>(&error) != nullptr ||
                            dynamic_cast<const d2::CalcError*>(&error) != nullptr;
    if (!is_refusal) throw;
  }
  return 0;
}
