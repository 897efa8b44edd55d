#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/games/mu/folder.hpp"
#include "core/games/mu/spawn_list.hpp"
#include "core/games/mu/tokens.hpp"
#include "core/games/mu/xml_file.hpp"

namespace skirmish::mu {
namespace fs = std::filesystem;
namespace {

void add_words(const XmlElement& element, std::vector<std::string>& words) {
  std::set<std::string> attributes;
  for (const Value& attribute : element.attributes.children())
    attributes.insert(attribute.key() + "=" + std::string(trim(attribute.as_text())));
  words.push_back(element.tag);
  words.insert(words.end(), attributes.begin(), attributes.end());
  for (const XmlElement& child : element.children) add_words(child, words);
  words.emplace_back("/");
}

void add_mu_file(const std::string& table, const fs::path& file, const std::string& text,
                 FolderContents& contents) {
  contents.sources.try_emplace(table, file);
  contents.read.insert(file.lexically_normal());
  Wording& wording = contents.wordings[table];
  const Location where = Location::in(path_text(file));
  wording.is_xml = trim(text).starts_with('<');
  if (wording.is_xml) return add_words(read_xml_tree(text, where), wording.words);
  for (Token& token : tokenize(text, where)) {
    if (token.text == "*") token.text = "-1";
    wording.words.push_back(token.is_end() ? "end" : token.text);
  }
}

}  // namespace

FolderContents read_contents(const fs::path& folder, const std::string& encoding,
                             Warnings& warnings) {
  FolderContents contents;
  Warnings for_lint_to_give;
  for (const Source& source : find_sources(folder, {}, warnings, encoding)) {
    import_source(source, contents.tables, for_lint_to_give);
    add_mu_file(source.form.layout->section, source.path, source.text, contents);
  }
  for (const fs::path& list : find_spawn_lists({folder}, warnings)) {
    read_spawn_list(list, {}, encoding, contents.tables, for_lint_to_give);
    add_mu_file("spawn", list, read_table_text(list, {}, encoding), contents);
  }
  return contents;
}

}  // namespace skirmish::mu
