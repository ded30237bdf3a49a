#pragma once

#include "orrery/core/any.hpp"

namespace orrery {

/// An entity with this component is destroyed when the game leaves that state.
struct During {
  Any state;
};
ORRERY_DESCRIBE(During, state);

/// `world.spawn(Rock{}, during(Mode::play))`.
template <class State>
During during(State state) {
  return {Any{state}};
}

}  // namespace orrery
