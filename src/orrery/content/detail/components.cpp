#include "orrery/content/detail/components.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/world/family.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {

const TypeInfo* settable_component(const Game& game, std::string_view name) {
  const TypeInfo* type = game.find_component(name);
  return type == &type_of<Family>() ? nullptr : type;  // Links that the world did not make would corrupt it.
}

void* find(BundledEntity& entity, const TypeInfo& type) {
  for (Any& component : entity.components) {
    if (component.type() == &type) return component.data();
  }
  return nullptr;
}

void* ensure(BundledEntity& entity, const TypeInfo& type) {
  if (void* found = find(entity, type)) return found;
  void* added = entity.components.push_back(Any{type}).data();
  for (const TypeInfo* needed : type.needs) ensure(entity, *needed);
  return added;
}

}  // namespace orrery::content
