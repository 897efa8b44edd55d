#include "core/commands/apply/edits.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "core/document/toml.hpp"
#include "core/scenario/load/spreadsheet.hpp"

namespace skirmish::apply {

bool has_place(const Value& value, const Location& where) {
  return value.where() == where || std::ranges::any_of(value.children(), [&](const Value& child) {
           return has_place(child, where);
         });
}

EditedText& OpenFiles::open(const std::filesystem::path& source,
                            const std::filesystem::path& target,
                            const std::function<std::string(std::string_view)>& encoding_of) {
  for (File& file : files) {
    if (engine::is_same_file(file.source, source)) return file.text;
  }
  const std::string bytes = read_bytes(source);
  const EditedText text(bytes, encoding_of(bytes), Location::in(path_text(source)));
  return files.emplace_back(File{source, target, text, text}).text;
}

Origin origin_of(const LayeredScenario& scenario, const Path& path, OpenFiles& files) {
  Path known = path;
  while (!known.empty() && value_at(scenario.document, known) == nullptr) known.pop_back();
  Origin origin{&scenario.layers.back(), path};
  if (scenario.layers.size() == 1 || known.empty() || (known.size() == 1 && path.size() > 1))
    return origin;
  const Location& where = value_at(scenario.document, known)->where();
  for (const Layer& layer : scenario.layers) {
    if (path_text(layer.path) == *where.file) origin.layer = &layer;
  }
  if (path.size() == 1 || !value_at(scenario.document, {path[0]})->is(Value::Kind::array))
    return origin;
  // Several files may have entries of one list, so an entry has another index in its own.
  const Value own = parse_toml(files.open(*origin.layer).text(), *where.file);
  const std::vector<Value>& entries = own.find(path[0])->children();
  const auto entry =
      std::ranges::find_if(entries, [&](const Value& one) { return has_place(one, where); });
  origin.path[1] = std::to_string(entry - entries.begin());
  return origin;
}

void set_at_origin(const Origin& origin, const Value& value, OpenFiles& files) {
  const auto& [layer, path] = origin;
  EditedText& file = files.open(*layer);
  if (layer->sheet_of.empty()) return set_in_toml(file, path, value);
  if (path.size() < 3)
    throw InputError(file.file(), "a row can't be replaced whole; set the values in it one by one");
  const Spreadsheet sheet(file.text(), file.file(), layer->decimal);
  for (const auto& [begin, end, by] :
       sheet.splices_for(path[1], {{path.begin() + 2, path.end()}, value}))
    file.replace(begin, end, by);
}

}  // namespace skirmish::apply
