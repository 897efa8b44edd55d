#include <sstream>

#include "cli/cli.hpp"
#include "core/commands/query/sqlite.hpp"
#include "tests/commands/query_fixture.hpp"

namespace skirmish::test {

class QueryUsage : public Queries {
 protected:
  void SetUp() override { run_pairs("1..2"); }

  std::string on_a_terminal(const std::string& sql, const Sets& more = {}) {
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(cli::run(Sets{"query", at("out"), sql} + more, builtin_models(),
                       {.out = out, .err = err, .colour = true, .terminal = true}),
              0);
    return out.str();
  }
};

TEST_F(QueryUsage, AQueryCanOnlyRead) {
  const auto before = contents("");
  const std::string file = "'" + at("made.db") + "'";
  for (const std::string& sql : Sets{
           "ATTACH " + file + " AS other", "ATTACH ':memory:' AS other", "VACUUM INTO " + file,
           "VACUUM", "PRAGMA query_only = OFF", "PRAGMA temp_store_directory = '" + at("") + "'",
           "DELETE FROM runs", "DELETE FROM events",
           "INSERT INTO runs (seed) VALUES (3) RETURNING seed", "UPDATE sqlite_master SET sql = ''",
           "CREATE TEMP TABLE more (x)", "DROP TABLE events", "BEGIN", "ANALYZE"})
    expect_failure(ask(sql), 2, "a query can only read");
  expect_failure(ask("SELECT load_extension(" + file + ")"), 2, "load_extension");
  expect_failure(ask("SELECT readfile(" + file + ")"), 2, "no such function");
  expect_failure(ask("SELECT * FROM pragma_database_list"), 2, "not authorized");
  expect_failure(ask("SELECT zeroblob(100000000)"), 2, "too big");
  EXPECT_EQ(contents(""), before);
}

TEST_F(QueryUsage, TheFunctionsOfSqliteThatOnlyReadAreThere) {
  EXPECT_EQ(
      answer("SELECT j.value FROM units, json_each(position) j WHERE seed = 1 AND unit = 'b'"),
      "6\n5\n");
  EXPECT_EQ(answer("SELECT group_concat(name, ' ') FROM pragma_table_info('metrics')"),
            "scenario variant seed subject metric value\n");
  EXPECT_EQ(answer("WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 9) SELECT "
                   "sqrt(max(i)) FROM n"),
            "3\n");
}

TEST_F(QueryUsage, AnErrorInTheSqlSaysWhereItIsAndWhatWouldDo) {
  for (const auto& [sql, words] : std::vector<std::pair<std::string, std::string>>{
           {"SELECT seed,\n  tik FROM events",
            R"(SQL:2:3: no such column: tik; did you mean "tick"?)"},
           {"SELECT \"tik\" FROM events", R"(SQL:1:8: no such column: tik; did you mean "tick"?)"},
           {"SELECT 1 FROM units WHERE unit = \"healer\"", "in single quotes, as in 'healer'"},
           {"SELECT nothing_like_it FROM runs", "runs has scenario, variant, seed, ticks, winner"},
           {"SELECT * FROM evnts", R"(SQL:1:15: no such table: evnts; did you mean "events"?)"},
           {"SELECT 'é' FORM runs", R"(SQL:1:17: near "runs": syntax error)"},
           {"SELECT (", "SQL:1:9: the statement ends too soon"},
           {"SELECT 1; SELECT 2", "SQL:1:11: a second statement"},
           {"SELECT 1; nonsense", "SQL:1:11: a second statement"},
           {"SELECT * FROM runs WHERE seed = :seed", "parameter"},
           {"SELECT json('{')", "malformed JSON"},
           {" /* */ ", "there is no statement"}})
    expect_failure(ask(sql), 2, words);
  EXPECT_EQ(answer("SELECT 7;; -- a comment"), "7\n");
}

TEST_F(QueryUsage, OptionsThatDontApplyAreRefused) {
  expect_failure(command({"query", at("out")}), 2, "give a query");
  expect_failure(ask("SELECT 1", {"--engine", "game"}), 2, "--engine does not apply");
  expect_failure(ask("SELECT 1", {"--keep-alive"}), 2, "needs --engine");
  expect_failure(ask("SELECT 1", {"--format", "xml"}), 2, "csv or table");
  expect_failure(ask("SELECT 1", {"--format", "csv", "--json"}), 2, "only one of");
  expect_failure(command({"query", at("out"), "--out", at("all.db"), "--format", "csv"}), 2,
                 "--format does not apply");
}

TEST_F(QueryUsage, CsvQuotesWhatItMustAndKeepsEveryRow) {
  EXPECT_EQ(
      ask(R"(SELECT 'a,"b"' AS "x,y", 'c' || char(10) AS z, NULL AS n, 0.1 AS d, x'00ff' AS b)")
          .out,
      "\"x,y\",z,n,d,b\n\"a,\"\"b\"\"\",\"c\n\",,0.1,00ff\n");
  EXPECT_EQ(ask("SELECT variant FROM runs").out, "variant\n\"\"\n\"\"\n");
  EXPECT_EQ(ask("SELECT seed FROM runs WHERE seed > 2").out, "seed\n");
}

TEST_F(QueryUsage, ATerminalGetsATableThatNoTextCanSteer) {
  EXPECT_EQ(on_a_terminal("SELECT unit, hp FROM units WHERE seed = 1"),
            "\x1b[1munit   hp\x1b[0m\na     100\nb       0\n");
  const std::string sly = "SELECT char(27) || '[31m' || char(10, 9) AS s";
  EXPECT_THAT(on_a_terminal(sly), testing::EndsWith("\n\\u001b[31m\\n\\t\n"));
  EXPECT_EQ(on_a_terminal(sly, {"--format", "csv"}), "s\n\"\\u001b[31m\n\t\"\n");
  const std::string many = ask("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
                               "WHERE i < 1001) SELECT i FROM n",
                               {"--format", "table"})
                               .out;
  EXPECT_THAT(many, testing::EndsWith(" 999\n1000\n\n   i\n1001\n"));
}

TEST_F(QueryUsage, JsonKeepsTypesAndColumnsOfOneName) {
  EXPECT_EQ(
      json::parse(ask("SELECT 1 AS a, '1' AS a, 0.5 AS b, NULL AS c, 1e999 AS d", {"--json"}).out),
      json::parse(R"({"columns": ["a", "a:2", "b", "c", "d"],
                            "rows": [{"a": 1, "a:2": "1", "b": 0.5, "c": null, "d": "inf"}]})"));
  EXPECT_EQ(rows("SELECT * FROM errors"), json::array());
}

TEST_F(QueryUsage, TheDatabaseHasEveryRowWhateverTheQueryAsks) {
  EXPECT_EQ(
      answer("SELECT tick FROM events WHERE event = 'death' AND seed = 1", {"--out", at("all.db")}),
      "90\n");
  sql::Database database(at("all.db"));
  for (const std::string table : {"runs", "metrics", "units", "events"}) {
    sql::Statement count(database, "SELECT count(*) FROM " + table);
    ASSERT_TRUE(count.step());
    EXPECT_EQ(count.integer(0), std::ssize(rows("SELECT * FROM " + table))) << table;
  }
  sql::Statement damage(
      database,
      "SELECT sum(value), (SELECT count(mind) FROM units) FROM events WHERE event = 'hit'");
  ASSERT_TRUE(damage.step());
  EXPECT_EQ(damage.integer(0), 200);
  EXPECT_EQ(damage.integer(1), 4);
}

TEST_F(QueryUsage, TheDatabaseReplacesOnlyOneOfOurs) {
  const auto write = [&](const std::string& name) {
    return command({"query", at("out"), "--out", at(name), "--json"});
  };
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(json::parse(write("new/all.db").out), json({{"file", at("new/all.db")}}));
  sql::Database(at("theirs.db")).execute("CREATE TABLE runs (x)");
  write_file(at("new/all.db-wal"), "");
  const auto before = contents("");
  for (const char* name : {"theirs.db", "pair.toml", "out"})
    expect_failure(write(name), 2, "is no database of Skirmish's");
  expect_failure(write("new/all.db"), 3, "another program has");
  expect_failure(ask("SELECT nonsense", {"--out", at("other.db")}), 2, "no such column");
  EXPECT_EQ(contents(""), before);
}

TEST_F(QueryUsage, AnEndlessQueryStopsWhenItIsInterruptedOrNobodyReads) {
  REQUIRE_UNIX();
  const std::string endless =
      "$S query out 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM "
      "n";
  EXPECT_EQ(shell(endless + "' | head -2").out, "i\n1\n");
  // The first rows show that it has begun. No more come after them.
  const Outcome outcome = shell("mkfifo rows; " + endless +
                                " WHERE i < 50000' >rows & "
                                "{ read -r line; kill -TERM $!; cat >/dev/null; } <rows; wait $!");
  EXPECT_EQ(outcome.code, 130) << outcome.err;
}

}  // namespace skirmish::test
