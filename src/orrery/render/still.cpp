#include "orrery/render/still.hpp"

#include <algorithm>

#include "orrery/render/detail/stage.hpp"

namespace orrery {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;
constexpr int piece_side = detail::PageSpace::page_side;

/// Each map's rectangle is widened by the largest offset of its layers in each direction.
Box bounds_of_maps(const World& world, Level level) {
  std::optional<Box> all;
  detail::for_each_map(world, level, [&all](Entity, const MapReader& map) {
    const Box plain = map.bounds();
    all = all.value_or(plain).merged(plain);
    for (std::size_t layer = 0; layer < map.layer_count(); ++layer)
      all = all->merged(plain.moved(map.layer(layer).offset));
  });
  return all.value_or(Box{});
}

IntBox whole_pixels_around(Box box) {
  return {floor_to_int2(box.min), floor_to_int2({math::ceil(box.max.x), math::ceil(box.max.y)})};
}

/// Draws piece by piece, with `draw(stage)` looking through the stage's `level_lens`.
template <class Function>
Result<Image> draw_area(const Content& content, IntBox area, Function draw) try {
  const std::int64_t width = std::int64_t{area.max.x} - area.min.x, height = std::int64_t{area.max.y} - area.min.y;
  if (area.empty()) return Error{.message = "there is nothing to draw: the area is empty"};
  if (width > most_pixels / height) {
    return Error{.message = concat("the picture would be ", width, "x", height, ", and the most is ", most_pixels,
                                   " pixels; draw an area of it")};
  }
  detail::Stage stage{content};
  Image image{area.size(), std::vector<Color>(width * height)};
  for (int top = 0; top < height; top += piece_side) {
    for (int left = 0; left < width; left += piece_side) {
      const Int2 size{std::min(piece_side, image.size.x - left), std::min(piece_side, image.size.y - top)};
      stage.level_lens = {to_vec2(area.min + Int2{left, top}), 1, {{}, size}, true};
      stage.target.begin(size, {0, 0, 0, 0});
      stage.painter.begin(stage.target, false);
      stage.painter.set_lens(stage.level_lens);
      draw(stage);
      stage.painter.flush();
      const Image piece = stage.target.read();
      for (std::int64_t row = 0; row < size.y; ++row) {
        std::copy_n(piece.pixels.begin() + row * size.x, size.x, image.pixels.begin() + (top + row) * width + left);
      }
    }
  }
  if (Errors errors = content.take_reports(); !errors.empty()) return errors;
  return image;
} catch (const Fault& fault) {
  return Error{.message = fault.what()};
}

}  // namespace

Result<Image> draw_level(Window& /*window*/, const World& world, const StillOptions& options) {
  const IntBox area = options.area ? *options.area : whole_pixels_around(bounds_of_maps(world, options.level));
  return draw_area(world.content(), area, [&](detail::Stage& stage) {
    stage.moment.emplace(world, options.level);
    stage.draw_level({.tiles_only = options.tiles_only, .still = true});
  });
}

Result<Image> draw_sheet_frame(Window& /*window*/, const Content& content, Name sheet, std::size_t frame) {
  const Result<std::vector<Picture>> loaded = detail::frames_in(content, sheet);
  if (!loaded) return loaded.errors();
  const std::vector<Picture>& frames = *loaded;
  if (frame >= frames.size()) {
    return Error{.file = std::string{sheet.view()},
                 .message = concat("it has only ", frames.size(), frames.size() == 1 ? " frame" : " frames")};
  }
  return draw_area(content, {{}, frames[frame].area.size()}, [&](detail::Stage& stage) {
    stage.painter.add({.region = stage.pictures.region_of(frames[frame])});
  });
}

}  // namespace orrery
