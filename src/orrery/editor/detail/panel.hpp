#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "orrery/core/name.hpp"

namespace orrery::editor {

class Desk;
struct PanZoom;

enum class Dock : std::uint8_t { left, middle, right, bottom };

/// One tab of the editor. A Fault in any of these is shown to the user, and loses nothing.
class Panel {
 public:
  Panel(const char* named, Dock docked) : title(named), dock(docked) {}
  Panel(const Panel&) = delete;
  virtual ~Panel() = default;

  /// Called in each frame in which its tab is in front.
  virtual void draw(Desk& desk) = 0;
  /// The same for every frame, before any panel is drawn.
  virtual void update(Desk& /*desk*/) {}
  /// Called before saving and closing, to make an edit of whatever has been left half done.
  virtual void finish(Desk& /*desk*/) {}
  /// Called in each frame in which the scene is drawn, to add to the window's draw list.
  virtual void draw_over_scene(Desk& /*desk*/, const PanZoom& /*view*/) {}
  /// If the file is of its kind, it turns to that line of it, or with 0 to its start, and returns true.
  virtual bool open(Desk& /*desk*/, Name /*file*/, int /*line*/) { return false; }

  const char* title;
  Dock dock;
};

std::unique_ptr<Panel> tree_panel(Desk& desk);
std::unique_ptr<Panel> cutscene_panel(Desk& desk);
std::unique_ptr<Panel> preview_panel(Desk& desk);
std::unique_ptr<Panel> wiring_panel(Desk& desk);
std::unique_ptr<Panel> spawn_panel(Desk& desk);
std::unique_ptr<Panel> files_panel(Desk& desk);
std::unique_ptr<Panel> entities_panel(Desk& desk);
std::unique_ptr<Panel> scene_panel(Desk& desk);
std::unique_ptr<Panel> text_panel(Desk& desk);
std::unique_ptr<Panel> inspector_panel(Desk& desk);
std::unique_ptr<Panel> tiles_panel(Desk& desk);
std::unique_ptr<Panel> place_panel(Desk& desk);
std::unique_ptr<Panel> timeline_panel(Desk& desk);
std::unique_ptr<Panel> console_panel(Desk& desk);
std::unique_ptr<Panel> problems_panel(Desk& desk);
std::unique_ptr<Panel> systems_panel(Desk& desk);
std::unique_ptr<Panel> network_panel(Desk& desk);

}  // namespace orrery::editor
