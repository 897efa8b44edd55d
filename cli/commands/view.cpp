#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/commands/replay_source.hpp"
#include "core/report/batch_page.hpp"
#include "core/report/page.hpp"
#include "core/report/study.hpp"
#include "core/report/viewer.hpp"
#include "core/runs/process.hpp"

namespace skirmish::cli {
namespace {

struct ViewOptions {
  std::vector<std::string> inputs;
  std::optional<std::string> out;
  std::optional<std::string> ticks;
  std::optional<std::int64_t> sample;
  bool open = false;
  RunOption run;

  [[nodiscard]] Argument open_argument() {
    return {"--open", "", "Open the page in a browser", &open};
  }

  /// Checks that a slip of the hand would not write over an input.
  [[nodiscard]] std::string file(const char* command) const {
    std::string name = out.value_or(std::string(command) + ".html");
    require_replaceable(name, report::page_pattern, "page", "--out");
    return name;
  }

  /// Opens it if that was asked for, and returns what is left for the user to do.
  [[nodiscard]] std::string hand_over(const Context& context, const std::string& page) const {
    try {
      if (open) open_on_desktop(page);
      if (open) return "It opens in your browser.";
    } catch (const IoError& error) {
      context.console.warn({{{}, "not-opened", error.what()}});
    }
    return "Open it in a browser.";
  }
};

ExitCode run_view(const Context& context, ViewOptions& options) {
  if (options.inputs.size() > 2) throw InputError("view takes one input, or two to compare");
  const std::string file = options.file("view");
  const auto ticks =
      options.ticks ? std::optional(parse_ticks(*options.ticks, "--ticks")) : std::nullopt;
  std::vector<report::Footage> footage;
  for (const std::string& input : options.inputs)
    footage.push_back({options.run.open(context, input), input, options.run.as_given()});
  const report::Viewer viewer = report::view(footage, ticks, context.registry, file);
  if (viewer.cut_short) {
    context.console.warn({{{},
                           "cut-short",
                           fmt::format("only ticks {} to {} fit in a page; --ticks chooses others",
                                       viewer.shown.first, viewer.shown.last)}});
  }
  context.print_written(file, options.hand_over(context, file));
  return fine;
}

}  // namespace

Command view_command() {
  const auto options = std::make_shared<ViewOptions>();
  return {Topic::looking,
          "view",
          "Write an HTML page that plays a replay, or two together",
          {"skirmish view out/replays/raid/1.skr --out raid.html",
           "skirmish view before.skr after.skr --ticks 400..900"},
          options->run.after(
              {{"replays", "REPLAY", "One replay or scenario, or two", &options->inputs},
               {"--out", "FILE", "The page to write (default view.html)", &options->out},
               options->open_argument(),
               {"--ticks", "A..B", "Only these ticks, with both ends", &options->ticks}}),
          [options](const Context& context) { return run_view(context, *options); }};
}

}  // namespace skirmish::cli
