#pragma once

#include "orrery/app/detail/window/screen.hpp"
#include "orrery/timeline/playback.hpp"

// The files that a command writes, and its last line.

namespace orrery::app {

/// Before anything is played: refuses a file that could not be written, or that it would be a loss to replace.
/// A replay that `--record` names, and that was cut short, becomes NAME.partN.replay.
void check_outputs(const Launch& launch);

/// Obeys `--record` for a replay: it writes the part before the current tick.
Errors record_start_of(const Launch& launch, const Playback& playback);
/// Obeys `--screenshot`. What it shows as a placeholder, and no one has been told of, is an error.
Errors write_screenshot(const Launch& launch, const Renderer& renderer);
void print_checksum(std::uint64_t tick, std::uint64_t checksum);

/// Obeys `--save`.
Errors write_save(const Launch& launch, const World& world, const SaveCover& cover = {});
/// The same with `--screenshot`, and a thumbnail for the save. `draw` draws the last frame, and makes a thumbnail.
Errors write_last_frame(const Launch& launch, Screen& screen, const World& world,
                        Delegate<void(Image* thumbnail)> draw);

/// Writes `--save`'s file, fails with any errors that there are by then, and otherwise prints the last line.
void end_with(const Launch& launch, const World& world, Errors errors = {});
/// The same with `write_last_frame`.
void end_in_window(const Launch& launch, Screen& screen, const World& world, Errors errors,
                   Delegate<void(Image* thumbnail)> draw);

}  // namespace orrery::app
