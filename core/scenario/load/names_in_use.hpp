#pragma once

#include <array>
#include <set>

#include "core/document/value.hpp"

namespace skirmish {

/// Goes by names alone, so that it holds for any model: a definition is in use if its name stands
/// outside the definitions, or in one that is in use, except under a key for another kind of thing.
class NamesInUse {
 public:
  static constexpr std::array<std::string_view, 4> sections{"states", "skills", "types",
                                                            "factions"};

  /// The document must outlive it.
  explicit NamesInUse(const Value& document);

  /// Counts a definition as used, and so all that it names.
  void use(std::string_view section, const std::string& name);
  [[nodiscard]] bool contains(std::string_view section, const std::string& name) const;
  /// The used definitions of a section, in its order.
  [[nodiscard]] std::vector<const Value*> of(std::string_view section) const;

 private:
  /// The place of a section among `sections_`, and of a definition in that.
  using Name = std::pair<std::size_t, std::size_t>;
  using Names = std::vector<Name>;

  void use_all(Names names);
  void add_names_in(const Value& value, std::string_view section, Names& names) const;
  /// From one section, or from all.
  void add(const std::string& name, std::string_view only, Names& names) const;

  std::vector<const Value*> sections_;
  std::string question_;  // The names of all definitions.
  std::set<Name> used_;
};

}  // namespace skirmish
