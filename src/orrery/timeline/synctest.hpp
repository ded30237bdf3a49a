#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "orrery/world/diff.hpp"
#include "orrery/world/input.hpp"

namespace orrery {

struct SynctestOptions {
  std::uint64_t ticks = 600;
  std::uint32_t players = 1;
  std::uint32_t rollback_ticks = 8;
  /// The ticks from one reload to the next. With 0 that is 1, and one more for each 1000 entities, up to 60.
  std::uint32_t reload_ticks = 0;
  /// False leaves out the checks, which take most of the time, for a run of a whole game.
  bool is_checked = true;
  /// The input of each tick, in place of the bots'. It is asked again for each rerun.
  std::function<TickInput(std::uint64_t tick)> inputs{};
};

enum class Rerun : std::uint8_t {
  rollback,  ///< In a world that was rolled back, whose caches have seen later ticks.
  reload,    ///< In a world that was loaded from a save, whose caches began empty.
};

/// The first place at which running a tick again gave another result.
struct Desync {
  std::uint64_t tick = 0;
  Rerun rerun = Rerun::rollback;
  std::string system;                   ///< Empty if the save itself came back changed.
  std::vector<Difference> differences;  ///< From the first run to the later one, straight after that system.
};

std::string to_string(const Desync& desync);

/// Plays `world` on with bots, as a checked world. Every tick is run again in a copy that is rolled back, and in one
/// that is loaded from a save, and compared after each system. That finds state that is kept outside the world. Returns
/// nothing if they always agree. What the guard or a check finds is a Fault, as is a save that does not load.
std::optional<Desync> synctest(World& world, const SynctestOptions& options = {});

}  // namespace orrery
