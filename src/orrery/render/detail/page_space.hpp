#pragma once

#include <optional>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Finds room for rectangles on a square page, in rows of like height.
class PageSpace {
 public:
  /// Every OpenGL 3.3 and GLES 3.0 driver allows textures this large.
  static constexpr int page_side = 2048;

  /// The top-left corner, unless the page is too full.
  std::optional<Int2> place(Int2 size) {
    Shelf* best = nullptr;
    for (Shelf& shelf : shelves_) {
      const bool fits = size.y <= shelf.height && shelf.end.x + size.x <= page_side;
      if (fits && (!best || shelf.height < best->height)) best = &shelf;
    }
    if ((!best || best->height > size.y + size.y / 2) && bottom_ + size.y <= page_side) {
      best = &shelves_.emplace_back(Shelf{{0, bottom_}, size.y});
      bottom_ += size.y;
    }
    if (!best) return std::nullopt;
    const Int2 corner = best->end;
    best->end.x += size.x;
    return corner;
  }

 private:
  struct Shelf {
    Int2 end;
    int height;
  };

  std::vector<Shelf> shelves_;
  int bottom_ = 0;
};

}  // namespace orrery::detail
