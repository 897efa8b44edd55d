#include "core/scenario/load/named_variants.hpp"

#include "core/document/memos.hpp"
#include "core/scenario/load/readers.hpp"

namespace skirmish {
namespace {

/// A table is a change of each of its keys, so a key's dots may stand inside quotes or outside.
void list_changes(const Value& table, const std::string& prefix, std::vector<Override>& changes) {
  for (const Value& entry : table.children()) {
    if (entry.is(Value::Kind::table) && !entry.children().empty()) {
      list_changes(entry, prefix + entry.key() + '.', changes);
      continue;
    }
    Value value = entry;
    Location where = entry.where();
    where.is_variant = true;
    value.set_where(std::move(where));
    const Override& change =
        changes.emplace_back(Override::of(prefix + entry.key(), std::move(value)));
    if (std::ranges::count(changes, change.path, &Override::path) > 1)
      throw InputError(entry.key_where(),
                       "this variant changes " + prefix + entry.key() + " twice");
    const std::string& first = change.path[0];
    if (first == "name" || first == variant_key || first == "variants")
      throw InputError(entry.key_where(), "a variant can't change \"" + first + '"');
  }
}

void check_variants(const Value& variants) {
  for (const Input& variant : Input(variants).entries()) {
    Setup::check_name(variant.name(), variant.value().key_where());
    if (variant.name() == "all")
      variant.fail("`--variants all` means every variant, so choose another name");
    if (!variant.is(Value::Kind::table))
      variant.mismatch(R"(a table of changes, such as { "types.wolf.hp" = 300 })");
  }
}

/// Null if it has none.
const Value* sound_variants(const Value& document) {
  const Value* variants = document.find("variants");
  if (variants == nullptr) return nullptr;
  (void)remembered(*variants, "", [&] {
    check_variants(*variants);
    return true;
  });
  return variants;
}

}  // namespace

std::vector<std::string> variant_names(const Value& document) {
  const Value* variants = sound_variants(document);
  return variants != nullptr ? names_of(variants->children(), &Value::key)
                             : std::vector<std::string>();
}

void drop_variants(Value& document) {
  if (sound_variants(document) != nullptr) document.erase("variants");
}

std::vector<Override> with_variants_spelt_out(const Value& document,
                                              const std::vector<Override>& changes) {
  std::vector<Override> all;
  for (const Override& change : changes) {
    if (change.path.size() != 1 || change.path[0] != variant_key) {
      all.push_back(change);
      continue;
    }
    const Value* variants = sound_variants(document);
    if (variants == nullptr)
      throw InputError(change.value.where(), "the scenario has no [variants]");
    const Value name = Value::text(as_typed(Input(change.value)), change.value.where());
    const Value* variant = variants->find(name.as_text());
    if (variant == nullptr)
      variant = &variants->children()[Input(name).one_of(variant_names(document), "variant")];
    std::vector<Override> own;
    list_changes(*variant, "", own);
    std::ranges::move(own, std::back_inserter(all));
  }
  return all;
}

}  // namespace skirmish
