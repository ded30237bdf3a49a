#pragma once

#include <orrery/orrery.hpp>

// The bodies and joints are all in the maps, and the engine moves them. What is left is blasts, medals and undo.

namespace crates {

using namespace orrery;

inline constexpr Box screen{{0, 0}, {1280, 720}};
inline constexpr float blast_radius = 130;
inline constexpr std::uint32_t level_count = 15;

enum class Mode : std::uint8_t { select, play };
ORRERY_DESCRIBE(Mode, select, play);

/// `cleared` is for casual play.
enum class Medal : std::uint8_t { none, cleared, bronze, silver, gold };
ORRERY_DESCRIBE(Medal, none, cleared, bronze, silver, gold);

/// From a map's properties. A player's level has no map.
struct Puzzle {
  Name map;
  std::string_view title, hint;
  int par = 1;

  /// The most clicks that earn a medal.
  int clicks_for(Medal medal) const { return par + (medal == Medal::gold ? 0 : medal == Medal::silver ? 1 : 3); }
  Medal medal_for(int clicks) const;
};

/// Also a cue, when it is won.
struct Award {
  Name map;
  Medal medal = Medal::none;
};
ORRERY_DESCRIBE(Award, map, medal);

/// Kept in the player's profile. As a singleton, it is the best of all who have joined.
struct Cabinet {
  List<Award> awards;

  Medal medal_in(Name map) const;
  void add(const Award& award);
};
ORRERY_DESCRIBE(Cabinet, awards);

/// A singleton.
struct Attempt {
  std::uint32_t level = 0;
  bool for_medals = true;
  Entity stage;  ///< The parent of the map and all its objects.
  int clicks = 0;
  float seconds_since_click = 0;
  Medal won = Medal::none;
  std::uint32_t crates_at_click = 0;
  std::uint32_t best_shot = 0;  ///< The most crates that have gone between one click and the next.
};
ORRERY_DESCRIBE(Attempt, level, for_medals, stage, clicks, seconds_since_click, won, crates_at_click, best_shot);

/// A singleton: the stage as it was before each of the latest clicks.
struct Past {
  List<Bundle> stages;
};
ORRERY_DESCRIBE(Past, stages);

/// A command: takes back the latest click.
struct Undo {};
ORRERY_DESCRIBE(Undo);

/// It has to go.
struct Crate {};
ORRERY_DESCRIBE(Crate);

/// A blast lights it.
struct Keg {
  Timer fuse;
};
ORRERY_DESCRIBE(Keg, fuse);

/// On a joint that a blast breaks.
struct Frail {};
ORRERY_DESCRIBE(Frail);

/// A cue: the view answers it with fire.
struct Blast {
  Vec2 position;
  float radius = 0;
};
ORRERY_DESCRIBE(Blast, position, radius);

// Where the pointer can click.
inline constexpr Box casual_button = Box::at({440, 168}, {195, 44}), medal_button = casual_button.moved({205, 0});
inline constexpr Box undo_button = Box::at({868, 12}, {108, 38}), restart_button = undo_button.moved({116, 0}),
                     levels_button = restart_button.moved({116, 0});
inline constexpr Box workshop_button = Box::at({982, 168}, {180, 44});
inline constexpr Box next_button = Box::at({540, 400}, {200, 48});
constexpr Box card_of(std::uint32_t level) {
  const Int2 place{static_cast<int>(level % 5), static_cast<int>(level / 5)};
  return Box::at(Vec2{118, 262} + to_vec2(place) * Vec2{212, 140}, {196, 124});
}

// rules.cpp
void rules(Game& game);
Puzzle puzzle_of(const World& world, std::uint32_t level);
Puzzle puzzle_in_play(const World& world);
bool is_for_medals(const World& world);
bool has_next_level(const World& world);
bool is_out_of_clicks(const World& world);

// stage.cpp
void stage(Game& game);
/// Returns the parent of all that it spawns.
Entity build_stage(World& world, Name map);
void blast(World& world, Vec2 center, float radius, float strength);
/// Where a joint holds each of its two bodies. `place_of` gives an entity's Transform.
std::array<Vec2, 2> ends_of(const Joint& joint, Delegate<Transform(Entity)> place_of);

// view.cpp and screens.cpp
inline constexpr Color cream = Color::rgb(0xfff4e0), ink = Color::rgb(0x2b2140), gold = Color::rgb(0xffcf5a),
                       mist = Color::rgb(0xcfc3e6);
View make_view();
void draw_sky(Canvas& canvas, const World& world);
void draw_pin(Canvas& canvas, Vec2 at, Color color);
void write(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align = Align::center);
void draw_screen(Canvas& canvas, const World& world);

}  // namespace crates
