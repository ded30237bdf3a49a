#include "orrery/editor/detail/key_list.hpp"

#include <array>

#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {

void draw_key_list(bool& is_open) {
  static constexpr auto keys = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Ctrl+S, Ctrl+Z, Ctrl+Y", "Save, undo, redo"},
      {"F5, Shift+F5", "Play or pause; stop"},
      {"F6", "Play from where the mouse is"},
      {"F1", "The game alone, or with the editor"},
      {"Escape", "Take the controls back from the game"},
      {", and .", "A tick back, or on"},
      {"Wheel; middle button or Space", "Zoom; pan"},
      {"F, Home", "Show the selection; show everything"},
      {"V, B, U, G, E, P", "Select, paint, rectangle, fill, erase, place"},
      {"Right button", "With a tile tool, copy tiles to the brush"},
      {"X, Y, R", "Flip or turn the brush"},
      {"Shift", "Add to the selection"},
      {"Alt", "Move without snapping"},
      {"Arrows; R, Shift+R", "Nudge; turn by 90° or 15°"},
      {"Ctrl+C, Ctrl+V, Ctrl+D, Delete", "Copy, paste, duplicate, delete"},
  });
  ImGui::SetNextWindowPos(im(vec(ImGui::GetIO().DisplaySize) / 2), ImGuiCond_Appearing, {0.5F, 0.5F});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, im(ink::raised));
  if (ImGui::Begin("Keys", &is_open, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse)) {
    for (const auto& [key, effect] : keys) {
      text(key, ink::accent);
      ImGui::SameLine(16 * em());
      text(effect);
    }
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace orrery::editor
