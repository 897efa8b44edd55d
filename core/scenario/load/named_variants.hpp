#pragma once

#include "core/document/edit.hpp"

// `[variants]` holds sets of changes that belong together.
namespace skirmish {

/// `--set variant=NAME` makes that variant's changes.
inline constexpr const char* variant_key = "variant";

/// Throws unless all have the form of variants.
[[nodiscard]] std::vector<std::string> variant_names(const Value& document);

/// Likewise, and takes them out of a document that is about to be loaded.
void drop_variants(Value& document);

/// With the changes of each variant in the place of the one that names it.
[[nodiscard]] std::vector<Override> with_variants_spelt_out(const Value& document,
                                                            const std::vector<Override>& changes);

}  // namespace skirmish
