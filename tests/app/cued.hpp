#pragma once

#include <vector>

#include "orrery/world/world.hpp"

namespace orrery::test {

/// The latest tick's cues of one type.
template <class T>
std::vector<T> cued(const World& world) {
  std::vector<T> found;
  for (const Cue& cue : world.cues()) {
    if (const T* value = cue.value.as<T>()) found.push_back(*value);
  }
  return found;
}

}  // namespace orrery::test
