#include "core/games/d2/anim_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/text.hpp"

// The file has 256 blocks. Each has a count and then so many records: a name of 8 bytes, a count of
// frames, a speed, and a byte for each of 144 frames that says what happens in it.
namespace skirmish::d2 {
namespace {

constexpr std::size_t name_size = 8;
constexpr std::size_t flags_start = 16;
constexpr std::size_t record_size = 160;

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (std::size_t i = 4; i-- > 0;) number = number << 8U | static_cast<unsigned char>(bytes[i]);
  return number;
}

/// A name is a code of two characters, a mode of two, and a weapon's class.
bool is_of_combat(const std::string& name) {
  static const std::vector<std::string> modes = words("a1 a2 sc s1 s2 s3 s4 gh bl");
  return name.size() > 4 && std::ranges::count(modes, lowercase(name.substr(2, 2))) > 0;
}

Value animation_row(std::string_view record, const Location& where) {
  constexpr char sound = 3;
  constexpr std::uint32_t most = 1'000'000;
  const std::size_t frames = std::min(little_endian(record.substr(name_size)), most);
  const std::string_view flags = record.substr(flags_start).substr(0, frames);
  std::vector<std::string> events;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (flags[i] != 0 && flags[i] != sound) events.push_back(std::to_string(i));
  }
  Value row = Value::table(where);
  row.set("frames", Value::integer(static_cast<std::int64_t>(frames), where));
  row.set("speed",
          Value::integer(std::min(little_endian(record.substr(name_size + 4)), most), where));
  row.set("events", Value::text(join(events, " "), where));
  return row;
}

}  // namespace

Value read_anim_data(std::string_view bytes, const Location& where) {
  constexpr int blocks = 256;
  std::size_t at = 0;
  const auto refuse = [&](const std::string& cause) {
    return InputError(where, fmt::format("the file is damaged at byte {}: {}", at, cause));
  };
  Value table = Value::table(where);
  std::set<std::string> seen;
  for (int block = 1; block <= blocks; ++block) {
    if (bytes.size() - at < 4)
      throw refuse(fmt::format("it ends before block {} of {}", block, blocks));
    const std::size_t count = little_endian(bytes.substr(at));
    if (const std::size_t room = (bytes.size() - at - 4) / record_size; count > room) {
      throw refuse(
          fmt::format("block {} says that it has {} records, but there is room for only {}", block,
                      count, room));
    }
    at += 4;
    for (std::size_t i = 0; i < count; ++i, at += record_size) {
      const std::string_view record = bytes.substr(at, record_size);
      const std::string name(record.substr(0, std::min(record.find('\0'), name_size)));
      if (std::ranges::any_of(name, [](char c) { return c < ' ' || c > '~'; }))
        throw refuse("a record's name is not text");
      if (is_of_combat(name) && seen.insert(lowercase(name)).second)
        table.set(name, animation_row(record, where));
    }
  }
  if (at != bytes.size()) throw refuse(fmt::format("it goes on after its {} blocks", blocks));
  return table;
}

}  // namespace skirmish::d2
