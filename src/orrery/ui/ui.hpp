#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "orrery/core/easing.hpp"
#include "orrery/platform/menu_input.hpp"
#include "orrery/render/canvas.hpp"
#include "orrery/ui/theme.hpp"

namespace orrery {

namespace ui {
class Context;
}

struct WindowStyle {
  float width = 36;         ///< In units. Its height follows what is in it.
  Vec2 anchor{0.5F, 0.5F};  ///< Where it lies on the screen, from (0, 0) to (1, 1).
  bool has_panel = true;
  /// Whether it shades what is behind it and takes the input. Without that, it only shows things.
  bool is_modal = true;
};

struct LabelStyle {
  float scale = 1;  ///< Of the theme's text.
  std::optional<Color> color{};
  Align align = Align::start;
};

struct FieldStyle {
  std::size_t most_bytes = 64;
  bool is_secret = false;  ///< Whether it shows as dots.
};

/// Menus that work alike by gamepad, keyboard, mouse and touch. Say in every frame what there is, from the top down:
///
///     ui.window("Shop", {}, [&] {
///       ui.label(concat(gold, " gold"));
///       if (ui.button("Sword", gold >= 10)) buy_sword();
///       ui.slider("Music", volume);
///     });
///
/// A control is known from frame to frame by its text, and by its place among those with the same. Of the modal
/// windows, the last takes the input. All text is shown as it is; nothing in it is markup.
class Ui {
 public:
  using Body = std::function<void()>;

  Ui();
  Ui(Ui&&) noexcept;
  ~Ui();

  Theme theme;
  float scale = 1;       ///< Of the unit.
  bool animates = true;  ///< Otherwise windows do not fade in, and tweens are at their targets.

  /// Runs `body`, in which the calls below may be made. The input's pointer is in the canvas's coordinates.
  void frame(Canvas& canvas, const MenuInput& input, const Body& body);
  /// The theme's sounds that the last frame asked for.
  std::span<const Name> sounds() const;
  /// The text or key of the control that had the focus in the last frame, for tests to steer by.
  const std::string& focused() const;
  /// Where the first control with that text or key showed in the last frame, if it took input. For tests to point at.
  std::optional<Box> place_of(std::string_view control) const;
  /// Whether a text field is being typed in.
  bool is_typing() const;

  // Layout.

  /// A title that starts with # only names it.
  void window(std::string_view title, const WindowStyle& style, const Body& body);
  /// No window that `body` makes is modal, whatever its style.
  void display(const Body& body);
  /// Lays the controls of `body` out in rows of so many.
  void grid(int columns, const Body& body);
  /// Lays them out so many units wide, in the middle.
  void column(float width, const Body& body);
  /// A list that is at most so many units high. It scrolls by dragging, by the wheel, and to what has the focus.
  void scroll(std::string_view key, float most_height, const Body& body);
  /// Returns which is chosen. The shoulder buttons and Page Up and Down switch too.
  std::size_t tabs(std::span<const std::string_view> names);
  std::size_t tabs(std::initializer_list<std::string_view> names) { return tabs(std::span{names}); }
  void space(float units = 1);
  /// Room to draw in, so many units high.
  Box box(float height);

  // Controls. Each returns whether it was pressed, or changed its value.

  /// Long text wraps.
  void label(std::string_view text, const LabelStyle& style = {});
  bool button(std::string_view text, bool is_enabled = true);
  /// A button with a name on the left and a value on the right.
  bool entry(std::string_view text, std::string_view value);
  /// A button with a face of your own, so many units high.
  bool item(std::string_view key, float height, const std::function<void(Canvas&, Box)>& draw);
  bool toggle(std::string_view text, bool& value);
  bool slider(std::string_view text, float& value, float least = 0, float most = 1, float step = 0.05F);
  bool choice(std::string_view text, std::size_t& chosen, std::span<const std::string_view> options);
  bool choice(std::string_view text, std::size_t& chosen, std::initializer_list<std::string_view> options) {
    return choice(text, chosen, std::span{options});
  }
  /// With a pad or a finger it brings up keys on the screen. It takes no control characters.
  bool text_field(std::string_view text, std::string& value, std::size_t most_bytes = 64);
  /// The same for a form: a keyboard types in it whenever it has the focus. It returns whether Return was pressed
  /// there.
  bool form_field(std::string_view text, std::string& value, const FieldStyle& style = {});
  /// It slides to each new value.
  void bar(std::string_view text, float value, float most, std::optional<Color> color = {});

  /// Of the latest control.
  bool has_focus() const;
  /// Gives it the focus when its window opens, in place of the first.
  void prefer_focus();
  /// Gives it the focus now.
  void take_focus();
  /// Whether the player has asked to go back from this window. It is true once. After the windows, it is
  /// whether the player asked and none of them heeded it.
  bool cancelled();
  /// The frame's input if this window takes it, and otherwise none. `take_input` leaves none for later controls.
  const MenuInput& input() const;
  MenuInput take_input();

  /// A number that eases to `target` whenever that changes. It starts at `first`, or else at the target.
  float tween(std::string_view key, float target, float seconds = 0.2F, Ease shape = Ease::cubic,
              std::optional<float> first = {});

  Canvas& canvas();
  /// In the canvas's coordinates.
  float unit() const;
  /// One line, centred on the box's height and cut short with an ellipsis where it is too wide.
  void write(std::string_view text, Box box, const LabelStyle& style = {});
  void paint(const Skin& skin, Box box);

 private:
  TextStyle text_style(const LabelStyle& style, Align vertical) const;
  /// Returns whether Return was pressed while it was typed in.
  bool field(std::string_view text, std::string& value, const FieldStyle& style, bool is_in_form);
  void screen_keys(std::string& value, const FieldStyle& style);

  std::unique_ptr<ui::Context> context_;
};

}  // namespace orrery
