#include "orrery/editor/detail/panel.hpp"

namespace orrery::editor {

std::unique_ptr<Panel> spawn_panel(Desk& /*desk*/) {
  struct Empty : Panel {
    using Panel::Panel;
    void draw(Desk& /*desk*/) override {}
  };
  return std::make_unique<Empty>("Spawns", Dock::right);
}

}  // namespace orrery::editor
