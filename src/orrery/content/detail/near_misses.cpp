#include "orrery/content/detail/near_misses.hpp"

#include <algorithm>
#include <unordered_map>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

/// Those that a property may name alone.
std::vector<std::string_view> fields_of(const Prefab& prefab) {
  std::vector<std::string_view> fields;
  for (const Any& component : prefab.bundle.entities[0].components) {
    for (const MemberInfo& field : component.type()->members) fields.emplace_back(field.name);
  }
  return fields;
}

struct SeenClass {
  std::vector<std::string_view> fields;
  std::set<std::string_view> properties;
};

}  // namespace

void NearMisses::search(const TileMap& map, Name name) {
  std::unordered_map<Name, SeenClass> classes;
  for (const BundledEntity& entity : map.objects.entities) {
    const auto* object = find<MapObject>(entity);
    if (!object || object->class_name.empty()) continue;
    const std::string_view class_name = object->class_name.view();
    const auto [found, is_new] = classes.try_emplace(object->class_name);
    SeenClass& seen = found->second;
    if (is_new) {
      if (const Prefab* prefab = prefab_of_class(game_.content, name, class_name).prefab) {
        seen.fields = fields_of(*prefab);
      } else if (const TypeInfo* part = part_called(game_.content, class_name)) {
        seen.fields = part->member_names();
      } else {
        check_unknown_class(*object, name);
      }
    }

    const auto properties = map.object_properties.find(object->id);
    if (seen.fields.empty() || properties == map.object_properties.end()) continue;
    for (const Value& property : properties->second.items) {
      const std::string_view word = std::string_view{property.key}.substr(0, property.key.find('.'));
      if (!seen.properties.insert(word).second || std::ranges::count(seen.fields, word) > 0) continue;
      if (is_engine_property(word) || word.starts_with("on_") || game_.find_component(word)) continue;
      if (const std::string hint = did_you_mean(word, seen.fields); !hint.empty()) {
        warn(*object,
             concat("the property ", in_quotes(word), " sets no field of the prefab ", in_quotes(class_name), hint));
      }
    }
  }
}

const std::vector<std::string>& NearMisses::prefabs_of(const std::string& folder) {
  const auto [names, is_new] = prefabs_by_folder_.try_emplace(folder);
  if (!is_new) return names->second;
  for (const std::string& file : Library::of(game_.content).folder.list(folder + "prefabs/")) {
    if (file.ends_with(".toml")) names->second.push_back(file.substr(0, file.rfind('.')));
  }
  return names->second;
}

void NearMisses::check_unknown_class(const MapObject& object, Name map) {
  const std::vector<std::string> folders = folders_above(map);
  if (!unknown_classes_.emplace(folders.front(), object.class_name).second) return;
  std::vector<std::string_view> choices;
  for (const std::string& folder : folders) {
    const std::vector<std::string>& prefabs = prefabs_of(folder);
    choices.insert(choices.end(), prefabs.begin(), prefabs.end());
  }
  for (const script::Part& part : script::Vocabulary::of(game_.content).parts) {
    if (part_called(game_.content, part.type->name)) choices.emplace_back(part.type->name);
  }
  const std::string_view class_name = object.class_name.view();
  if (const std::string hint = did_you_mean(class_name, choices); !hint.empty()) {
    warn(object, concat("the class ", in_quotes(class_name), " names no prefab", hint));
  }
}

void NearMisses::warn(const MapObject& object, const std::string& message) {
  if (!seen_.insert(message).second) return;
  warnings_.push_back({std::string{object.map.view()}, 0, concat("object ", object.id), message});
}

}  // namespace orrery::content
