#pragma once

#include <string>

#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::editor {

/// Its name, or else its class, or else its most telling component.
std::string title_of(const World& world, Entity entity);
/// The same with its index, as in "gate #12".
std::string label_of(const World& world, Entity entity);

}  // namespace orrery::editor
