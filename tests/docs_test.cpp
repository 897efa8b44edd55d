#include <regex>
#include <set>

#include "tests/support/cli_fixture.hpp"

namespace skirmish::test {

namespace fs = std::filesystem;

class Manual : public Cli {
 protected:
  struct Block {
    std::string language;
    std::string text;
  };

  static std::vector<Block> blocks_of(const std::string& page) {
    std::vector<Block> blocks;
    bool inside = false;
    const std::string text = read_file(source_path(page));
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with("```")) {
        inside = !inside;
        if (inside) blocks.push_back({std::string(line.substr(3)), ""});
      } else if (inside) {
        blocks.back().text += std::string(line) + "\n";
      }
    }
    return blocks;
  }

  /// Does as a reader would, and returns how many `sh` blocks that took.
  ///
  /// - A `toml`, `lua` or `csv` block is saved under the name in its first line.
  /// - A `sh` block is run. Each line must succeed without a warning, or say "# exits with 1" and
  /// do so.
  /// - Each line of a `text` block must be in the latest output.
  int follow(const std::string& page) {
    int ran = 0;
    std::string output;
    for (const auto& [language, text] : blocks_of(page)) {
      if (language == "toml" || language == "lua" || language == "csv") {
        const std::size_t name = text.find(' ') + 1;
        write_file(at(text.substr(name, text.find('\n') - name)), text);
      } else if (language == "sh" && !text.starts_with("./dev")) {
        write_file(at("block.sh"), std::regex_replace(text, std::regex("# exits with 1"),
                                                      "&& exit 9 || [ $? = 1 ] #"));
        const Outcome outcome = shell(R"(PATH=$(dirname "$S"):$PATH bash -e block.sh)");
        EXPECT_EQ(outcome.code, 0) << text;
        // A long search tells of its progress, which is no warning.
        EXPECT_EQ(std::regex_replace(outcome.err, std::regex("The best so far, .*\n"), ""), "")
            << text;
        output = outcome.out;
        ++ran;
      } else if (language == "text") {
        for (const std::string_view line : split(text, '\n'))
          EXPECT_THAT(output + "...", HasSubstr(std::string(line)));
      }
    }
    return ran;
  }

  /// As GitHub makes them from headings.
  static std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    const std::string text = lowercase(read_file(page));
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with('#')) continue;
      std::string anchor =
          std::regex_replace(std::string(line), std::regex("^#+ |[^a-z0-9 _-]"), "");
      std::ranges::replace(anchor, ' ', '-');
      anchors.insert(anchor);
    }
    return anchors;
  }
};

TEST_F(Manual, TheReadmesCommandsGiveWhatItShows) {
  fs::create_directory_symlink(scenarios, at("scenarios"));
  EXPECT_GE(follow("README.md"), 2);
}

TEST_F(Manual, TheTutorialsCommandsGiveWhatItShows) { EXPECT_GE(follow("docs/tutorial.md"), 8); }

TEST_F(Manual, TheLookingGuidesCommandsGiveWhatItShows) {
  fs::create_directory_symlink(scenarios, at("scenarios"));
  EXPECT_EQ(follow("docs/looking.md"), 1);
}

TEST_F(Manual, TheQueryGuidesCommandsGiveWhatItShows) {
  fs::create_directory_symlink(scenarios, at("scenarios"));
  EXPECT_EQ(follow("docs/queries.md"), 4);
}

TEST_F(Manual, TheSmacPagesCommandRuns) {
  fs::create_directory_symlink(scenarios, at("scenarios"));
  EXPECT_EQ(follow("docs/smac.md"), 1);
}

TEST_F(Manual, TheLuaGuidesCommandsGiveWhatItShows) { EXPECT_EQ(follow("docs/lua.md"), 1); }

TEST_F(Manual, TheGuidesToLuaLibrariesAndTreesGiveWhatTheyShow) {
  EXPECT_EQ(follow("docs/lua-libraries.md"), 1);
  EXPECT_EQ(follow("docs/behaviour-trees.md"), 2);
}

// The page's player is a script that presses keys at random.
TEST_F(Manual, TheTraceGuidesCommandsGiveWhatItShows) {
  if (shell("command -v godot3-server").code != 0) GTEST_SKIP() << "needs godot3-server";
  for (const char* path : {"examples/game", "examples/godot", "include/skirmish_trace.h",
                           "include/skirmish_trace.gd", "tests/fixtures/glue/monkey.gd"})
    fs::copy(source_path(path), folder.path());
  setenv("C_INCLUDE_PATH", folder.path().c_str(), 1);
  const Outcome played = shell(
      R"(mkdir live && cp *.gd *.tscn project.godot live &&
         echo 'Monkey="*res://monkey.gd"' >>live/project.godot &&
         sed -i 's/run_seed = randi.*/run_seed = 7/' live/skirmish_trace.gd &&
         SKIRMISH_RECORD=$PWD/plays/first.jsonl godot3-server --path live --fixed-fps 60)");
  ASSERT_EQ(played.code, 0) << played.err;
  EXPECT_EQ(follow("docs/traces.md"), 5);
}

TEST_F(Manual, TheBalancingGuidesCommandsGiveWhatItShows) {
  fs::copy(source_path("scenarios/lua"), folder.path());
  EXPECT_EQ(follow("docs/balancing.md"), 6);
}

TEST_F(Manual, TheGuideToAWholeGameGivesWhatItShows) { EXPECT_EQ(follow("docs/whole-game.md"), 7); }

TEST_F(Manual, TheFirstExampleOfEachReferencePageRunsWithoutAWarning) {
  for (const char* page :
       {"scenarios", "encounters", "control", "automata", "pet", "hate", "tactics", "bot"}) {
    const std::vector<Block> blocks = blocks_of(fmt::format("docs/{}.md", page));
    const auto example = std::ranges::find(blocks, "toml", &Block::language);
    ASSERT_TRUE(example != blocks.end()) << page;
    const Outcome outcome = command({"run", write_file(pair, example->text)});
    EXPECT_EQ(outcome.code, 0) << page;
    EXPECT_EQ(outcome.err, "") << page;
  }
}

TEST_F(Manual, EveryLinkLeadsToAFileAndAHeading) {
  const std::regex link(R"(\]\(([^):#]*)#?([^):]*)\))");
  std::vector<fs::path> pages = files_at(source_path("docs"), {});
  pages.push_back(source_path("README.md"));
  int links = 0;
  for (const fs::path& page : pages) {
    const std::string text =
        page.extension() == ".md"
            ? std::regex_replace(read_file(page), std::regex(R"(\[&?\]\()"), "")
            : "";
    for (std::sregex_iterator found(text.begin(), text.end(), link);
         found != std::sregex_iterator(); ++found, ++links) {
      const fs::path target = found->length(1) == 0 ? page : page.parent_path() / found->str(1);
      EXPECT_TRUE(fs::exists(target) &&
                  (found->length(2) == 0 || anchors_of(target).contains(found->str(2))))
          << page.filename() << " has " << found->str();
    }
  }
  EXPECT_GT(links, 0);
}

}  // namespace skirmish::test
