#pragma once

#include "level_file.hpp"

namespace crates {

enum class Tool : std::uint8_t {
  // The first are the kinds of thing, in their order.
  crate,
  strongbox,
  keg,
  plank,
  seesaw,
  girder,
  ball,
  wheel,
  rock,
  slope,
  ice,
  ice_slope,
  spring,
  ledge,
  eraser
};
inline constexpr int tool_count = static_cast<int>(Tool::eraser) + 1;

constexpr Box button_of(Tool tool) { return Box::at({12 + 52 * static_cast<float>(tool), 8}, {48, 48}); }
inline constexpr Box turn_button = Box::at({812, 12}, {84, 40}), back_button = turn_button.moved({92, 0}),
                     forth_button = back_button.moved({92, 0}), test_button = forth_button.moved({96, 0}),
                     menu_button = test_button.moved({92, 0});

/// The screen on which a level is built, with the mouse, a finger, the keys or a pad.
class Builder {
 public:
  enum class Wish : std::uint8_t { none, test, menu };

  /// It fills the screen, and takes all of the frame's input. `notice` is shown in place of the help.
  Wish show(Ui& ui, const World& world, LevelFile& level, std::string_view notice);

 private:
  /// A thing that is on its way somewhere.
  struct Carried {
    Thing thing;
    std::optional<std::size_t> index;  ///< If it is in the level already.
    Vec2 grip;                         ///< From the cursor to its middle.
    std::optional<Vec2> taken_at{};    ///< Until the cursor has left that place.
  };

  Wish obey(const MenuInput& input, LevelFile& level);
  void press(LevelFile& level);
  void drag(const Design& design);
  void release(LevelFile& level);
  void erase(LevelFile& level);
  void turn(LevelFile& level, int steps);

  std::optional<Ground> ground() const;
  Thing fresh_thing(const Design& design) const;
  void draw_level(Canvas& canvas, const World& world, const Design& design) const;
  void draw_bar(Canvas& canvas, const World& world, const LevelFile& level) const;

  Tool tool_ = Tool::rock;
  int turn_ = 0;
  bool is_mirrored_ = false;
  Vec2 cursor_ = screen.center() + Vec2{20, 20}, painted_to_;
  std::optional<Terrain> stroke_;  ///< The ground with what is being painted.
  std::optional<Carried> carried_;
};

}  // namespace crates
