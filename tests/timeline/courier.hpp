#pragma once

#include <gmock/gmock.h>

#include "orrery/timeline/playback.hpp"
#include "orrery/timeline/recorder.hpp"
#include "support/worlds.hpp"

// A small game that uses every kind of input. The committed replay was made with it.

namespace orrery::test {

struct Courier {
  Vec2 position, aim;
  Text name;
  std::int32_t parcels = 0;
};
ORRERY_DESCRIBE(Courier, position, aim, name, parcels);

struct Badge {
  Text name;
};
ORRERY_DESCRIBE(Badge, name);

struct Deliver {
  std::int32_t parcels = 0;
  Vec2 to;
};
ORRERY_DESCRIBE(Deliver, parcels, to);

struct Parcel {
  Vec2 position;
};
ORRERY_DESCRIBE(Parcel, position);

struct Footstep {};
ORRERY_DESCRIBE(Footstep);

struct Trophy {};
ORRERY_DESCRIBE(Trophy);

Game couriers(std::string version = "1.0");

/// Two players, of whom the second comes at tick 10 and goes at tick 100.
TickInput courier_input(std::uint64_t tick);

struct Recorded {
  Bytes bytes;
  std::vector<std::uint64_t> checksums;  ///< By tick, from the first.

  Replay replay() const { return *Replay::read(bytes, {.name = "run.replay"}); }
};

/// From a new world with the seed 7.
Recorded record(const Game& game, std::uint64_t ticks, const RecorderOptions& options = {},
                const Script& script = courier_input);

/// Players past the end of either count as idle.
testing::AssertionResult same_input(TickInput a, TickInput b);

}  // namespace orrery::test
