#include "core/scenario/load/row_account.hpp"
#include "core/scenario/load/table_row.hpp"
#include "core/sim/ai/brain.hpp"
#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {
namespace {

/// A game whose rules read only the column "life" of its one row. "colour" has no effect, and so
/// has a "chill" of 0.
class ToyGame final : public Model {
 public:
  ToyGame(Setup& setup, const Input& section) {
    const Value& row = *section.value().find("imp");
    (void)TableRow(row).number("life", 0);
    account_for_row(setup, row, "the row imp", [](const Value& cell) -> std::optional<std::string> {
      if (cell.key() == "colour" || (cell.key() == "chill" && cell.as_integer() == 0))
        return std::nullopt;
      return cell.key() == "chill" ? "slows the victim" : "";
    });
  }
  void read_type(facade::Setup& /*setup*/, TypeId /*id*/, TableReader& /*ai*/,
                 UnitType& /*type*/) override {}
  [[nodiscard]] std::unique_ptr<Brain> start(const facade::World& /*world*/) const override {
    return std::make_unique<Idle>();
  }

 private:
  struct Idle final : Brain {
    std::vector<AnyTable*> tables() override { return {}; }
    void enter(facade::Listener& /*listener*/, UnitId /*unit*/, Entry /*entry*/) override {}
    void think(facade::Thinker& /*thinker*/, std::span<const UnitId> /*units*/) override {}
    void notify(facade::Listener& /*listener*/, std::span<const Notice> /*notices*/) override {}
  };
};

const std::string chills =
    "imps.toml:4: chill = 5 in the row imp is not simulated; in the game it slows the victim";

}  // namespace

class Approximations : public Cli {
 protected:
  void SetUp() override {
    write_file(
        at("imps.toml"),
        "toy.imp.life = 9\ntoy.imp.colour = 'red'\ntoy.imp.blank = ' '\ntoy.imp.chill = 5\n" +
            std::string(pair_toml) + "\n[[script]]\ntick = 0\nunit = 'a'\ndo = 'fight'\n");
  }

  static Outcome toy(const Sets& arguments) {
    return command(arguments, {"toy", "toy", [](facade::Setup& setup, const Input& section) {
                                 return std::make_unique<ToyGame>(behind(setup), section);
                               }});
  }
  static json toy_json(const Sets& arguments) {
    return json::parse(toy(arguments + Sets{"--json"}).out);
  }
};

TEST_F(Approximations, SheetSaysWhatBecameOfEachFilledCell) {
  const Sets sheet{"sheet", at("imps.toml"), "--cells", "--set", "toy.imp.odd=1"};
  const json result = toy_json(sheet);
  EXPECT_EQ(result["cells"],
            json::parse(R"({"rows": 1, "read": 1, "without_effect": 1, "reported": 2})"));
  EXPECT_EQ(result["rows"][0]["reported"], json::parse(R"(["chill", "odd"])"));
  EXPECT_EQ(result["approximations"][0], chills);
  EXPECT_THAT(
      toy(sheet).out,
      AllOf(HasSubstr("  read: life\n  no effect: colour\n  reported: chill, odd\n"),
            HasSubstr("odd = 1 in the row imp is not simulated; what it does is not known")));
}

TEST_F(Approximations, EachVariantOfABatchHasItsOwnAndMergeAndReportKeepThem) {
  for (const std::string shard : {"0", "1"}) {
    const Outcome outcome = toy({"run", at("imps.toml"), "--seeds", "1..2", "--sweep",
                                 "toy.imp.chill=0,7", "--shard", shard + "/2", "--out", at(shard)});
    EXPECT_THAT(outcome.out,
                HasSubstr("imps: This result rests on 1 rule of the game that is not"));
  }
  const json variants = toy_json({"merge", at("0"), at("1"), "--out", at("all")})["scenarios"];
  EXPECT_FALSE(variants[0].contains("approximations"));
  EXPECT_THAT(variants[1]["approximations"].at(0).get<std::string>(), HasSubstr("chill = 7"));
  const json findings = toy_json({"report", at("all"), "--out", at("all.html")})["findings"];
  EXPECT_EQ(findings.back()["kind"], "approximated");
  EXPECT_EQ(findings.back()["variant"], "toy.imp.chill=7");
}

TEST_F(Approximations, TuneAndSensitivitySaySoAndAnExactResultDoesNot) {
  for (const Sets& search : {Sets{"tune", at("imps.toml"), "--vary", "types.b.hp=10..90",
                                  "--target", "a.damage_dealt=50"},
                             Sets{"sensitivity", at("imps.toml"), "--metric", "a.damage_dealt",
                                  "--keys", "types.b.hp", "--seeds", "1..2"}}) {
    EXPECT_EQ(toy_json(search)["approximations"], json::array({chills}));
    EXPECT_THAT(toy(search).out, HasSubstr("rests on 1 rule"));
    EXPECT_THAT(toy(search + Sets{"--set", "toy.imp.chill=0"}).out, Not(HasSubstr("rests on")));
  }
}

}  // namespace skirmish::test
