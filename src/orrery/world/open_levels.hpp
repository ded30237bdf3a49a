#pragma once

#include "orrery/core/describe.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

/// A singleton of a server that runs only some of its game's levels: those that a character can enter in this tick.
/// One that is moved to any other is put back, so refuse what would be spent on the way.
struct OpenLevels {
  List<Name> names;
};
ORRERY_DESCRIBE(OpenLevels, names);

}  // namespace orrery
