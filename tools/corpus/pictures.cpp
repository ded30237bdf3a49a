#include "pictures.hpp"

#include <algorithm>

#include "orrery/core/message.hpp"

namespace orrery::corpus {
namespace {

bool are_alike(Color a, Color b) {
  constexpr int tolerance = 4;
  const auto near = [&](int x, int y) { return math::abs((x * a.a + 127) / 255 - (y * b.a + 127) / 255) <= tolerance; };
  return near(a.r, b.r) && near(a.g, b.g) && near(a.b, b.b) && near(255, 255);
}

Color pixel(const Image& image, Int2 at) {
  return image.pixels[static_cast<std::size_t>(at.y) * static_cast<std::size_t>(image.size.x) + at.x];
}

bool is_around(Color color, const Image& image, Int2 at) {
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      const Int2 next = at + Int2{x, y};
      if (IntBox{{}, image.size}.contains(next) && are_alike(color, pixel(image, next))) return true;
    }
  }
  return false;
}

}  // namespace

bool falls_between_pixels(const TileMap& map) {
  const Grid& grid = map.grid;
  if (grid.orientation == Orientation::isometric) return grid.tile_size.x % 2 != 0 || grid.tile_size.y % 2 != 0;
  if (grid.orientation != Orientation::hexagonal) return false;
  const auto is_turned = [](Tile tile) { return tile.has(Tile::flip_diagonal | Tile::turn_120); };
  for (const MapLayer& layer : map.layers) {
    for (const auto& [place, tiles] : layer.chunks) {
      if (std::ranges::any_of(tiles, is_turned)) return true;
    }
  }
  return false;
}

std::string difference(const Image& picture, const Image& reference, bool loosely) {
  if (picture.size != reference.size) {
    return concat("the picture is ", picture.size.x, " by ", picture.size.y, ", and the reference ", reference.size.x,
                  " by ", reference.size.y);
  }
  std::int64_t wrong = 0;
  std::string first;
  for (Int2 at; at.y < picture.size.y; ++at.y) {
    for (at.x = 0; at.x < picture.size.x; ++at.x) {
      const Color ours = pixel(picture, at), theirs = pixel(reference, at);
      if (ours == theirs || are_alike(ours, theirs)) continue;
      if (loosely && is_around(ours, reference, at) && is_around(theirs, picture, at)) continue;
      if (wrong++ == 0) first = concat(at.x, ", ", at.y, " is ", ours.to_hex(), " and should be ", theirs.to_hex());
    }
  }
  return wrong == 0 ? "" : concat(wrong, " pixels differ from the reference; the one at ", first);
}

}  // namespace orrery::corpus
