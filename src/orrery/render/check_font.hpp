#pragma once

#include "orrery/world/content.hpp"

namespace orrery {

/// Reads every glyph of a font file, and returns what is wrong with it. It needs no window.
Errors check_font(const Content& content, Name file);

}  // namespace orrery
