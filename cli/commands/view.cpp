#include "cli/result_text.hpp"

namespace skirmish::cli {

Command view_command() {
  const auto options = std::make_shared<commands::ViewRequest>();
  return {Topic::looking,
          "view",
          "Write an HTML page that plays a replay, or two together",
          {"skirmish view out/replays/raid/1.skr --out raid.html",
           "skirmish view before.skr after.skr --ticks 400..900"},
          with_run_arguments(
              options->run,
              {{"replays", "REPLAY", "One replay or scenario, or two", &options->inputs},
               {"--out", "FILE", "The page to write (default view.html)", &options->page.out},
               open_argument(options->page),
               {"--ticks", "A..B", "Only these ticks, with both ends", &options->ticks}}),
          performing(options, commands::view, print_page)};
}

}  // namespace skirmish::cli
