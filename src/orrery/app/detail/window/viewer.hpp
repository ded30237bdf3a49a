#pragma once

#include "orrery/app/detail/window/screen.hpp"
#include "orrery/timeline/playback.hpp"

namespace orrery::app {

/// Shows a replay until the user quits it, or takes over and then quits.
void watch(const Launch& launch, Screen& screen, Playback& playback);
/// Shows a file in the middle of play, until it ends or the user goes back.
Errors show_replay(const Launch& launch, Screen& screen, const std::string& path);

}  // namespace orrery::app
