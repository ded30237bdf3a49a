#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

/// The devices that work a control. Several names in one string are separated by spaces.
struct Binding {
  /// One string for each player who shares the keyboard; a lone player gets them all. For a button it lists keys that
  /// each press it. For an axis it lists four, in the order up, left, down, right: "w a s d".
  std::vector<std::string> keys{};
  /// For a button: "a", "leftshoulder", "righttrigger" and so on. For an axis: "leftstick", "rightstick" or "dpad".
  std::string pad{};
  /// For a button: "left", "middle" or "right".
  std::string mouse{};
  /// The part of a touch screen: "left", "right" or "any". Touching it holds a button, and dragging tilts an axis.
  std::string touch{};
  /// A stick's tilt below this counts as none.
  float dead_zone = 0.2F;
};

struct Control {
  std::string name;
  Binding binding;
};

/// A game's named controls. A control's slot in an InputFrame is its position here.
/// Every game starts with the axis "move" and the button "action".
class Controls {
 public:
  Controls();

  /// Adds a control, or rebinds the one of that name.
  void button(std::string name, Binding binding);
  /// An axis has two dimensions, like a stick.
  void axis(std::string name, Binding binding);

  std::span<const Control> buttons() const { return buttons_; }
  std::span<const Control> axes() const { return axes_; }
  /// A Fault, with a suggestion, if there is no such control.
  std::uint32_t button_slot(std::string_view name) const;
  std::uint32_t axis_slot(std::string_view name) const;

 private:
  std::vector<Control> buttons_, axes_;
};

}  // namespace orrery
