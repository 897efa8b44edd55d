#include "core/games/mu/event_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ranges>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;

EventFile::EventFile(fs::path path, const std::string& encoding)
    : path_(std::move(path)),
      file_(Location::in(path_text(path_))),
      tokens_(tokenize(read_table_text(path_, {}, encoding), file_)) {}

std::optional<EventFile> EventFile::find(const std::vector<fs::path>& folders,
                                         const std::string& name, const std::string& encoding) {
  for (const fs::path& folder : folders | std::views::reverse) {
    for (const char* place : {"Event/", "../Event/"}) {
      const fs::path file = find_path(folder, place + name);
      if (std::error_code error; fs::is_regular_file(file, error))
        return EventFile(file.lexically_normal(), encoding);
    }
  }
  return std::nullopt;
}

Value EventFile::numbers(int section) const {
  for (auto first = tokens_.begin(); first != tokens_.end();) {
    const auto end = std::find_if(first, tokens_.end(), std::mem_fn(&Token::is_end));
    if (parse_integer(first->text) == section) {
      Value found = Value::array(file_.at(first->line));
      for (const Token& token : std::ranges::subrange(first + 1, end))
        found.append(read_cell(token.text, "a setting", file_.at(token.line, token.column)));
      return found;
    }
    first = end == tokens_.end() ? end : end + 1;
  }
  return Value::array(file_.at(1));
}

Value EventFile::numbers(int section, std::size_t count) const {
  Value found = numbers(section);
  if (found.children().size() < count) {
    throw InputError(found.where(), fmt::format("section {} has {} of the {} numbers of MuEmu's",
                                                section, found.children().size(), count));
  }
  while (found.children().size() > count) found.erase_item(count);
  return found;
}

std::optional<fs::path> find_igcns_kanturu(const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders | std::views::reverse) {
    for (const std::string up : {"", "../"}) {
      const fs::path file = find_path(folder, up + "Events/Kanturu/IGC_KanturuEvent.xml");
      if (std::error_code error; fs::is_regular_file(file, error)) return file.lexically_normal();
    }
  }
  return std::nullopt;
}

}  // namespace skirmish::mu
