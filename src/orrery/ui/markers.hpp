#pragma once

#include "orrery/render/view.hpp"
#include "orrery/scene/markers.hpp"

namespace orrery {

/// Has a view draw Bars and FloatingText, over the rest of the level. `run` does so by itself.
void add_markers(View& view);

}  // namespace orrery
