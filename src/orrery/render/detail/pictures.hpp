#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/page_space.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

/// The frames of a SpriteSheet. An Image with no sheet of its name is a sheet of one frame.
Result<std::vector<Picture>> frames_in(const Content& content, Name sheet);

/// Puts a game's images on the GPU as they are first drawn. They share the pages of one texture, apart from those that
/// are larger than a page. Whatever does not load or fit is a Fault.
class Pictures {
 public:
  Pictures(const Content& content, Painter& painter);

  const Content& content() const { return content_; }
  Region region_of(const Picture& picture);
  /// They keep their address.
  std::span<const Region> frames_of(Name sheet) {
    Recent& recent = recent_[sheet.hash() % recent_count];
    if (recent.sheet != sheet) recent = {sheet, load_frames(sheet)};
    return recent.frames;
  }
  /// The same if it is at hand, and otherwise none.
  std::span<const Region> recent_frames_of(Name sheet) const {
    const Recent& recent = recent_[sheet.hash() % recent_count];
    return recent.sheet == sheet ? recent.frames : std::span<const Region>{};
  }
  /// Whether some image has a texture of its own.
  bool mixed() const { return mixed_; }

 private:
  struct Placed {
    const Image* image;
    Region region;
  };

  /// Several times quicker than the map, where neighbouring sprites differ in sheet.
  struct Recent {
    Name sheet;
    std::span<const Region> frames;
  };
  static constexpr std::size_t recent_count = 8192;

  std::span<const Region> load_frames(Name sheet);
  const Placed& placed(Name name);
  Region find_room(Name name, Int2 size);
  void add_page();

  const Content& content_;
  Painter& painter_;
  std::uint16_t shared_texture_;
  std::vector<PageSpace> pages_;
  std::size_t pages_allocated_ = 0;
  bool mixed_ = false;
  std::unordered_map<Name, Placed> images_;
  std::unordered_map<Name, std::vector<Region>> sheets_;
  std::vector<Recent> recent_{recent_count};
};

/// A Fault unless its size suits its pixels and the GPU.
void require_drawable(std::string_view name, const Image& image);
void upload(Painter& painter, const Image& image, const Region& region);

[[noreturn]] void fail_on_frame(const Sprite& sprite, std::size_t frame_count);

/// `frames` are those of the sprite's sheet.
inline const Region& frame_of(const Sprite& sprite, std::span<const Region> frames) {
  if (sprite.frame >= frames.size()) [[unlikely]]
    fail_on_frame(sprite, frames.size());
  return frames[sprite.frame];
}

inline bool is_hidden(const Sprite& sprite) { return sprite.tint.a == 0 || sprite.sheet.empty(); }

}  // namespace orrery::detail
