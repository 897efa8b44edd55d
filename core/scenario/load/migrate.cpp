#include <algorithm>

#include "core/base/text.hpp"
#include "core/document/edit.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

bool has_retired_key(const Value* table, const ModelKind& kind) {
  return table != nullptr && std::ranges::any_of(kind.retired_keys, [&](const std::string& key) {
           return table->find(key) != nullptr;
         });
}

void drop_retired_keys(Value& table, const ModelKind& kind, Warnings& warnings) {
  for (const std::string& key : kind.retired_keys) {
    const Value* value = table.find(key);
    if (value == nullptr) continue;
    const bool is_on = Input(*value).flag(true);
    const std::string cause = quote(key) + (is_on ? " is always on now, so delete the key"
                                                  : " can no longer be turned off; delete the key");
    if (!is_on && is_from_command_line(value->where())) throw InputError(value->where(), cause);
    warnings.push_back({value->where(), "retired", cause});
    table.erase(key);
  }
}

}  // namespace

// It looks before it edits, so that the frozen parts of a document stay so.
void migrate_scenario(Value& document, const Registry& registry, Warnings& warnings) {
  for (const ModelKind& kind : registry) {
    if (kind.retired_keys.empty()) continue;
    if (Value* section = document.find(kind.section); has_retired_key(section, kind))
      drop_retired_keys(*section, kind, warnings);
    for (Value* entries : {document.find("types"), document.find("spawn")}) {
      for (std::size_t i = 0; entries != nullptr && i < entries->children().size(); ++i) {
        const Value& entry = entries->children()[i];
        if (const Value* model = entry.find("model"); model != nullptr &&
                                                      model->as_text() == kind.name &&
                                                      has_retired_key(entry.find("ai"), kind))
          drop_retired_keys(*entries->child(i).find("ai"), kind, warnings);
      }
    }
  }
}

}  // namespace skirmish
