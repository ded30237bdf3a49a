#pragma once

#include "orrery/app/detail/window/tools.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/gui.hpp"

namespace orrery::editor {

/// The editor's window: its frames, its bars, and the questions that it asks.
class Editor : public app::Tools {
 public:
  explicit Editor(app::Station& station);
  ~Editor() override;

  void edit(const World* world, const Replay* replay) override;
  Visit visit(const World* world, const Replay* so_far) override;
  void watch(const app::Watched* match) override;

  /// Call it after `Screen::begin_frame`.
  void frame(float seconds);
  /// Draws frames until all edits have loaded and all input is handled.
  void settle();
  bool is_done() const { return ending_ != Ending::none; }

  Gui gui;
  Desk desk;

 protected:
  /// Draws frames until it is done.
  virtual void run();

 private:
  enum class Ending : std::uint8_t { none, leaves, quits };

  void share_input(float seconds);
  void obey_keys();
  void draw_window();
  void draw_menus();
  void draw_status();
  void ask_about_conflict();
  void ask_about_closing();
  void save();
  void close();

  app::Station& station_;
  World silence_;
  Ending ending_ = Ending::none;
  bool is_visit_ = false, hides_panels_ = false, wants_to_close_ = false, shows_keys_ = false;
  int frames_to_save_ = 0;
};

}  // namespace orrery::editor
