#include "orrery/world/detail/belongings.hpp"

#include "orrery/world/belonging.hpp"
#include "orrery/world/persistence.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

void set_belongings_aside(World& world, Entity body) {
  const auto* persona = world.find<Persona>(body);
  if (!persona || persona->has_left) return;
  const std::uint64_t character = persona->id;
  for (const Entity child : world.children_of(body)) {
    if (!world.has<Belonging>(child)) continue;
    world.edit<Belonging>(child).character = character;
    world.set_parent(child, {});
    world.move_to(child, Level{});
  }
}

}  // namespace orrery::detail
