#pragma once

#include <cstdint>
#include <vector>

#include "orrery/render/detail/painter.hpp"

namespace orrery::detail {

/// Textures for images that have no name and may change. They are known by their pixels, and one that was not drawn in
/// the last frame gives its texture to the next that is new.
class LoosePictures {
 public:
  explicit LoosePictures(Painter& painter) : painter_(painter) {}

  void begin_frame() { ++frame_; }
  Region region_of(const Image& image);

 private:
  struct Held {
    Region region;
    std::uint64_t hash = 0;
    std::uint64_t last_frame = 0;
  };

  Painter& painter_;
  std::vector<Held> held_;
  std::uint64_t frame_ = 0;
};

}  // namespace orrery::detail
