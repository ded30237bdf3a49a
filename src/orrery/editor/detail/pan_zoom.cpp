#include "orrery/editor/detail/pan_zoom.hpp"

#include <cmath>

#include "orrery/editor/detail/widgets.hpp"
#include "orrery/editor/detail/window_input.hpp"
#include "orrery/render/renderer.hpp"

namespace orrery::editor {
namespace {

constexpr float least_zoom = 1.0F / 64, greatest_zoom = 32;

float density() { return ImGui::GetIO().DisplayFramebufferScale.x; }

}  // namespace

void PanZoom::claim(const char* name) {
  const Vec2 size = to_vec2(floor_to_int2(upper_of(vec(ImGui::GetContentRegionAvail()), {1, 1})));
  screen = Box::at(vec(ImGui::GetCursorScreenPos()), size);
  ImGui::InvisibleButton(
      name, im(size),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle | ImGuiButtonFlags_MouseButtonRight);
  mark(name);
  is_hovered = ImGui::IsItemHovered();
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && is_panning()) center -= vec(io.MouseDelta) / zoom;
  if (!is_hovered || io.MouseWheel == 0) return;
  const Vec2 held = mouse();
  zoom = math::clamp(zoom * std::exp2(io.MouseWheel / 4), least_zoom, greatest_zoom);
  center += held - mouse();
}

bool PanZoom::is_panning() const {
  return ImGui::IsMouseDown(ImGuiMouseButton_Middle) ||
         (WindowInput::is_space_held() && ImGui::IsMouseDown(ImGuiMouseButton_Left));
}

bool PanZoom::is_called_off() { return shortcut("escape") || (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()); }

void PanZoom::frame(Box area, float most_zoom) {
  const Vec2 fitting = screen.size() * 0.92F / upper_of(area.size(), {1, 1});
  center = area.center();
  zoom = math::clamp(math::min(fitting.x, fitting.y), least_zoom, most_zoom);
}

Vec2 PanZoom::mouse() const { return to_plane(vec(ImGui::GetIO().MousePos)); }
Int2 PanZoom::pixels() const { return floor_to_int2(screen.size() * density()); }
float PanZoom::pixel_zoom() const { return zoom * density(); }

void PanZoom::show(const Renderer& renderer) const {
  ImGui::GetWindowDrawList()->AddImage(texture_id(renderer.texture()), im(screen.min), im(screen.max), {0, 1}, {1, 0});
}

}  // namespace orrery::editor
