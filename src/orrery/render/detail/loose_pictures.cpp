#include "orrery/render/detail/loose_pictures.hpp"

#include <algorithm>

#include "orrery/core/hash.hpp"
#include "orrery/render/detail/pictures.hpp"

namespace orrery::detail {

Region LoosePictures::region_of(const Image& image) {
  const std::uint64_t hash = mix(hash_bytes(image.pixels.data(), image.pixels.size() * sizeof(Color)),
                                 static_cast<std::uint64_t>(image.size.x));
  auto found = std::ranges::find(held_, hash, &Held::hash);
  if (found == held_.end()) {
    require_drawable("Canvas::image", image);
    found = std::ranges::find_if(held_, [this](const Held& held) { return held.last_frame + 1 < frame_; });
    if (found == held_.end()) {
      constexpr std::size_t most_held = 4096;
      require(held_.size() < most_held, "Canvas::image: a frame draws too many different images; make them content");
      found = held_.insert(found, {{.texture = painter_.add_texture(Painter::Format::color)}});
    }
    *found = {found->region.part({{}, image.size}), hash};
    painter_.shape_texture(found->region.texture, image.size, 1);
    upload(painter_, image, found->region);
  }
  found->last_frame = frame_;
  return found->region;
}

}  // namespace orrery::detail
