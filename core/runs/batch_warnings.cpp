#include "core/runs/batch_warnings.hpp"

#include <fmt/core.h>

#include "core/base/files.hpp"
#include "core/scenario/load/named_variants.hpp"

namespace skirmish {
namespace {

bool is_of_an_idle_change(const Finding& finding) {
  return finding.message.starts_with("this changes nothing") &&
         (finding.where.is_variant || finding.where.text().starts_with("--"));
}

}  // namespace

void BatchWarnings::add(Warnings findings, const std::filesystem::path& file,
                        const Variant& variant) {
  const bool is_named = !variant.empty() && variant[0].key == variant_key;
  const std::string scope = is_named ? path_text(file) + '\n' + variant[0].value : "";
  ++entries_[""];
  if (is_named) ++entries_[scope];
  std::set<std::string> idle_here;
  for (Finding& finding : findings) {
    for (const auto& [key, value] : variant) {
      if (is_from_command_line(finding.where) &&
          finding.where.text() == fmt::format("--set {}={}", key, value))
        finding.where = Location::in("--sweep " + key);
    }
    if (is_of_an_idle_change(finding) && idle_here.insert(finding.where.text()).second) {
      const Idle first{finding.where.is_variant ? scope : ""};
      ++idle_.try_emplace(finding.where.text(), first).first->second.entries;
    }
    if (told_.insert(finding).second) found_.push_back(std::move(finding));
  }
}

void BatchWarnings::pass_on(Warnings& warnings) const {
  for (const Finding& finding : found_) {
    const Idle* idle = is_of_an_idle_change(finding) ? &idle_.at(finding.where.text()) : nullptr;
    if (idle == nullptr || idle->entries >= entries_.at(idle->scope)) warnings.push_back(finding);
  }
}

}  // namespace skirmish
