#include "orrery/editor/detail/textures.hpp"

#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {

constexpr int most_idle_frames = 300;

void Textures::begin_frame() {
  for (auto& [name, held] : held_) ++held.idle_frames;
  std::erase_if(held_, [](const auto& entry) { return entry.second.idle_frames > most_idle_frames; });
}

Desk::Texture Textures::of(const Content& content, Name image) {
  auto found = held_.find(image);
  if (found == held_.end() || found->second.idle_frames > 0) {
    const std::shared_ptr<const Image> now = image.empty() ? nullptr : content.fetch<Image>(image).value;
    if (!now) return {};
    if (found == held_.end() || found->second.image != now) {
      if (math::max(now->size.x, now->size.y) > detail::gl_limit(GL_MAX_TEXTURE_SIZE)) return {};
      found = held_.insert_or_assign(image, Held{now, detail::flat_texture(now->size, now->pixels.data())}).first;
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    found->second.idle_frames = 0;
  }
  return {texture_id(found->second.texture), to_vec2(found->second.image->size)};
}

}  // namespace orrery::editor
