#include "core/commands/registry.hpp"
#include "core/scenario/load/imports.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// All that a user could notice of loading a document, and of its first ticks.
std::string account_of_loading(const std::function<Value(Warnings&)>& make_document) {
  constexpr Tick ticks = 30;
  Warnings warnings;
  std::string text;
  try {
    const auto scenario = load_scenario(make_document(warnings), builtin_models(), warnings);
    Simulation simulation(scenario, 1);
    while (!simulation.finished() && simulation.ticks() < ticks) simulation.step();
    text = scenario->resolved + std::to_string(simulation.hash());
  } catch (const InputError& error) {
    text = error.what();
  }
  for (const Finding& finding : warnings) text += "\n" + finding.code + " " + std::string(finding);
  return text;
}

/// The path of each value that is no table or array.
void list_leaves(const Value& value, const std::string& path, std::vector<std::string>& paths) {
  if (value.children().empty()) paths.push_back(path.substr(1));
  for (std::size_t i = 0; const Value& child : value.children())
    list_leaves(child, path + "." + (child.key().empty() ? std::to_string(i++) : child.key()),
                paths);
}

/// Loads the variants twice over, and then some that each change a value of the document.
void expect_variants_as_afresh(const std::filesystem::path& file, std::vector<Sets> variants,
                               std::size_t changed_values) {
  const Registry registry = builtin_models();
  const std::vector<Sets> given = variants;
  variants.insert(variants.end(), given.rbegin(), given.rend());
  Warnings unwanted;
  std::vector<std::string> paths;
  list_leaves(load_document(file, {}, registry, unwanted), "", paths);
  for (std::size_t i = 0; i < changed_values; ++i)
    variants.push_back({paths[i * paths.size() / changed_values] + (i % 4 == 0 ? "=-7" : "=3")});
  variants.emplace_back();

  VariantDocuments documents;
  for (const Sets& sets : variants) {
    EXPECT_EQ(account_of_loading(
                  [&](Warnings& told) { return documents.load(file, sets, registry, told); }),
              account_of_loading(
                  [&](Warnings& told) { return load_document(file, sets, registry, told); }))
        << testing::PrintToString(sets);
  }
}

}  // namespace

TEST(VariantDocuments, LoadAsAFreshDocumentDoes) {
  expect_variants_as_afresh(source_path("scenarios/script/duel.toml"),
                            {{"types.knight.hp=9"},
                             {"skills.sword.damage=1", "types.knight.skills=[]"},
                             {"skills.sword.damage=1"},
                             {"types.idle={model='script', hp=1}"},
                             {"types.idle={model='script', hp=1}", "spawn.knight.type=idle"},
                             {"map.walls=[[5, 0, 1, 6]]"},
                             {"map.walls=[[1, 2, 1, 1]]"},
                             {"map.file=none.map"},
                             {"encoding=CP949"}},
                            30);
}

TEST(VariantDocuments, ReachTheRowsOfDiabloTablesThatAFreshDocumentDoes) {
  const TemporaryFolder mod;
  write_file(mod.path() / "states.txt", "state\tgroup\nstalking\t3\nstalking\t4\n");
  expect_variants_as_afresh(source_path("scenarios/pet/barrow.toml"),
                            {{"d2.monstats.slinger.AC=5"},
                             {"d2.monstats.slinger.AC=5", "types.slinger.ai.monster=ghoul"},
                             {"d2.monstats.lynx.aip1(H)=5"},
                             {"d2.monstats.lynx.aip1(H)=5", "d2.difficulty=hell"},
                             {"d2.monstats.LYNX.AC=5"},
                             {"d2.monstats.lynx.ac=5"},
                             {"d2.projectiles=true"},
                             {"import.d2=['barrow', '" + path_text(mod.path()) + "']"},
                             {"import.d2=nowhere"}},
                            30);
}

TEST(VariantDocuments, ReachTheRowsOfMuTablesThatAFreshDocumentDoes) {
  expect_variants_as_afresh(source_path("scenarios/automata/bog-witch.toml"),
                            {{"mu.element.99={Type=1}"},
                             {"mu.element.99={Type=1000}"},
                             {"mu.element.99={Type=1000}", "mu.evaluator=muemu"},
                             {"mu.element.100={Type=1}", "mu.evaluator=webzen"},
                             {"mu.evaluator=muemu"}},
                            30);
}

TEST(VariantDocuments, LoadRealTablesAsAFreshDocumentDoes) {
  REQUIRE_SHARED("data");
  expect_variants_as_afresh(source_path("tests/games/nightmare.toml"),
                            {{"mu.evaluator=muemu", "import.mu=../../../shared/data/mu/igcn-xml"}},
                            4);
  expect_variants_as_afresh(source_path("tests/games/warlock.toml"),
                            {{"d2.monstats.fallen1.AC=5", "d2.monstats.fallen2.AC=5"}}, 2);
}

TEST(VariantDocuments, ReadTheirFilesOnlyOnce) {
  const TemporaryFolder folder;
  const std::filesystem::path copy = folder.path() / "pet";
  std::filesystem::copy(source_path("scenarios/pet"), copy,
                        std::filesystem::copy_options::recursive);
  VariantDocuments documents;
  Warnings warnings;
  const auto variant = [&] {
    return documents.load(copy / "barrow.toml", {"ticks=5"}, builtin_models(), warnings);
  };
  const Value first = variant();
  std::filesystem::remove_all(copy);
  EXPECT_TRUE(variant() == first);
}

}  // namespace skirmish::test
