#pragma once

#include <optional>

#include "orrery/render/renderer.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
class Replay;
struct MatchStats;
}  // namespace orrery

namespace orrery::app {

/// A frame of a match, for the editor to show in place of the window.
struct Watched {
  Frame frame;
  std::span<const Player> seated;
  const MatchStats& stats;
};

/// The editor, as the rest of a program knows it. A program may be built without one.
class Tools {
 public:
  struct Visit {
    std::optional<World> world{};  ///< To play on from, if the game is not as it was.
    bool restarts = false;         ///< Edits have left the game with no world to play on from.
    bool quits = false;
  };

  virtual ~Tools() = default;

  /// Has the window until it is closed. With a world it starts in play, and with a replay that is a tick of it.
  virtual void edit(const World* world, const Replay* replay) = 0;
  /// The same over solo play, until the user goes back to that.
  virtual Visit visit(const World* world, const Replay* so_far) = 0;
  /// Draws one frame of a match, which goes on. Null ends that.
  virtual void watch(const Watched* match) = 0;
};

}  // namespace orrery::app
