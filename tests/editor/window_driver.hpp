#pragma once

#include <functional>
#include <string>

#include "orrery/app/open_tools.hpp"
#include "orrery/editor/detail/editor.hpp"

namespace orrery::test {

/// The editor in its real window, off screen, worked by SDL's mouse and key events. Each call draws frames until its
/// events and their edits have been taken up; a game that is running goes on by a tick in each.
///
/// Widgets go by their marks. A name that ends in `*` is a prefix. One that is not there is a Fault.
class Driver final : public editor::Editor {
 public:
  using Editor::Editor;

  bool sees(std::string_view name) const;
  /// In the window. With `which`, it is not the first of that name. It is scrolled into sight.
  Box place_of(std::string_view name, std::size_t which = 0);
  /// Where a point of the scene's level is in the window.
  Vec2 in_scene(Vec2 point);

  void click(std::string_view name, std::size_t which = 0) { click_at(place_of(name, which).center()); }
  void right_click(std::string_view name, std::size_t which = 0) { click_at(place_of(name, which).center(), 3); }
  /// Buttons count as SDL's do: left, middle, right.
  void click_at(Vec2 point, int button = 1, int times = 1);
  void drag(Vec2 from, Vec2 to, int button = 1);
  void move_to(Vec2 point);
  void set_button(int button, bool is_down);
  void wheel(int steps);

  /// Such as "ctrl+z", "return" or "f5".
  void press(std::string_view keys);
  void set_key(std::string_view key, bool is_down);
  void type(std::string_view text);
  /// Clicks a field, types over all that it has, and presses Return.
  void fill(std::string_view name, std::string_view text, std::size_t which = 0);
  /// Opens a drop-down list, searches it, and takes the first that is found.
  void choose(std::string_view name, std::string_view option, std::size_t which = 0);
  void show(std::string_view panel) { click(concat("tab ", panel)); }

  void frames(int count);
  /// Draws frames until it holds, and throws a Fault if it never does.
  void until(const std::function<bool()>& holds, int most_frames = 3000);
  /// With its unsaved edits.
  std::string text_of(Name file) { return **desk.files.read(file); }
  /// In the shown world, or none.
  Entity named(Name name) const;
  /// It writes NAME.png if ORRERY_PICTURES names a folder, for a person to look at.
  void picture(const std::string& name);

 private:
  void run() override;

  Vec2 mouse_;
  unsigned modifiers_ = 0;
};

/// For a program to open its editor with. The script then has the window, in place of a person.
app::OpenTools driven_by(std::function<void(Driver&)> script);

}  // namespace orrery::test
