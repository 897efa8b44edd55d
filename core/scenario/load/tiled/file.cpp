#include "core/scenario/load/tiled/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace skirmish::tiled {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void put_tiles(const Json& data, Node holder) {
  std::string text = text_of(data);
  if (data.is_array()) text = text.substr(1, text.size() - 2);
  holder.text().set(text.c_str());
}

void put_attributes(const Json& from, Node node) {
  for (const auto& [key, value] : from.items()) {
    if (value.is_primitive() && key != "data")
      node.append_attribute(key.c_str()).set_value(text_of(value).c_str());
  }
}

const Json& list_at(const Json& from, const char* key) {
  static const Json none = Json::array();
  return from.contains(key) ? from.at(key) : none;
}

void put_object(const Json& object, Node node) {
  put_attributes(object, node);
  for (const char* shape : {"point", "ellipse"}) {
    if (object.value(shape, false)) node.append_child(shape);
  }
  if (object.contains("text")) node.append_child("text");
  for (const char* shape : {"polygon", "polyline"}) {
    std::string points;
    for (const Json& point : list_at(object, shape))
      points += fmt::format("{},{} ", text_of(point.at("x")), text_of(point.at("y")));
    if (!points.empty()) node.append_child(shape).append_attribute("points") = points.c_str();
  }
}

void put_contents(const Json& from, Node node) {
  put_attributes(from, node);
  for (const Json& tileset : list_at(from, "tilesets"))
    put_attributes(tileset, node.append_child("tileset"));
  for (const Json& layer : list_at(from, "layers")) {
    const std::string type = layer.at("type");
    put_contents(layer, node.append_child(type == "tilelayer" ? "layer" : type.c_str()));
  }
  for (const Json& object : list_at(from, "objects"))
    put_object(object, node.append_child("object"));
  if (from.contains("tileset")) put_attributes(from.at("tileset"), node.append_child("tileset"));
  if (from.contains("object")) put_object(from.at("object"), node.append_child("object"));
  if (!from.contains("data") && !from.contains("chunks")) return;
  Node data = node.append_child("data");
  data.append_attribute("encoding") = from.value("encoding", "csv").c_str();
  data.append_attribute("compression") = from.value("compression", "").c_str();
  if (from.contains("data")) put_tiles(from.at("data"), data);
  for (const Json& chunk : list_at(from, "chunks")) {
    const Node holder = data.append_child("chunk");
    put_attributes(chunk, holder);
    put_tiles(chunk.at("data"), holder);
  }
}

}  // namespace

File::File(std::filesystem::path path, const Location& named_at)
    : path_(std::move(path)), file_(Location::in(path_text(path_))) {
  const std::string text = read_text_file(path_, named_at);
  line_starts_.push_back(0);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') line_starts_.push_back(static_cast<std::ptrdiff_t>(i) + 1);
  }
  if (const std::size_t first = text.find_first_not_of(" \t\r\n");
      first != std::string::npos && text[first] == '{') {
    read_json(text);
    line_starts_.clear();
    return;
  }
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    throw InputError(at_byte(parsed.offset), std::string("bad XML: ") + parsed.description());
}

void File::read_json(const std::string& text) {
  const auto check_depth = [&](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    if (depth > limits::nesting) throw InputError(file_, "the JSON is nested too deeply");
    return true;
  };
  const auto words_of = [](const Json::exception& error) {
    const std::string all = error.what();
    return to_utf8(all.substr(all.find("] ") + 2));
  };
  try {
    const Json json = Json::parse(text, check_depth);
    const std::string type = json.value("type", json.contains("layers") ? "map" : "tileset");
    put_contents(json, document_.append_child(type.c_str()));
  } catch (const Json::parse_error& error) {
    throw InputError(at_byte(static_cast<std::ptrdiff_t>(error.byte) - 1),
                     "bad JSON: " + words_of(error));
  } catch (const Json::exception& error) {
    throw InputError(file_, "this is not as Tiled writes it: " + words_of(error));
  }
}

std::filesystem::path File::path_in(Node node, const char* attribute) const {
  return find_path(path_.parent_path(), node.attribute(attribute).value());
}

Location File::at(Node node) const { return at_byte(node.offset_debug()); }

Location File::at_byte(std::ptrdiff_t offset) const {
  return file_.at(
      static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()));
}

void File::fail(Node node, const std::string& cause) const {
  Node named = node;
  while (!named.empty() && *named.attribute("name").value() == '\0') named = named.parent();
  const std::string within = fmt::format("in {}, ", quote(named.attribute("name").value()));
  throw InputError(at(node), (named.empty() ? "" : within) + cause);
}

double File::number(Node node, const char* name) const {
  constexpr double largest = 1e9;
  const char* text = node.attribute(name).as_string("0");
  const std::optional<double> value = parse_decimal(trim(text));
  if (!value || std::abs(*value) > largest)
    fail(node, fmt::format("{} must be a number, not {}", quote(name), quote(text)));
  return *value;
}

int File::whole(Node node, const char* name, int low, int high) const {
  const double value = number(node, name);
  if (value != std::floor(value) || value < low || value > high)
    fail(node, fmt::format("{} must be a whole number from {} to {}, not {}", quote(name), low,
                           high, quote(node.attribute(name).value())));
  return static_cast<int>(value);
}

}  // namespace skirmish::tiled
