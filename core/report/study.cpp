#include "core/report/batch_page.hpp"

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish::report {
namespace {

/// The study's `shape` is an example: each key, with a value of the right kind. An array's one item
/// stands for all, and null for anything.
std::optional<std::string> first_misfit(const Value& value, const Value& shape) {
  if (shape.is(Value::Kind::none)) return std::nullopt;
  const bool both_numbers = shape.is(Value::Kind::integer) && value.is(Value::Kind::decimal);
  if (!value.is(shape.kind()) && !both_numbers) return "";
  for (const Value& wanted : shape.children()) {
    if (shape.is(Value::Kind::table)) {
      const Value* part = value.find(wanted.key());
      if (const auto misfit = part != nullptr ? first_misfit(*part, wanted) : "")
        return misfit->empty() ? wanted.key() : *misfit;
      continue;
    }
    for (const Value& item : value.children()) {
      if (auto misfit = first_misfit(item, wanted)) return misfit;
    }
  }
  return std::nullopt;
}

constexpr const char* tuning_shape =
    R"({"reached": true, "values": {}, "runs": 0, "approximations": [""], "warnings": [""],
  "targets": [{"metric": "", "target": null, "reached": true, "achieved": 0, "interval": []}],
  "tried": [{"values": {}, "achieved": 0, "interval": [], "runs": 0}]})";
constexpr const char* sensitivity_shape =
    R"({"metric": "", "base": null, "variants": 0, "runs": 0, "approximations": [""], "warnings": [""],
  "unknown": [""], "unmeasured": [""], "effects": [
  {"key": "", "effect": 0, "interval": [], "value": null, "low": null, "high": null, "changes_behaviour": true}]})";

Value checked_study(Value study, const std::filesystem::path& file) {
  // What an earlier release has printed lacks these.
  for (const char* key : {"approximations", "warnings", "unknown", "unmeasured"}) {
    if (study.is(Value::Kind::table) && study.find(key) == nullptr) study.set(key, Value::array());
  }
  const Value shape =
      parse_json(study.find("effects") != nullptr ? sensitivity_shape : tuning_shape, "");
  if (const std::optional<std::string> misfit = first_misfit(study, shape)) {
    throw InputError(Location::in(path_text(file)),
                     "this is not what tune --json or sensitivity --json prints" +
                         (misfit->empty() ? "" : ": " + quote(*misfit) + " is missing or wrong"));
  }
  study.set("file", Value::text(path_text(file)));
  return study;
}

}  // namespace

std::vector<Value> read_studies(const std::filesystem::path& file) {
  const Value whole = parse_json(read_text_file(file), path_text(file));
  const Value* parts = whole.find("scenarios");
  if (parts == nullptr || parts->children().empty()) return {checked_study(whole, file)};
  std::vector<Value> studies;
  for (const Value& part : parts->children()) studies.push_back(checked_study(part, file));
  return studies;
}

}  // namespace skirmish::report
