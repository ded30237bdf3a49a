#pragma once

#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// For a check on loading: refuses the save, by the content's name, if that does not load.
template <class T>
const T& needed_content(const World& world, const char* kind, Name name) {
  const Result<const T*> loaded = world.content().load<T>(name);
  if (!loaded)
    fail(concat("it needs the ", kind, " \"", name, "\", which does not load: ", to_string(loaded.errors())));
  return **loaded;
}

}  // namespace orrery::detail
