#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/shelves.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

/// Puts a game's images on the GPU as they are first drawn. They share the pages of one texture, apart from those that
/// are larger than a page. Whatever does not load or fit is a Fault.
class Pictures {
 public:
  Pictures(const Content& content, Painter& painter);

  const Content& content() const { return content_; }
  Region region_of(const Picture& picture);
  /// They keep their address.
  std::span<const Region> frames_of(Name sheet);
  /// Whether some image has a texture of its own.
  bool mixed() const { return mixed_; }

 private:
  struct Placed {
    const Image* image;
    Region region;
  };

  const Placed& placed(Name image);
  Region find_room(Name name, Int2 size);
  void add_page();
  void upload(const Placed& placed);

  const Content& content_;
  Painter& painter_;
  std::uint16_t shared_texture_;
  std::vector<Shelves> pages_;
  std::size_t pages_allocated_ = 0;
  bool mixed_ = false;
  std::unordered_map<Name, Placed> images_;
  std::unordered_map<Name, std::vector<Region>> sheets_;
};

[[noreturn]] void fail_on_frame(const Sprite& sprite, std::size_t frame_count);

/// `frames` are those of the sprite's sheet.
inline Quad quad_of(const Sprite& sprite, const Transform& at, std::span<const Region> frames) {
  if (sprite.frame >= frames.size()) [[unlikely]]
    fail_on_frame(sprite, frames.size());
  const Region& region = frames[sprite.frame];
  const Vec2 size = region.size() * sprite.scale;
  return quad_at(at, -size * sprite.pivot, size, region, sprite.tint);
}

inline bool is_hidden(const Sprite& sprite) { return sprite.tint.a == 0 || sprite.sheet.empty(); }

}  // namespace orrery::detail
