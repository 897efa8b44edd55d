#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>

#include "core/models/automata/layout.hpp"

namespace skirmish::mu {

enum class Dialect : std::uint8_t { text, spec, igcn, avemulator, s18, muemu };
constexpr std::array<std::string_view, 6> choices(Dialect /*tag*/) {
  return {"text", "spec", "igcn", "avemulator", "s18", "muemu"};
}

/// How one dialect writes one table in XML. Names are matched in lower case.
struct Form {
  Dialect dialect = Dialect::spec;
  const Layout* layout = nullptr;
  /// Attributes, and the columns that they mean.
  std::map<std::string, std::string> renames = {};
};

/// The form of a file with this root, whose rows have this tag and between them these attributes.
/// All are in lower case.
[[nodiscard]] std::optional<Form> recognise(const std::string& root, const std::string& tag,
                                            const std::set<std::string>& attributes);

}  // namespace skirmish::mu
