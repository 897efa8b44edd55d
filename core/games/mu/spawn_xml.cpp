#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/headings.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::mu {
namespace {

class XmlList {
 public:
  XmlList(Value& rows, Warnings& findings) : rows_(rows), findings_(findings) {}

  /// `common` has the cells that the elements round this one give to all their rows.
  void read(const XmlElement& element, const Value& common) {
    const bool is_row = element.tag == "spawn" || element.tag == "config" ||
                        (element.tag == "monster" && !element.attributes.children().empty());
    try {
      is_row ? read_row(element.attributes, common) : read_group(element, common);
    } catch (const InputError& error) {
      findings_.push_back({error.where, "bad-row", error.cause, Severity::error});
    }
  }

 private:
  void fault(const Location& where, std::string message) {
    findings_.push_back({where, "broken-section", std::move(message), Severity::error});
  }

  void read_group(const XmlElement& element, Value common) {
    const Location& where = element.attributes.where();
    if (std::ranges::count(words("map spot npc monster event"), element.tag) == 0)
      return fault(where, fmt::format("<{}> is not read; expected <Map>, <Spot>, <NPC>, <Monster>, "
                                      "<Event>, <Spawn> or <Config>",
                                      element.tag));
    if (const Value* map = element.attributes.find("number");
        map != nullptr && element.tag == "map")
      common.set("Map", read_cell(map->as_text(), "Map", map->where()));
    bool scatters = element.tag == "monster";
    if (const Value* cell = element.attributes.find("type");
        cell != nullptr && element.tag == "spot") {
      const std::int64_t type = read_cell(cell->as_text(), "Type", cell->where()).as_integer();
      if (type < 0 || type > 3)
        return fault(cell->where(), fmt::format("there is no spot of type {}; use 0 to 3", type));
      scatters = type == 2;
    }
    if (scatters) common.set("Scatter", Value::integer(single_scatter, where));
    if (element.tag == "event") common.set("Event", Value::integer(1, where));
    for (const XmlElement& child : element.children) read(child, common);
  }

  void read_row(const Value& attributes, const Value& common) {
    Value row = Value::table(attributes.where());
    for (const Value& cell : common.children()) row.set(cell.key(), cell);
    for (const Value& cell : attributes.children()) {
      if (const std::string& column = column_for(cell); !column.empty())
        row.set(column, read_cell(cell.as_text(), column, cell.where()));
    }
    for (const auto& [column, name] : {std::pair("Monster", "Index"),
                                       {"Map", "a map's number"},
                                       {"X", "StartX"},
                                       {"Y", "StartY"}}) {
      if (row.find(column) == nullptr)
        throw InputError(row.where(), fmt::format("the spawn lacks {}; add it", name));
    }
    for (const Value& cell : attributes.children()) {
      if (column_for(cell).empty() && !is_left_out(cell.key()))
        add_other_cell(row, cell.key() == "element" ? "Element" : cell.key(), cell.as_text(),
                       cell.where());
    }
    rows_.append(std::move(row));
  }

  static bool is_left_out(const std::string& name) {
    return name == "dir" || name == "direction" || name == "name";
  }

  /// Empty for an attribute that no rule reads.
  const std::string& column_for(const Value& attribute) {
    const std::string& name = attribute.key();
    const auto [column, is_new] = columns_.try_emplace(name);
    if (!is_new) return column->second;
    column->second = column_named(layout_of("spawn"), name);
    if (column->second.empty() && !is_left_out(name) && name != "element")
      findings_.push_back(
          {attribute.where(), "not-read", "unknown attribute " + quote(name) + " is not read"});
    return column->second;
  }

  Value& rows_;
  Warnings& findings_;
  std::map<std::string, std::string> columns_;
};

}  // namespace

void read_xml_list(const std::filesystem::path& file, const std::string& text, Value& rows,
                   Warnings& findings) {
  const XmlElement root = read_xml_tree(text, Location::in(path_text(file)));
  const Location& where = root.attributes.where();
  Value common = Value::table();
  if (root.tag == "monsterspawnevent") common.set("Event", Value::integer(1, where));
  if (const std::optional<std::int64_t> map = map_of_list(file))
    common.set("Map", Value::integer(*map, where));
  XmlList list(rows, findings);
  for (const XmlElement& child : root.children) list.read(child, common);
}

}  // namespace skirmish::mu
