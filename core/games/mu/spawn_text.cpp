#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/tokens.hpp"

namespace skirmish::mu {
namespace {

// The sections of a list that is no event's.
enum Section : std::uint8_t {
  on_a_tile = 0,
  in_a_box = 1,
  near_a_tile = 2,
  invasion = 3,
  for_an_event = 4,
  elemental = 5
};

/// A column for each cell. That of a cell which is left out is "".
using ListColumns = std::vector<std::string>;

/// Line by line, so that one broken row costs no other.
class TextList {
 public:
  TextList(const std::filesystem::path& file, const std::string& text, Value& rows,
           Warnings& findings)
      : file_(Location::in(path_text(file))),
        map_(map_of_list(file)),
        tokens_(tokenize(text, file_)),
        rows_(rows),
        findings_(findings) {
    for (const Heading& heading : find_headings(text)) take_heading(heading);
    std::size_t widest = 0;
    for_each_line([&](std::span<const Token> line) {
      widest = std::max(widest, line.size() - (line.back().is_end() ? 1 : 0));
    });
    if (is_events_list(file) && widest < box_.size()) {
      has_stages_ = true;
      stage_is_section_ = widest == tile_.size();
    }
  }

  void read() {
    for_each_line([&](std::span<const Token> line) { read_line(line); });
    if (section_) fault(opened_at_, fmt::format(R"(section {} has no "end"; add one)", *section_));
  }

 private:
  /// What a comment says of the columns.
  struct Named {
    int line;
    ListColumns columns;
    std::vector<std::size_t> unknown;  // The places of the names that mean none of the usual ones.
    bool is_told_of = false;
  };

  void for_each_line(const auto& visit) const {
    for (std::span<const Token> rest = tokens_; !rest.empty();) {
      const std::span<const Token> line = first_line(rest);
      visit(line);
      rest = rest.subspan(line.size());
    }
  }

  void take_heading(const Heading& heading) {
    if (column_named(layout_, heading.names[0]).empty()) return;
    Named named{heading.line, columns_named(layout_, heading), {}};
    ListColumns& columns = named.columns;
    if (!has(columns, "Monster") || !has(columns, "X") || !has(columns, "Y")) return;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string name = lowercase(heading.names[i]);
      if (name == "value" || name == "element") columns[i] = "Element";
      if (!columns[i].empty() || name == "dir" || name == "direction") continue;
      columns[i] = other_name(layout_, heading, i);
      named.unknown.push_back(i);
    }
    has_stages_ |= has(columns, "Stage");
    headings_.push_back(std::move(named));
  }

  static bool has(const ListColumns& columns, const char* column) {
    return std::ranges::count(columns, column) > 0;
  }

  static ListColumns with_element(ListColumns columns) {
    columns.emplace_back("Element");
    return columns;
  }

  void fault(int line, std::string message, const char* code = "broken-section") {
    findings_.push_back({file_.at(line), code, std::move(message), Severity::error});
  }

  void read_line(std::span<const Token> cells) {
    const int line = cells[0].line;
    const bool ends = cells.back().is_end();
    if (ends && cells.size() == 1 && !section_)
      findings_.push_back(
          {file_.at(line), "broken-section", R"(this "end" ends no section; remove it)"});
    if (ends) cells = cells.first(cells.size() - 1);
    if (cells.size() == 1 && parse_integer(cells[0].text)) {
      open(cells[0]);
    } else if (!cells.empty() && section_) {
      if (is_known(*section_)) read_row(cells, *section_);
    } else if (!cells.empty()) {
      fault(
          line,
          R"(this row is in no section; put a section's number above it, or move the "end" down)");
    }
    if (!ends) return;
    section_.reset();
    ended_at_ = line;
  }

  [[nodiscard]] bool is_known(std::int64_t section) const {
    return section >= 0 && (has_stages_ || section <= elemental);
  }

  void open(const Token& number) {
    if (section_)
      fault(number.line,
            fmt::format(R"(section {} of line {} has no "end"; add one above this line)", *section_,
                        opened_at_));
    section_ = parse_integer(number.text);
    opened_at_ = number.line;
    if (!is_known(section_.value_or(-1)))
      fault(number.line, fmt::format("there is no section {}; use 0 to 5", number.text));
  }

  /// By the nearest comment since the last section that has a name for each cell. Empty without
  /// one.
  ListColumns named_columns(std::span<const Token> cells, const ListColumns& usual) {
    const auto nearest =
        std::find_if(headings_.rbegin(), headings_.rend(), [&](const Named& named) {
          return named.line > ended_at_ && named.line < cells[0].line &&
                 named.columns.size() == cells.size();
        });
    if (nearest == headings_.rend()) return {};
    const std::vector<std::size_t>& unknown = nearest->unknown;
    if (unknown.empty()) return nearest->columns;
    // Unknown names count only as further cells. Elsewhere they are another word for the usual
    // column, or parts of longer names.
    const bool are_further = unknown.front() + unknown.size() == cells.size();
    if (!are_further || usual.size() == cells.size()) return {};
    if (!std::exchange(nearest->is_told_of, true)) {
      const ListColumns further(nearest->columns.end() - std::ssize(unknown),
                                nearest->columns.end());
      warn_of_unknown_columns(layout_, further, file_.at(nearest->line), findings_);
    }
    return nearest->columns;
  }

  /// Those that servers have for a section's rows of this width, or else for its usual rows.
  [[nodiscard]] ListColumns usual_columns(std::int64_t section, std::size_t width) const {
    if (has_stages_) return stage_is_section_ ? tile_ : staged_;
    if (section == on_a_tile || section == near_a_tile) return tile_;
    if (section == in_a_box) return box_;
    if (section != invasion && width == tile_.size() + 1) return with_element(tile_);
    if (section == for_an_event) return width == box_.size() ? box_ : tile_;
    return section == invasion && width != box_.size() + 1 ? box_ : with_element(box_);
  }

  void read_row(std::span<const Token> cells, std::int64_t section) {
    const Location where = file_.at(cells[0].line);
    ListColumns columns = usual_columns(section, cells.size());
    const ListColumns named = named_columns(cells, columns);
    if (!named.empty()) columns = named;
    if (cells.size() != columns.size()) {
      std::ranges::replace(columns, "", "Dir");
      return fault(where.line,
                   fmt::format("the row has {} cells, but one of section {} has {}: {}",
                               cells.size(), section, columns.size(), join(columns, " ")),
                   "bad-row");
    }
    if (!has(columns, "Map") && !map_)
      return fault(where.line, "the row has no map; begin the file's name with its number",
                   "bad-row");
    const bool is_box = has(columns, "EndX");
    if (section == for_an_event && is_box && named.empty()) {
      findings_.push_back({where, "bad-row",
                           "the row is read as a box, as in section 1, but a server that expects 6 "
                           "cells in section 4 misreads it; check yours"});
    }
    // An invasion's rows end with its number. Later seasons give section 4 to elemental monsters.
    const bool invades = !has_stages_ && (section == invasion || (section == elemental && !is_box));
    const bool is_events =
        invades || (!has_stages_ && section == for_an_event && !has(columns, "Element"));
    if (invades) std::ranges::replace(columns, "Element", "");
    try {
      Value& row = rows_.append(row_of(cells, columns, layout_, file_));
      const auto add = [&](const char* column, std::int64_t value) {
        if (row.find(column) == nullptr) row.set(column, Value::integer(value, where));
      };
      if (map_) add("Map", *map_);
      if (has_stages_) add("Stage", section);
      if (!has_stages_ && section == near_a_tile) add("Scatter", single_scatter);
      if (is_events) add("Event", 1);
    } catch (const InputError& error) {
      findings_.push_back({error.where, "bad-row", error.cause, Severity::error});
    }
  }

  const Layout& layout_ = layout_of("spawn");
  ListColumns tile_{"Monster", "Map", "Range", "X", "Y", ""};
  ListColumns staged_{"Stage", "Monster", "Map", "Range", "X", "Y", ""};
  ListColumns box_{"Monster", "Map", "Range", "X", "Y", "EndX", "EndY", "", "Count"};

  Location file_;
  std::optional<std::int64_t> map_;
  std::vector<Token> tokens_;
  Value& rows_;
  Warnings& findings_;
  std::vector<Named> headings_;
  bool has_stages_ = false;
  bool stage_is_section_ = false;
  std::optional<std::int64_t> section_;
  int opened_at_ = 0;
  int ended_at_ = 0;
};

}  // namespace

void read_text_list(const std::filesystem::path& file, const std::string& text, Value& rows,
                    Warnings& findings) {
  TextList(file, text, rows, findings).read();
}

}  // namespace skirmish::mu
