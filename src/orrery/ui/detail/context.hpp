#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "orrery/platform/menu_input.hpp"
#include "orrery/render/canvas.hpp"

namespace orrery::ui {

using Id = std::uint64_t;

/// What is kept of a window, list or control for as long as it is there in every frame.
struct Memory {
  std::uint64_t last_frame = 0;
  bool is_new = true;
  float height = 0;             ///< Of what it held.
  Id focus = 0;                 ///< Of a window.
  float offset = 0, speed = 0;  ///< Of a list.
  std::size_t chosen = 0;
  std::size_t focus_place = 0;      ///< Among a window's controls.
  bool is_dragged = false;          ///< Of a slider.
  float from = 0, to = 0, age = 0;  ///< Of a tween.
};

/// Hands out boxes from the top down, in rows of one or more columns.
struct Layout {
  Box area;  ///< Its bottom means nothing.
  float gap = 0;
  int columns = 1;
  int column = 0;
  float top = area.min.y, bottom = area.min.y;  ///< Of the row.

  float cell_width() const {
    return (area.size().x - gap * static_cast<float>(columns - 1)) / static_cast<float>(columns);
  }
  Box next(float height);
  float height() const { return bottom - area.min.y; }
};

/// How a control stands in this frame.
struct Touch {
  Id id = 0;
  bool has_focus = false;
  bool is_pressed = false;  ///< By accept, a click or a tap.
  bool is_held = false;     ///< By the pointer.
  int step = 0;             ///< Left or right, for one that takes those.
};

/// The state behind a Ui: who has the focus and the pointer, and where things were.
class Context {
 public:
  enum Sound : std::uint8_t { moved = 1, accepted = 2, went_back = 4 };

  void begin(Canvas& drawn_on, const MenuInput& given);
  /// Moves the focus, now that it is known where everything is.
  void end();

  /// Unique in the frame, and the same in the next.
  Id id_of(std::string_view key);
  Memory& memory_of(Id id);
  /// The input, if the window that is being laid out takes it.
  MenuInput& input();
  bool is_live() const { return window != 0 && window == live_window_; }
  void note_modal(Id id) { last_modal_ = id; }

  bool take_cancel() { return std::exchange((window == 0 ? input_ : input()).cancel, false); }

  Touch touch(std::string_view key, Box box, bool takes_steps = false);
  bool is_pointed(Box box) const { return box.contains(input_.pointer) && (!clip || clip->contains(input_.pointer)); }
  std::optional<Box> place_of(std::string_view key) const;
  std::size_t stop_count() const { return stops_.size(); }
  bool is_pointer_down() const { return is_pointer_down_; }
  Vec2 pressed_at() const { return pressed_at_; }
  Vec2 pointer_step() const { return pointer_step_; }
  /// Whether the pointer has gone far enough from where it went down to be no tap, and more along this axis than not.
  bool is_dragged_along(Vec2 axis) const;

  Canvas* canvas = nullptr;
  float unit = 1, opacity = 1;
  Id window = 0, scope = 0, list = 0;
  bool only_displays = false;
  std::string focused_key;
  Layout* layout = nullptr;
  std::optional<Box> clip;
  Touch latest;
  Id held = 0;  ///< The control or list that the pointer went down on.
  Id typed_in = 0;
  bool shows_keys = false;
  std::string keyed;  ///< What the keys on the screen have made of its text,
  Id keyed_for = 0;   ///< for it to take.
  Id preferred = 0;
  std::optional<Box> focus_box;  ///< Where the focus was last laid out.
  bool focus_has_moved = false;  ///< By a step, so that lists should follow it.
  unsigned sounds = 0;
  std::vector<Name> sound_names;
  std::vector<std::function<void()>> on_top;  ///< Drawn after the body.

 private:
  struct Stop {
    Id id;
    std::uint64_t key_hash;
    Box box;
    Id list;
    bool is_hidden;  ///< By scrolling.
  };

  const Stop* neighbour(const Stop& from, Vec2 way) const;
  void forget_what_has_gone();

  MenuInput input_, none_;
  std::uint64_t frame_ = 0;
  std::unordered_map<Id, Memory> memories_;
  std::unordered_map<Id, std::uint32_t> uses_;
  std::vector<Stop> stops_;
  Id live_window_ = 0, last_modal_ = 0;
  std::vector<Id> trail_;  ///< The modal windows that led to the live one. They keep their focus for the way back.
  bool is_pointer_down_ = false;
  Vec2 pressed_at_, pointer_step_;
};

}  // namespace orrery::ui
