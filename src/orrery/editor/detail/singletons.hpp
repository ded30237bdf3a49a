#pragma once

#include <vector>

#include "orrery/world/entity.hpp"

// A world's singletons, whose types are known only at run time. `Level{}` stands for the whole world.

namespace orrery {
class World;
}

namespace orrery::editor {

/// By name.
std::vector<const TypeInfo*> singletons_of(const World& world, Level level);
/// Null if there is none.
const void* find_singleton(const World& world, const TypeInfo& type, Level level);
void* edit_singleton(World& world, const TypeInfo& type, Level level);

/// Whether it is of the engine's own records, such as ids and levels, which must agree with each other.
bool is_bookkeeping(const TypeInfo& type);

}  // namespace orrery::editor
