#include "orrery/world/entity.hpp"

#include "orrery/core/message.hpp"

namespace orrery {

std::string to_string(Entity entity) {
  return entity ? concat("entity ", entity.index, "v", entity.generation) : "no entity";
}

}  // namespace orrery
