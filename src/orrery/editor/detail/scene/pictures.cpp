#include "orrery/editor/detail/scene/pictures.hpp"

#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::editor {

void draw_picture(Desk& desk, const Picture& picture, const Affine& placement, Color tint) {
  const Desk::Texture texture = desk.texture(picture.image);
  if (texture.size == Vec2{}) return;
  const Vec2 size = to_vec2(picture.area.size());
  const auto at = [&](Vec2 corner) { return im(placement * (corner * size)); };
  // Its neighbours in the image must not bleed in.
  const Vec2 inset{0.02F, 0.02F};
  const auto uv = [&](Vec2 corner) {
    return im((to_vec2(picture.area.min) + inset + corner * (size - 2 * inset)) / texture.size);
  };
  ImGui::GetWindowDrawList()->AddImageQuad(texture.id, at({0, 0}), at({1, 0}), at({1, 1}), at({0, 1}), uv({0, 0}),
                                           uv({1, 0}), uv({1, 1}), uv({0, 1}), im(tint));
}

void draw_picture_in(Desk& desk, const Picture& picture, Box area) {
  const Vec2 size = upper_of(to_vec2(picture.area.size()), {1, 1}), fitting = area.size() / size;
  const float scale = math::min(fitting.x, fitting.y);
  draw_picture(desk, picture, {area.center() - size * scale / 2, {scale, 0}, {0, scale}});
}

Affine screen_of(const PanZoom& view) { return {view.to_screen({}), {view.zoom, 0}, {0, view.zoom}}; }

std::optional<Look> look_of_prefab(const Content& content, Name prefab) {
  const Result<const Prefab*> loaded = prefab.empty() ? Errors{} : content.load<Prefab>(prefab);
  if (!loaded) return std::nullopt;
  for (const BundledEntity& entity : (*loaded)->bundle.entities) {
    for (const Any& component : entity.components) {
      const auto* sprite = component.as<Sprite>();
      const auto sheet = sprite && !sprite->sheet.empty() ? content.fetch<SpriteSheet>(sprite->sheet).value : nullptr;
      if (!sheet || sprite->frame >= sheet->frames.size()) continue;
      const Picture& frame = sheet->frames[sprite->frame];
      return Look{
          frame,
          {-to_vec2(frame.area.size()) * sprite->scale * sprite->pivot, {sprite->scale.x, 0}, {0, sprite->scale.y}}};
    }
  }
  return std::nullopt;
}

}  // namespace orrery::editor
