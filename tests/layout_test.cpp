#include "core/base/text.hpp"
#include "tests/support/context.hpp"

namespace skirmish::test {
namespace {

/// docs/architecture.md has the same order.
constexpr std::array layers{
    "core/base/",   "core/state/",    "core/space/",  "core/document/", "core/scenario/",
    "core/sim/",    "core/models/",   "core/replay/", "core/runs/",     "core/games/",
    "core/report/", "core/commands/", "cli/"};

std::ptrdiff_t layer_of(const std::string& path) {
  return std::ranges::find_if(layers,
                              [&](const char* folder) { return path.starts_with(folder); }) -
         layers.begin();
}

/// Calls `visit` with the path and the text of each C++ file in a folder.
void for_each_source(const char* folder,
                     const std::function<void(const std::string&, const std::string&)>& visit) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
    if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp")
      visit(path_text(entry.path().lexically_relative(source_path(""))), read_file(entry.path()));
  }
}

}  // namespace

TEST(Layout, AFolderIncludesOnlyThoseBeforeItAndNoModelAnother) {
  int includes = 0;
  for_each_source("core", [&](const std::string& path, const std::string& text) {
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("#include \"c")) continue;
      const std::string included(split(line, '"')[1]);
      ++includes;
      EXPECT_LE(layer_of(included), layer_of(path)) << path << " includes " << included;
      const bool both_models = path.starts_with("core/models/") &&
                               included.starts_with("core/models/") &&
                               included != "core/models/models.hpp";
      EXPECT_TRUE(!both_models || split(path, '/')[2] == split(included, '/')[2])
          << path << " includes " << included;
    }
  });
  EXPECT_GT(includes, 0);
}

TEST(Layout, TheEngineIncludesNoOneTbbNloptOrProcessHeader) {
  for (const char* folder :
       std::span(layers).first(static_cast<std::size_t>(layer_of("core/runs/")))) {
    for_each_source(folder, [](const std::string& path, const std::string& text) {
      for (const char* header : {"<oneapi/", "<tbb/", "<nlopt", "<spawn.h>", "<sys/wait.h>",
                                 "<process.h>", "core/runs/process.hpp"})
        EXPECT_EQ(text.find(header), std::string::npos) << path << " includes " << header;
    });
  }
}

TEST(Layout, NoModelLoadsMemoryAheadItself) {
  for_each_source("core/models", [](const std::string& path, const std::string& text) {
    EXPECT_TRUE(text.find("prefetch") == std::string::npos &&
                text.find("load_soon") == std::string::npos)
        << path;
  });
}

}  // namespace skirmish::test
