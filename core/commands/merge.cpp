#include "core/commands/merge.hpp"

#include "core/base/version.hpp"
#include "core/runs/folders/merge.hpp"

namespace skirmish::commands {

BatchResult merge(const MergeRequest& request, const Context& context) {
  if (!request.out || request.out->empty()) throw InputError("merge needs --out DIR");
  (void)program_fingerprint();  // Before any library loads more of itself.
  BatchResult result;
  result.folder = request.out;
  const MergeOptions options{{request.shards.begin(), request.shards.end()},
                             *request.out,
                             request.recheck.value_or(usual_recheck),
                             context.loop(request.jobs),
                             result.summary_options(context),
                             request.engine.engine()};
  Warnings warnings;
  result.summary = merge_shards(options, context.registry, warnings);
  context.warn(warnings);
  return result;
}

}  // namespace skirmish::commands
