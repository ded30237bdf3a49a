#pragma once

#include <string_view>

#include "orrery/core/read_value.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// A property that the entity had in its map, or null. It lasts as long as the game.
const Value* find_property(const World& world, Entity object, std::string_view name);

namespace detail {
void read_property(const World& world, Entity object, std::string_view name, const TypeInfo& type, void* into);
}

/// `property(world, chest, "gold", 0)`: that property as a T, or `fallback` if the entity has none. An object property
/// gives the Entity in the same level that came from that object. One of the wrong type is a Fault.
template <class T>
T property(const World& world, Entity object, std::string_view name, T fallback = {}) {
  detail::read_property(world, object, name, type_of<T>(), &fallback);
  return fallback;
}

}  // namespace orrery
