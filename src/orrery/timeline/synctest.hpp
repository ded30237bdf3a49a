#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "orrery/world/diff.hpp"

namespace orrery {

struct SynctestOptions {
  std::uint64_t ticks = 600;
  std::uint32_t players = 1;
  std::uint32_t rollback_ticks = 8;
};

/// The first place at which running a tick again gave another result.
struct Desync {
  std::uint64_t tick = 0;
  std::string system;
  std::vector<Difference> differences;  ///< From the first run to the later one, straight after that system.
};

std::string to_string(const Desync& desync);

/// Plays `world` on with bots. On every tick it rolls a copy back, runs those ticks again, and compares the two after
/// each system. That finds state that is kept outside the world. Returns nothing if they always agree.
std::optional<Desync> synctest(World& world, const SynctestOptions& options = {});

}  // namespace orrery
