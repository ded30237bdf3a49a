#pragma once

#include <cstdint>
#include <string_view>

#include "orrery/world/bundle.hpp"

namespace orrery {
class Game;
}

// Editing entities that are in no world yet.
namespace orrery::content {

/// The id of a bundle's entity at `index`.
inline Entity bundled_id(std::size_t index) { return {static_cast<std::uint32_t>(index), 1}; }

/// The component that data may set under this name, or null.
const TypeInfo* settable_component(const Game& game, std::string_view name);

void* find(BundledEntity& entity, const TypeInfo& type);
/// The entity's component, added at its default along with all that it needs if it was not there.
void* ensure(BundledEntity& entity, const TypeInfo& type);

template <class T>
T* find(BundledEntity& entity) {
  return static_cast<T*>(find(entity, type_of<T>()));
}
template <class T>
const T* find(const BundledEntity& entity) {
  for (const Any& component : entity.components) {
    if (const T* found = component.as<T>()) return found;
  }
  return nullptr;
}
template <class T>
T& ensure(BundledEntity& entity) {
  return *static_cast<T*>(ensure(entity, type_of<T>()));
}

}  // namespace orrery::content
