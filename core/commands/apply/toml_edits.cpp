#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/base/text.hpp"
#include "core/commands/apply/edits.hpp"
#include "core/document/toml.hpp"
#include "core/document/toml_scan.hpp"
#include "core/scenario/scenario.hpp"

// Each edit is tried on a copy, and kept only if that parses to just the document that is wanted.
namespace skirmish::apply {
namespace {

using Kind = Value::Kind;

struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string by = {};
};

Value& made_at(Value& document, std::span<const std::string> path) {
  Value* node = &document;
  for (const std::string& part : path)
    node = node->is(Kind::array) ? &node->child(std::stoul(part)) : &node->table_at(part);
  return *node;
}

std::string dotted(std::span<const std::string> path) {
  return join(names_of(path, print_key), ".");
}

Path extended(Path path, std::string part) {
  path.push_back(std::move(part));
  return path;
}

/// One edit of a file. The places of its values hold only until that is made.
class TomlEdit {
 public:
  explicit TomlEdit(EditedText& file)
      : file_(file), text_(file.text()), document_(parse_toml(text_, *file.file().file)) {}

  [[nodiscard]] const Value* at(const Path& path) const { return value_at(document_, path); }

  /// Whether it stands after an "=" or in an array, and is not made by headers or dotted keys.
  [[nodiscard]] bool is_inline(const Value& value) const {
    if (value.is(Kind::table)) return text_[begin_of(value)] == '{';
    return value.children().empty() || is_inline(value.children()[0]);
  }

  bool replace(const Path& path, const Value& value) {
    const Value& old = *at(path);
    const std::size_t begin = begin_of(old);
    if (has_comment(begin, end_of(old)))
      throw InputError(old.where(), "a comment within " + dotted(path) +
                                        " would be lost; move the comment, or set the values "
                                        "one by one");
    return attempt({{begin, end_of(old), print_inline(value)}}, with(path, value));
  }

  bool add(const Path& path, const Value& value) {
    const Value wanted = with(path, value);
    for (std::size_t known = path.size(); known-- > 0;) {
      const Value* table = at({path.begin(), path.begin() + static_cast<int>(known)});
      const std::string entry =
          dotted(std::span(path).subspan(known)) + " = " + print_inline(value);
      if (table != nullptr && add_entry(*table, entry, wanted)) return true;
    }
    const std::string section =
        fmt::format("\n[{}]\n{} = {}\n", dotted(std::span(path).first(path.size() - 1)),
                    print_key(path.back()), print_inline(value));
    return attempt({{text_.size(), text_.size(), section}}, wanted);
  }

  /// Returns the path of what went, which is shorter if tables that only those lines made went too.
  /// It is empty if the lines hold more than the value.
  Path remove_lines(Path path) {
    std::set<int> lines;
    collect_lines(*at(path), lines);
    std::vector<Splice> cuts;
    cuts.reserve(lines.size());
    for (const int line : lines) cuts.push_back({file_.start_of(line), file_.start_of(line + 1)});
    for (Value wanted = document_; !path.empty(); path.pop_back()) {
      Value& parent = made_at(wanted, std::span(path).first(path.size() - 1));
      parent.is(Kind::array) ? parent.erase_item(std::stoul(path.back()))
                             : parent.erase(path.back());
      if (attempt(cuts, wanted)) return path;
      if (!parent.children().empty()) break;
    }
    return {};
  }

  bool insert_item(const Path& path, std::size_t index, const Value& item) {
    const Value& list = *at(path);
    Value longer = Value::array();
    for (std::size_t i = 0; i <= list.children().size(); ++i)
      longer.append(i == index ? item : list.children()[i < index ? i : i - 1]);
    const Value wanted = with(path, longer);
    if (!is_inline(list)) return insert_section(path, index, item, wanted);

    const std::string entry = print_inline(item);
    const std::size_t after = index == 0 ? begin_of(list) + 1 : end_of(list.children()[index - 1]);
    const std::size_t past_comma = past_comma_at(after);
    if (ends_line(past_comma)) {
      const Value& neighbour =
          list.children().empty() ? list : list.children()[index - (index > 0 ? 1 : 0)];
      const std::string_view line = file_.line(neighbour.where().line);
      const std::size_t end = text_.find_first_of("\r\n", after);
      const std::string own_line =
          fmt::format("\n{}{},", line.substr(0, line.find_first_not_of(" \t")), entry);
      if (attempt(
              {{after, after, index > 0 && past_comma == after ? "," : ""}, {end, end, own_line}},
              wanted))
        return true;
    }
    return attempt(
        {{after, after, index > 0 ? ", " + entry : entry + (list.children().empty() ? "" : ", ")}},
        wanted);
  }

  bool remove_item(const Path& path, std::size_t index) {
    const Value& list = *at(path);
    const Value& item = list.children()[index];
    if (!is_inline(list)) return !remove_lines(extended(path, std::to_string(index))).empty();
    Value shorter = list;
    shorter.erase_item(index);
    const Value wanted = with(path, shorter);
    const std::size_t begin = begin_of(item);
    const std::size_t end = past_comma_at(end_of(item));
    const std::size_t line = file_.start_of(item.where().line);
    if (text_.find_first_not_of(" \t", line) == begin && ends_line(end))
      return attempt({{line, text_.find('\n', end) + 1}}, wanted);
    const std::size_t previous = index > 0 ? end_of(list.children()[index - 1]) : begin;
    if (index > 0 && !has_comment(previous, begin))
      return attempt({{previous, end_of(item)}}, wanted);
    return attempt({{begin, text_.find_first_not_of(' ', end)}}, wanted);
  }

 private:
  /// TOML counts columns in characters.
  [[nodiscard]] std::size_t begin_of(const Value& value) const {
    std::size_t offset = file_.start_of(value.where().line);
    for (int column = 1; column < value.where().column && offset < text_.size(); ++column) {
      for (++offset;
           offset < text_.size() && (static_cast<unsigned char>(text_[offset]) & 0xc0U) == 0x80;)
        ++offset;
    }
    return offset;
  }

  [[nodiscard]] std::size_t end_of(const Value& value) const {
    return toml_scan::end_of_value(text_, begin_of(value));
  }

  [[nodiscard]] bool has_comment(std::size_t from, std::size_t to) const {
    return !toml_scan::comments(std::string_view(text_).substr(from, to - from)).empty();
  }

  /// `offset` itself, unless a comma follows on that line.
  [[nodiscard]] std::size_t past_comma_at(std::size_t offset) const {
    const std::size_t next = text_.find_first_not_of(" \t", offset);
    return text_[next] == ',' ? next + 1 : offset;
  }

  /// Whether no more than a comment follows on that line.
  [[nodiscard]] bool ends_line(std::size_t offset) const {
    const char next = text_[text_.find_first_not_of(" \t\r", offset)];
    return next == '\n' || next == '#';
  }

  /// The lines of its headers, keys and values, but not the blank lines and comments between them.
  void collect_lines(const Value& value, std::set<int>& lines) const {
    lines.insert(value.where().line);
    if (!is_inline(value)) {
      for (const Value& child : value.children()) collect_lines(child, lines);
      return;
    }
    int line = value.where().line;
    for (std::size_t i = begin_of(value), end = end_of(value); i < end; ++i) {
      if (text_[i] == '\n') lines.insert(++line);
    }
  }

  [[nodiscard]] Value with(const Path& path, const Value& value) const {
    Value wanted = document_;
    set_at(wanted, path, value);
    return wanted;
  }

  /// The splices are in the order of the text.
  bool attempt(std::vector<Splice> splices, const Value& wanted) {
    std::ranges::reverse(splices);
    std::string text = text_;
    for (const auto& [begin, end, by] : splices) text.replace(begin, end - begin, by);
    try {
      if (parse_toml(text, "") != wanted) return false;
    } catch (const InputError& /*the edit broke it*/) {
      return false;
    }
    for (const auto& [begin, end, by] : splices) file_.replace(begin, end, by);
    return true;
  }

  bool add_after_line(int line, const std::string& lines, const Value& wanted) {
    const std::size_t at = file_.start_of(line + 1);
    return attempt({{at, at, at > 0 && text_[at - 1] != '\n' ? "\n" + lines : lines + "\n"}},
                   wanted);
  }

  [[nodiscard]] int last_line_of(const Value& value) const {
    std::set<int> lines;
    collect_lines(value, lines);
    return *lines.rbegin();
  }

  /// `entry` is such as "ai.sight = 8".
  bool add_entry(const Value& table, const std::string& entry, const Value& wanted) {
    const bool is_root = &table == &document_;
    if (!is_root && is_inline(table)) {
      const std::size_t end = text_.find_last_not_of(" \t", end_of(table) - 2) + 1;
      return attempt({{end, end, table.children().empty() ? " " + entry + " " : ", " + entry}},
                     wanted);
    }
    std::vector<int> lines{is_root ? 0 : table.where().line};
    for (const Value& child : table.children()) lines.insert(lines.begin(), last_line_of(child));
    return std::ranges::any_of(lines,
                               [&](int line) { return add_after_line(line, entry, wanted); });
  }

  /// For a list that is written as `[[expect]]`.
  bool insert_section(const Path& path, std::size_t index, const Value& item, const Value& wanted) {
    Path keys;
    for (auto part = path.begin(); part != path.end(); ++part) {
      if (at({path.begin(), part})->is(Kind::table)) keys.push_back(*part);
    }
    std::string section = "[[" + dotted(keys) + "]]";
    for (const Value& child : item.children())
      section += "\n" + print_key(child.key()) + " = " + print_inline(child);
    const std::vector<Value>& items = at(path)->children();
    if (index > 0) return add_after_line(last_line_of(items[index - 1]), "\n" + section, wanted);
    int line = items[0].where().line - 1;
    while (line > 0 && trim(file_.line(line)).starts_with('#')) --line;  // They go with the header.
    return add_after_line(line, section + "\n", wanted);
  }

  EditedText& file_;
  std::string text_;
  Value document_;
};

/// `kept[i][j]` is how many of the items from `before[i]` and `after[j]` on can stay as they are.
std::vector<std::vector<int>> common_items(const std::vector<Value>& before,
                                           const std::vector<Value>& after) {
  std::vector kept(before.size() + 1, std::vector<int>(after.size() + 1));
  for (std::size_t i = before.size(); i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;)
      kept[i][j] =
          before[i] == after[j] ? kept[i + 1][j + 1] + 1 : std::max(kept[i + 1][j], kept[i][j + 1]);
  }
  return kept;
}

bool change_list(EditedText& file, const Path& path, const std::vector<Value>& before,
                 const std::vector<Value>& after) {
  const auto kept = common_items(before, after);
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    if (i < before.size() && j < after.size() &&
        (before[i] == after[j] || kept[i][j] == kept[i + 1][j + 1])) {
      if (before[i++] != after[j]) set_in_toml(file, extended(path, std::to_string(j)), after[j]);
      ++j;
    } else if (j < after.size() && kept[i][j] == kept[i][j + 1]) {
      if (!TomlEdit(file).insert_item(path, j, after[j])) return false;
      ++j;
    } else {
      if (!TomlEdit(file).remove_item(path, j)) return false;
      ++i;
    }
  }
  return true;
}

bool change_value(EditedText& file, const Path& path, const Value& value) {
  TomlEdit edit(file);
  const Value* old = edit.at(path);
  if (old == nullptr) return edit.add(path, value);
  if (*old == value) return true;
  const bool is_inline = edit.is_inline(*old);
  const bool has_parts = old->kind() == value.kind() && !value.children().empty();
  if (old->is(Kind::array) && value.is(Kind::array) && (has_parts || is_inline))
    return change_list(file, path, old->children(), value.children());
  const auto is_gone = [&](const Value& child) { return value.find(child.key()) == nullptr; };
  if (has_parts && !(is_inline && std::ranges::any_of(old->children(), is_gone))) {
    for (const Value& child : value.children())
      set_in_toml(file, extended(path, child.key()), child);
    return std::ranges::all_of(old->children(), [&](const Value& child) {
      return !is_gone(child) || remove_from_toml(file, extended(path, child.key()));
    });
  }
  if (is_inline) return edit.replace(path, value);
  return !parse_integer(path.back()) && !edit.remove_lines(path).empty() &&
         TomlEdit(file).add(path, value);
}

}  // namespace

const Value* value_at(const Value& document, const Path& path) {
  const Value* node = &document;
  for (const std::string& part : path) {
    const auto index = static_cast<std::size_t>(parse_integer(part).value_or(-1));
    const bool is_item = node->is(Kind::array) && index < node->children().size();
    node = is_item ? &node->children()[index] : node->find(part);
    if (node == nullptr) break;
  }
  return node;
}

void set_at(Value& document, const Path& path, const Value& value) {
  Value& parent = made_at(document, std::span(path).first(path.size() - 1));
  parent.is(Kind::array) ? parent.child(std::stoul(path.back())) = value
                         : parent.set(path.back(), value);
}

void set_in_toml(EditedText& file, const Path& path, const Value& value) {
  if (change_value(file, path, value)) return;
  const TomlEdit edit(file);
  throw InputError(edit.at(path) != nullptr ? edit.at(path)->where() : file.file(),
                   dotted(path) + " can't be changed in place; set the values in it one by one");
}

bool remove_from_toml(EditedText& file, const Path& path) {
  TomlEdit edit(file);
  Path gone = edit.at(path) != nullptr ? edit.remove_lines(path) : Path();
  if (gone.empty()) return false;
  gone.pop_back();
  if (!gone.empty() && TomlEdit(file).at(gone)->children().empty()) remove_from_toml(file, gone);
  return true;
}

}  // namespace skirmish::apply
