#include "orrery/editor/detail/panel.hpp"

namespace orrery::editor {

std::unique_ptr<Panel> preview_panel(Desk& /*desk*/) {
  struct Empty : Panel {
    using Panel::Panel;
    void draw(Desk& /*desk*/) override {}
  };
  return std::make_unique<Empty>("Preview", Dock::middle);
}

}  // namespace orrery::editor
