#include "core/report/page.hpp"

#include <fmt/core.h>

#include <set>

#include "core/base/assets.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace skirmish::report {
namespace {

/// Adds a module after those that it imports. All share one scope, so their imports and exports go.
void add_module(const std::string& name, std::set<std::string>& added, std::string& script) {
  if (!added.insert(name).second) return;
  std::string own;
  bool in_import = false;
  for (std::string_view line : split(assets::of_pages(name), '\n')) {
    if (line.starts_with("export ")) line.remove_prefix(line.find(' ') + 1);
    in_import |= line.starts_with("import ");
    if (!in_import) {
      own.append(line).append(1, '\n');
    } else if (trim(line).ends_with(';')) {
      in_import = false;
      add_module(std::string(split(line, '"').at(1).substr(2)), added, script);
    }
  }
  script += own;
}

}  // namespace

Value base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
  }
  if (count > 0) text += digits[bits << (6 - count) & 63U];
  return Value::text(std::move(text));
}

void write_page(const Page& page, const std::filesystem::path& file) {
  const std::string_view library = page.charts ? assets::of_pages("chart.js") : "";
  const std::string charts =
      library.empty()
          ? ""
          : fmt::format(
                "<footer><details><summary>Charts by Chart.js: its "
                "licence</summary><pre>{}</pre></details></footer>\n<script>{}</script>\n",
                xml_escape(assets::of_pages("chart.js.licence")),
                library.substr(0, library.find("//# sourceMappingURL")));
  OutputFile out(file);
  out.stream() << fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
{}{}<script type="application/json" id="data">)",
                              xml_escape(page.title), assets::of_pages("page.css"),
                              assets::of_pages(page.name + ".css"),
                              assets::of_pages(page.name + ".html"), charts);
  JsonWriter json(out.stream(), JsonStyle::in_page);
  json.begin_table();
  page.write_data(json);
  json.end();
  std::set<std::string> added;
  std::string script;
  add_module(page.name + ".js", added, script);
  out.stream() << "</script>\n<script type=\"module\">" << script
               << "</script>\n</body>\n</html>\n";
  out.commit();
}

}  // namespace skirmish::report
