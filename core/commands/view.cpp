#include "core/commands/view.hpp"

#include <fmt/core.h>

#include "core/report/viewer.hpp"

namespace skirmish::commands {

WrittenPage view(const ViewRequest& request, const Context& context) {
  if (request.inputs.size() > 2) throw InputError("view takes one input, or two to compare");
  const std::string file = request.page.file("view");
  const auto ticks =
      request.ticks ? std::optional(parse_ticks(*request.ticks, "--ticks")) : std::nullopt;
  std::vector<report::Footage> footage;
  for (const std::string& input : request.inputs)
    footage.push_back({request.run.open(context, input), input, request.run.as_given()});
  const report::Viewer viewer = report::view(footage, ticks, context.registry, file);
  if (viewer.cut_short) {
    context.warn({{{},
                   "cut-short",
                   fmt::format("only ticks {} to {} fit in a page; --ticks chooses others",
                               viewer.shown.first, viewer.shown.last)}});
  }
  return {file, request.page.hand_over(file, context)};
}

}  // namespace skirmish::commands
