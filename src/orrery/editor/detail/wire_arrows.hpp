#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/logic/call.hpp"

namespace orrery::editor::wires {

/// A feature that notes each signal by its tick, for `sparks_in`. It changes no state.
void note_signals(Game& game);

/// The wires of the level that is shown, and the signals on them.
class Arrows {
 public:
  struct Arrow {
    Entity sender, target;
    Name output, line, input;
    Vec2 from, to;
  };

  /// By sender, and then as they are written. They last until the next call.
  std::span<const Arrow> of(const Desk& desk);
  /// The arrows of `lit`, if that is one's output and line, stand out the most.
  void draw(const Desk& desk, const PanZoom& view, std::pair<Name, Name> lit);

 private:
  struct Aim {
    script::Target target;
    Name input;
  };
  Aim aim_of(const World& world, Name line);

  /// By line. Compiled lines are forgotten at each edit, and these are not.
  std::unordered_map<Name, Aim> aims_;
  std::vector<Arrow> arrows_;
  std::uint64_t revision_ = UINT64_MAX;
  int frame_ = 0;
  bool is_of_play_ = false;
};

/// A signal as it is seen at the world's tick.
struct Spark {
  Entity sender;
  Name output, line;
  List<Entity> targets;
  float progress = 0;  ///< From 0 to 1 along its wire.
  float fade = 0;      ///< From 0 to 1 after it has arrived.
  float seconds_left = 0;
};
std::vector<Spark> sparks_in(const World& world, Level level);

}  // namespace orrery::editor::wires
