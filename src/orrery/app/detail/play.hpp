#pragma once

#include "orrery/app/detail/command_line.hpp"
#include "orrery/render/view.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery::app {

/// Plays in real time until the player quits or the requested ticks have run.
void play_in_window(Timeline& timeline, const View& view, const Request& request);

/// Plays at full speed, with no devices.
void play_headless(Timeline& timeline, const View& view, const Request& request, std::uint64_t ticks);

}  // namespace orrery::app
