#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

void drop_retired_keys(Value* table, const ModelKind& kind, Warnings& warnings) {
  for (const std::string& key : kind.retired_keys) {
    const Value* value = table != nullptr ? table->find(key) : nullptr;
    if (value == nullptr) continue;
    const bool is_on = Input(*value).flag(true);
    const std::string cause = quote(key) + (is_on ? " is always on now, so delete the key"
                                                  : " can no longer be turned off; delete the key");
    if (!is_on && is_from_command_line(value->where())) throw InputError(value->where(), cause);
    warnings.push_back({value->where(), "retired", cause});
    table->erase(key);
  }
}

}  // namespace

void migrate_scenario(Value& document, const Registry& registry, Warnings& warnings) {
  for (const ModelKind& kind : registry) {
    drop_retired_keys(document.find(kind.section), kind, warnings);
    for (Value* entries : {document.find("types"), document.find("spawn")}) {
      for (std::size_t i = 0; entries != nullptr && i < entries->children().size(); ++i) {
        Value& entry = entries->child(i);
        if (const Value* model = entry.find("model");
            model != nullptr && model->as_text() == kind.name)
          drop_retired_keys(entry.find("ai"), kind, warnings);
      }
    }
  }
}

}  // namespace skirmish
