#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>
#ifdef _WIN32
#include <regex>
#endif

#include "cli/console.hpp"
#include "core/base/files.hpp"
#include "core/commands/registry.hpp"
#include "core/sim/simulation.hpp"

/// Skips the test, visibly, where the folder `shared` is not beside the checkout.
#define REQUIRE_SHARED(path)                                                \
  if (!std::filesystem::exists(skirmish::test::shared_path(path))) {        \
    GTEST_SKIP() << "needs " << skirmish::test::shared_path(path).string(); \
  }

/// Skips the test, visibly, on Windows. It needs sh, links, or something else that only Unix has.
#define REQUIRE_UNIX() \
  if (!skirmish::test::is_unix) GTEST_SKIP() << "needs Unix"

namespace skirmish {
std::ostream& operator<<(std::ostream& out, Tile tile);
inline std::ostream& operator<<(std::ostream& out, const Finding& finding) {
  return out << std::string(finding);
}
}  // namespace skirmish

namespace skirmish::test {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Le;
using testing::Not;

/// Assignments as `--set` takes them.
using Sets = std::vector<std::string>;
[[nodiscard]] Sets operator+(Sets a, const Sets& b);

inline constexpr bool is_unix = std::filesystem::path::preferred_separator == '/';

#ifdef _WIN32
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): they stand in for their bases.
/// Turns into text by itself, as a path does elsewhere.
struct Path : std::filesystem::path {
  using path::path;
  Path(const path& other) : path(other) {}
  operator std::string() const { return path_text(*this); }
  template <class Name>
  Path operator/(const Name& name) const {
    return static_cast<const path&>(*this) / name;
  }
};
struct TemporaryFolder : skirmish::TemporaryFolder {
  [[nodiscard]] Path path() const { return skirmish::TemporaryFolder::path(); }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)
// Google Test's own know no brackets here.
MATCHER_P(ContainsRegex, pattern, "") {
  return std::regex_search(arg, std::regex(pattern, std::regex::extended));
}
MATCHER_P(MatchesRegex, pattern, "") {
  return std::regex_match(arg, std::regex(pattern, std::regex::extended));
}
#else
using testing::ContainsRegex;
using testing::MatchesRegex;
using Path = std::filesystem::path;
#endif

[[nodiscard]] Path source_path(const std::string& relative);
[[nodiscard]] Path shared_path(const std::string& relative);
Path write_file(const std::filesystem::path& path, const std::string& bytes);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Two hostile scripted units, `a` at [5, 5] and `b` at [6, 5], on an open 30x20 map with ticks of
/// 100 ms. Each has 100 life and the skill `hit`: 10 damage, once a second.
extern const char* const pair_toml;

/// The text is called "test.toml" in errors.
[[nodiscard]] std::shared_ptr<const Scenario> load(const std::string& toml, const Sets& sets = {},
                                                   Warnings* warnings = nullptr);
[[nodiscard]] std::shared_ptr<const Scenario> load_file(const std::filesystem::path& path,
                                                        const Sets& sets = {});
/// What loading it throws, or "no error".
[[nodiscard]] std::string load_error(const std::string& toml, const Sets& sets = {});

struct Seen {
  Tick tick;
  std::string kind;
  std::string unit;
  std::string target;
  std::string detail;
  std::int64_t value;
  std::string reason;

  bool operator==(const Seen&) const = default;
};

/// A run that is looked into by name.
class Fight final : public Observer {
 public:
  explicit Fight(std::shared_ptr<const Scenario> scenario, std::uint64_t seed = 1, int threads = 1);
  Fight(const std::string& toml, const Sets& sets, std::uint64_t seed = 1)
      : Fight(load(toml, sets), seed) {}

  /// Runs up to and including `tick`, or to the end.
  Fight& run(Tick tick = never);

  /// Runs up to and including `tick`, and gives the unit's last deliberation on the way.
  Deliberation trace(const std::string& unit, Tick tick = 0);

  [[nodiscard]] UnitId id(const std::string& unit) const;
  [[nodiscard]] std::int64_t hp(const std::string& unit) const {
    return world().vitals[id(unit)].hp;
  }
  [[nodiscard]] std::int64_t mana(const std::string& unit) const {
    return world().vitals[id(unit)].mana;
  }
  [[nodiscard]] Status status(const std::string& unit) const {
    return world().vitals[id(unit)].status;
  }
  [[nodiscard]] Tile tile(const std::string& unit) const { return world().tile(id(unit)); }
  [[nodiscard]] Point position(const std::string& unit) const {
    return world().place[id(unit)].position;
  }
  [[nodiscard]] std::string target(const std::string& unit) const {
    return world().name(world().doing[id(unit)].target);
  }
  [[nodiscard]] std::string reason(const std::string& unit) const;
  [[nodiscard]] std::string ai_state(const std::string& unit) const;
  [[nodiscard]] std::int64_t stat(const std::string& unit, Stat which) const {
    return world().stat(id(unit), which);
  }
  /// Any field, as words.
  [[nodiscard]] Words field(const std::string& unit, const std::string& name) const;
  /// In the metric's own scale: distance is in thousandths.
  [[nodiscard]] std::int64_t metric(const std::string& name) const;

  /// Those of one kind, and if given by one unit.
  [[nodiscard]] std::vector<Seen> events(const std::string& kind,
                                         const std::string& unit = "") const;
  [[nodiscard]] std::vector<Tick> ticks_of(const std::string& kind,
                                           const std::string& unit = "") const;
  [[nodiscard]] std::vector<std::int64_t> values_of(const std::string& kind,
                                                    const std::string& unit = "") const;
  [[nodiscard]] std::vector<std::string> targets_of(const std::string& kind,
                                                    const std::string& unit = "") const;
  [[nodiscard]] double count(const std::string& kind, const std::string& unit = "") const {
    return static_cast<double>(events(kind, unit).size());
  }

  [[nodiscard]] const World& world() const { return simulation.world(); }
  void after_tick(const Simulation& running) override;
  [[nodiscard]] bool hashes_minds() const override { return true; }

  Simulation simulation;
  std::vector<Seen> seen;
  std::vector<TickHash> hashes;
};

/// The candidate of this name for a choice. Throws if there is none.
[[nodiscard]] Candidate candidate(const Deliberation& deliberation, const std::string& choice,
                                  const std::string& name);

/// The reasons of a model that no scenario in its folder of `scenarios` gives with its own seeds.
[[nodiscard]] std::vector<std::string> reasons_never_given(const std::string& model);

/// Runs a scenario to its end, and records it.
Path record(const std::shared_ptr<const Scenario>& scenario, const std::filesystem::path& path,
            std::uint64_t seed = 1, Tick keyframes = 50);

struct Outcome {
  int code;
  std::string out;
  std::string err;
};
/// Runs a command line in this process.
Outcome command(const std::vector<std::string>& arguments);
/// Likewise, with one more model.
Outcome command(const std::vector<std::string>& arguments, const ModelKind& own);

/// Replaces the first `old` in a file. Fails the test if there is none.
void edit_file(const std::filesystem::path& path, const std::string& old, const std::string& by);

}  // namespace skirmish::test
