#pragma once

#include <cstdint>

#include "orrery/world/game.hpp"

namespace orrery::scenes {

/// A small game that bots play on every target. To add one, put a file in scenes/ that ends with
/// `const Added added{{.name = "springs", .rules = rules}};`. All scenes are one program and may be compiled as one
/// file, so give it a namespace of its own, and its components names that no other scene has.
struct Scene {
  const char* name;
  Game::Feature rules;
  std::uint64_t ticks = 300;
  std::uint32_t players = 2;
};

struct Added {
  explicit Added(const Scene& scene);
};

}  // namespace orrery::scenes
