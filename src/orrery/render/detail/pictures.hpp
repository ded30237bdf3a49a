#pragma once

#include <memory>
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
/// are larger than a page. One that is still loading has no size. Whatever does not load or fit is reported to the
/// Content, and shown as a chequered placeholder.
class Pictures {
 public:
  Pictures(const Content& content, Painter& painter);

  /// `scene` is any number that changes when other maps are shown, which is a good time to let go of images.
  void begin_frame(std::uint64_t scene);
  /// Regions that were given out under an earlier one are of no more use. It changes only in `begin_frame`.
  std::uint64_t edition() const { return edition_; }

  const Content& content() const { return content_; }
  Region region_of(const Picture& picture);
  Region frame_of(const Sprite& sprite) {
    Recent& recent = recent_[sprite.sheet.hash() % recent_count];
    if (recent.sheet != sprite.sheet) recent = {sprite.sheet, load_frames(sprite.sheet)};
    return sprite.frame < recent.frames.size() ? recent.frames[sprite.frame]
                                               : missing_frame(sprite, recent.frames.size());
  }
  /// There is always at least one.
  void copy_frames(Name sheet, std::vector<Region>& into);
  /// An image of the engine's own, which is made when it is first needed. Its name starts with #.
  Region built_in(Name name, Image (*make)());
  /// A sheet's frames if they are at hand, and otherwise none.
  std::span<const Region> recent_frames_of(Name sheet) const {
    const Recent& recent = recent_[sheet.hash() % recent_count];
    return recent.sheet == sheet ? recent.frames : std::span<const Region>{};
  }
  /// Whether some image has a texture of its own.
  bool mixed() const { return own_textures_used_ > 0; }

 private:
  struct Placed {
    std::shared_ptr<const Image> image;  ///< Null if it is loading or broken.
    Region region{};
    bool is_loading = false;
  };

  /// Several times quicker than the map, where neighbouring sprites differ in sheet.
  struct Recent {
    Name sheet;
    std::span<const Region> frames;
  };
  static constexpr std::size_t recent_count = 8192;

  std::span<const Region> load_frames(Name sheet);
  bool is_loading(Name sheet) const;
  Region missing_frame(const Sprite& sprite, std::size_t frame_count);
  Region placeholder(Int2 size);
  const Placed& placed(Name name);
  Placed place(Name name, std::shared_ptr<const Image> image);
  Region find_room(Name name, Int2 size);
  void add_page();
  void forget_regions();
  void let_go();

  const Content& content_;
  Painter& painter_;
  std::uint16_t shared_texture_;
  std::vector<PageSpace> pages_;
  std::size_t pages_allocated_ = 0;
  std::vector<std::uint16_t> own_textures_;
  std::size_t own_textures_used_ = 0;
  std::unordered_map<Name, Placed> images_;
  std::vector<Name> loading_, loading_sheets_;
  std::unordered_map<Name, std::vector<Region>> sheets_;
  std::vector<Recent> recent_{recent_count};

  std::uint64_t edition_ = 0, revision_, scene_ = 0;
  std::size_t pixels_ = 0, pixels_in_use_ = 0;  ///< Of all images, and of those drawn soon after the last letting go.
  std::uint32_t frames_since_letting_go_ = 0;
};

/// A Fault unless its size suits its pixels and the GPU.
void require_drawable(std::string_view name, const Image& image);
void upload(Painter& painter, const Image& image, const Region& region);

inline bool is_hidden(const Sprite& sprite) { return sprite.tint.a == 0 || sprite.sheet.empty(); }

}  // namespace orrery::detail
