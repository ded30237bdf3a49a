#pragma once

#include "orrery/app/detail/launch.hpp"
#include "orrery/timeline/playback.hpp"

// With no devices, and without the user's data folder.

namespace orrery::app {

/// How long a run goes on that nothing else would end.
inline constexpr std::uint64_t default_ticks = 600;

/// At full speed.
void play_headless(const Launch& launch);
/// Obeys `host` or `join`, in real time.
void play_match_headless(const Launch& launch);
/// Obeys `join` for a server, in real time.
void visit_headless(const Launch& launch);
/// Runs every tick up to `--to` or the end, and checks every checksum on the way.
void replay_headless(const Launch& launch, Playback& playback);

}  // namespace orrery::app
