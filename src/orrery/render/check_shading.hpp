#pragma once

#include <span>

#include "orrery/core/error.hpp"
#include "orrery/scene/shading.hpp"

namespace orrery {

class Content;

/// All that is wrong with passes and with the shaders and images that they name. Errors with no file of their own are
/// put down to `file`. To compile a shader it opens a hidden Window, unless this thread has one.
Errors check_passes(const Content& content, Name file, std::span<const RenderPass> passes);

}  // namespace orrery
