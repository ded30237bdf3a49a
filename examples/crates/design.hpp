#pragma once

#include "crates.hpp"

// A level that a player has made. It comes into the world as a command, so saves, replays and matches need no file.

namespace crates {

inline constexpr Int2 cell_count{32, 18};
inline constexpr float cell_side = 40;
/// Things lie on a grid of so many pixels, and turn by so many degrees, which keeps codes short.
inline constexpr float thing_step = 4, turn_step = 15;
inline constexpr int turn_count = 24;
inline constexpr std::size_t most_things = 150, most_title_bytes = 32, most_shots = 99;

enum class Ground : std::uint8_t { rock, rise, fall, ice, ice_rise, ice_fall, spring, ledge };
ORRERY_DESCRIBE(Ground, rock, rise, fall, ice, ice_rise, ice_fall, spring, ledge);

/// The cells from one corner to the other, both included.
struct Patch {
  Ground ground = Ground::rock;
  std::uint8_t left = 0, top = 0, right = 0, bottom = 0;
};
ORRERY_DESCRIBE(Patch, ground, (left, range(0, 31)), (top, range(0, 17)), (right, range(0, 31)),
                (bottom, range(0, 17)));

enum class Kind : std::uint8_t { crate, strongbox, keg, plank, seesaw, girder, ball, wheel };
ORRERY_DESCRIBE(Kind, crate, strongbox, keg, plank, seesaw, girder, ball, wheel);

struct Thing {
  Kind kind = Kind::crate;
  std::uint16_t x = 0, y = 0;  ///< Of its middle, in steps.
  std::uint8_t turn = 0;

  /// The nearest that there can be.
  static Thing near(Kind kind, Vec2 middle, float degrees);
  Transform place() const;
  bool operator==(const Thing&) const = default;
};
ORRERY_DESCRIBE(Thing, kind, (x, range(0, 319)), (y, range(0, 179)), (turn, range(0, 23)));

/// A command: plays this level.
struct Design {
  Text title;
  List<Patch> patches;
  List<Thing> things;
  std::uint8_t par = 0;  ///< The clicks that its maker took. With 0 it is being tested, and there are no medals.
};
ORRERY_DESCRIBE(Design, title, patches, things, par);

/// A command: a click in a player's level. It is all that a solution can do.
struct Shot {
  std::uint16_t x = 0, y = 0;
};
ORRERY_DESCRIBE(Shot, (x, range(0, 1279)), (y, range(0, 719)));

struct TimedShot {
  std::uint32_t tick = 0;
  Shot shot;
};
ORRERY_DESCRIBE(TimedShot, tick, shot);

/// A singleton, while a player's level is being played: the level, and how it has gone since its start.
struct Outing {
  Design design;
  List<TimedShot> shots;
  std::uint32_t ticks = 0;  ///< It stops at the win.
};
ORRERY_DESCRIBE(Outing, design, shots, ticks);

struct KindInfo {
  std::string_view name;  ///< Its class in a map.
  Name prefab, picture;
  std::uint32_t tile;  ///< In things.tsx.
  Vec2 size;
};
const KindInfo& info_of(Kind kind);

/// The ground, cell by cell.
class Terrain {
 public:
  static constexpr IntBox cells{{0, 0}, cell_count};

  Terrain() = default;
  explicit Terrain(const List<Patch>& patches);

  /// None outside the level.
  std::optional<Ground> at(Int2 cell) const { return cells.contains(cell) ? grounds_[index_of(cell)] : std::nullopt; }
  void set(Int2 cell, std::optional<Ground> ground);
  /// Its index in ground.tsx. Rock has grass and edges where it is open.
  std::optional<std::uint16_t> tile_at(Int2 cell) const;
  /// Few rectangles that give the same.
  List<Patch> patches() const;

  bool operator==(const Terrain&) const = default;

 private:
  static std::size_t index_of(Int2 cell) {
    return static_cast<std::size_t>(cell.y) * cell_count.x + static_cast<std::size_t>(cell.x);
  }

  std::array<std::optional<Ground>, std::size_t{32} * 18> grounds_{};
};

/// Its index in ground.tsx when it stands alone, and the reverse, for any tile that is ground.
std::uint16_t tile_of(Ground ground);
std::optional<Ground> ground_of(std::uint32_t tile);

/// Why it cannot be played, or nothing.
std::string fault_of(const Design& design);
/// Whether they play alike.
bool is_same_level(const Design& a, const Design& b);
/// Returns the parent of all that it spawns. It then plays as it would in a new world.
Entity build_stage(World& world, const Design& design);

edit::LevelRules level_rules();
/// The level with the clicks so far.
edit::SharedLevel shared_from(const Outing& outing);

}  // namespace crates
