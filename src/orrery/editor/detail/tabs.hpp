#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/editor/detail/panel.hpp"

namespace orrery::editor {

/// The panels, and how they share the window.
class Tabs {
 public:
  void add_all(Desk& desk);
  const std::vector<std::unique_ptr<Panel>>& panels() const { return panels_; }

  /// Brings the panel with that title, in any case of letters, to the front. Returns whether there is one.
  bool show(std::string_view title);
  bool is_in_front(std::string_view title) const;
  /// Whether it was the last to be clicked in.
  bool has_focus(std::string_view title) const { return focused_ == title; }
  /// Gives the file to the first panel that takes it, or just to the one with that title.
  void open(Desk& desk, Name file, int line, std::string_view title = {});

  void update(Desk& desk);
  void draw(Desk& desk, Box area);
  /// Runs a part of a panel's drawing, in the current child window. What it throws is shown among the problems.
  static std::string attempt(Desk& desk, const Panel& panel, const std::function<void()>& draw);

 private:
  Panel*& front(Dock dock) { return front_.at(static_cast<std::size_t>(dock)); }
  void draw_dock(Desk& desk, Dock dock, Box area);
  void draw_titles(Desk& desk, Dock dock);
  void draw_panel(Desk& desk, Panel& panel, Box area);

  std::vector<std::unique_ptr<Panel>> panels_;
  std::array<Panel*, 4> front_{};
  std::string_view focused_;
  /// The shares of the window that the sides and the bottom take, and of the middle that the scene does beside another.
  float left_ = 0.16F, right_ = 0.25F, bottom_ = 0.24F, beside_ = 0.42F;
};

}  // namespace orrery::editor
