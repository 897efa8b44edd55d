#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <cstring>
#include "core/base/big_vector.hpp"
#include "core/base/geometry.hpp"
#include "core/base/hash.hpp"
#include "core/base/ids.hpp"

// A state struct lists its fields once:
//
//   static void fields(auto& self, auto&& field) {
//     field("hp", self.hp);
//     field("aggro", self.aggro);
//   }
//
// That list drives hashing, recording, keyframes, `inspect` and `diff`. A field is an integer, a
// bool, a `UnitId`, a `Symbol`, an enum with a `choices` function, a struct of those with its own
// list, or a `std::vector` or `CompactVector` of any of these. Zero is the default, and defaults
// add nothing to a hash. A mind may also hold `float` and `double`, which are hashed by their bits,
// and so may differ between builds.
namespace skirmish {

namespace engine {
template <class T>
class CompactVector;
}

/// Behaviour is what an onlooker sees. Mind is the rest.
enum class Aspect : std::uint8_t { behaviour, mind };

/// Outside its struct, every value is a run of 64-bit words.
using Words = std::vector<std::int64_t>;
using WordSpan = std::span<const std::int64_t>;

enum class PartKind : std::uint8_t { number, flag, distance, unit, symbol, choice, real };

/// The meaning of one word of a field.
struct Part {
  std::string name;
  PartKind kind = PartKind::number;
  std::vector<std::string> choices;

  bool operator==(const Part&) const = default;
};

struct FieldInfo {
  std::string name;
  Aspect aspect = Aspect::mind;
  bool list = false;      ///< Holds any number of entries, each made of `parts`.
  bool explains = false;  ///< Shown beside the unit's reason in a diff.
  std::vector<Part> parts;

  bool operator==(const FieldInfo&) const = default;
};

/// Rows in 32-bit cells, one after another. A word takes one cell if it is narrow, and otherwise
/// two. A list has two in its row: how many words it holds, and where those start in `lists`. They
/// are narrow only if all its parts are.
struct RowCells {
  /// Each vector has at least so many cells after those in use, so that four can be read at once.
  static constexpr std::size_t slack = 3;

  /// Only so many of each vector's cells are in use.
  std::size_t size = 0;
  std::size_t listed = 0;
  BigVector<std::int32_t> cells;
  BigVector<std::int32_t> lists;
};

/// Where a part of a plain field, or a list, lies in a row of `RowCells`.
struct CellPlace {
  std::size_t cell;
  bool narrow;
};

/// Where all of a row's parts lie, in order.
struct RowShape {
  std::vector<CellPlace> places;
  std::size_t width = 0;

  [[nodiscard]] static constexpr std::size_t cells_for(bool is_list, bool narrow) {
    return narrow && !is_list ? 1 : 2;
  }
  void add(bool is_list, bool narrow) {
    places.push_back({width, narrow});
    width += cells_for(is_list, narrow);
  }
};

/// The name keys of units and symbols, by `raw()`, so that hashes don't depend on numbering.
struct NameKeys {
  const std::uint64_t* units;
  const std::uint64_t* symbols;
};

namespace fields {

struct Probe {
  void operator()(Key /*name*/, const auto& /*value*/) const {}
};
template <class T>
concept Record = requires(T& value) {
  T::fields(value, Probe{});
};
template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;
template <class T>
inline constexpr bool is_list<engine::CompactVector<T>> = true;
template <class T>
inline constexpr bool is_id = std::is_same_v<T, UnitId> || std::is_same_v<T, Symbol>;

template <class Enum>
inline constexpr auto choice_keys = [] {
  constexpr auto names = choices(Enum{});
  std::array<std::uint64_t, names.size()> keys{};
  for (std::size_t i = 1; i < names.size(); ++i) keys[i] = name_key(names[i]);
  return keys;
}();

template <class T>
void describe(const std::string& name, PartKind number_kind, std::vector<Part>& parts) {
  if constexpr (is_list<T>) {
    describe<typename T::value_type>(name, number_kind, parts);
  } else if constexpr (Record<T>) {
    const T sample{};
    T::fields(sample, [&]<class Member>(Key key, const Member& /*member*/) {
      static_assert(!is_list<Member>, "a list cannot be part of another field");
      describe<Member>(name.empty() ? key.name : name + "." + key.name,
                       std::is_same_v<T, Point> ? PartKind::distance : PartKind::number, parts);
    });
  } else if constexpr (std::is_enum_v<T>) {
    constexpr auto names = choices(T{});
    parts.push_back({name, PartKind::choice, std::vector<std::string>(names.begin(), names.end())});
  } else if constexpr (is_id<T>) {
    parts.push_back({name, std::is_same_v<T, UnitId> ? PartKind::unit : PartKind::symbol, {}});
  } else if constexpr (std::is_floating_point_v<T>) {
    parts.push_back({name, PartKind::real, {}});
  } else {
    static_assert(std::is_integral_v<T>, "state holds numbers, ids, enums, and lists of them");
    parts.push_back({name, std::is_same_v<T, bool> ? PartKind::flag : number_kind, {}});
  }
}

template <class T>
constexpr std::int64_t word_of(T number) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<std::int64_t>(static_cast<double>(number));
  } else {
    return static_cast<std::int64_t>(number);
  }
}

/// Calls `visit` with each word of a value, and with whether its type always fits in 32 bits.
template <class T>
[[gnu::always_inline]] inline void for_each_word(const T& value, auto&& visit) {
  if constexpr (is_list<T>) {
    for (const auto& entry : value) for_each_word(entry, visit);
  } else if constexpr (Record<T>) {
    T::fields(value, [&](Key /*name*/, const auto& member)
                         SKIRMISH_INLINE_LAMBDA { for_each_word(member, visit); });
  } else if constexpr (is_id<T>) {
    visit(std::int64_t{value.raw()}, true);
  } else {
    visit(word_of(value), sizeof(T) < 4 || std::is_enum_v<T> || std::is_same_v<T, std::int32_t>);
  }
}

void append_words(const auto& value, Words& out) {
  for_each_word(value, [&](std::int64_t word, bool /*narrow*/) { out.push_back(word); });
}

/// Returns the cell after it.
[[gnu::always_inline]] inline std::int32_t* put_cells(std::int32_t* at, std::int64_t word,
                                                      bool narrow) {
  if (narrow) {
    *at = static_cast<std::int32_t>(word);
    return at + 1;
  }
  std::memcpy(at, &word, sizeof word);
  return at + 2;
}

/// These come out as constants.
struct EntryShape {
  std::size_t words = 0;
  bool narrow = true;
};
template <class List>
[[gnu::always_inline]] inline EntryShape entry_shape() {
  EntryShape shape;
  for_each_word(typename List::value_type{}, [&](std::int64_t /*word*/, bool narrow) {
    shape = {shape.words + 1, shape.narrow && narrow};
  });
  return shape;
}

/// Calls `visit` for each list of a row, and each word of its other fields: with whether it is a
/// list, whether it is narrow, and whether it is empty or zero.
template <class Row>
[[gnu::always_inline]] inline void for_each_slot(const Row& row, auto&& visit) {
  Row::fields(row, [&]<class T>(Key /*name*/, const T& value) SKIRMISH_INLINE_LAMBDA {
    if constexpr (is_list<T>) {
      visit(true, entry_shape<T>().narrow, value.empty());
    } else {
      for_each_word(value,
                    [&](std::int64_t word, bool narrow) { visit(false, narrow, word == 0); });
    }
  });
}

/// Reads a value from the front of `in`. A list takes all of it.
template <class T>
void take_words(T& value, WordSpan& in) {
  if constexpr (is_list<T>) {
    value.clear();
    while (!in.empty()) take_words(value.emplace_back(), in);
  } else if constexpr (Record<T>) {
    T::fields(value, [&](Key /*name*/, auto& member) { take_words(member, in); });
  } else {
    if constexpr (is_id<T>) {
      value = T::from_raw(static_cast<std::size_t>(in.front()));
    } else if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(std::bit_cast<double>(in.front()));
    } else {
      value = static_cast<T>(in.front());
    }
    in = in.subspan(1);
  }
}

/// One word for a value that is not a list: zero for the default.
template <class T>
[[gnu::always_inline]] inline std::uint64_t digest(const T& value, NameKeys keys) {
  if constexpr (Record<T>) {
    std::uint64_t sum = 0;
    T::fields(value,
              [&](Key key, const auto& member) { sum += digest(member, keys) * (key.value | 1U); });
    return sum;
  } else if constexpr (std::is_same_v<T, UnitId>) {
    return keys.units[value.raw()];
  } else if constexpr (std::is_same_v<T, Symbol>) {
    return keys.symbols[value.raw()];
  } else if constexpr (std::is_enum_v<T>) {
    return choice_keys<T>[static_cast<std::size_t>(value)];
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::rotr(static_cast<std::uint64_t>(word_of(value)), 29) *
           golden_step;  // A float's low bits are 0.
  } else {
    return static_cast<std::uint64_t>(word_of(value)) * golden_step;
  }
}

/// What one field adds to the state's hash. `place` stands for the unit and the field's name.
template <class T>
[[gnu::always_inline]] inline std::uint64_t hash(const T& value, std::uint64_t place,
                                                 NameKeys keys) {
  if constexpr (is_list<T>) {
    std::uint64_t sum = 0;
    for (const auto& entry : value) {
      place += golden_step;
      sum += fold_product(digest(entry, keys) + golden_step / 2, place);
    }
    return sum;
  } else {
    return fold_product(digest(value, keys), place);
  }
}

}  // namespace fields
}  // namespace skirmish
