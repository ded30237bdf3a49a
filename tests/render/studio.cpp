#include "studio.hpp"

namespace orrery::test {

Image filled(Int2 size, Color color) { return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, color)}; }

void fill(Image& image, IntBox area, Color color) {
  for (int y = area.min.y; y < area.max.y; ++y) {
    for (int x = area.min.x; x < area.max.x; ++x) image.pixels.at(y * image.size.x + x) = color;
  }
}

Color pixel(const Image& image, int x, int y) { return image.pixels.at(y * image.size.x + x); }

IntBox extent(const Image& image, Color color) {
  IntBox box{image.size, {}};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      if (pixel(image, x, y) != color) continue;
      box = {{std::min(box.min.x, x), std::min(box.min.y, y)},
             {std::max(box.max.x, x + 1), std::max(box.max.y, y + 1)}};
    }
  }
  return box.empty() ? IntBox{} : box;
}

float ink(const Image& image) {
  std::int64_t sum = 0;
  for (const Color color : image.pixels) sum += color.g;
  return static_cast<float>(sum) / 255;
}

testing::AssertionResult close_to(Color a, Color b, int tolerance) {
  for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
    if (std::abs(a.*channel - b.*channel) > tolerance) {
      return testing::AssertionFailure() << a.to_hex() << " is not " << b.to_hex();
    }
  }
  return testing::AssertionSuccess();
}

Studio::Studio() {
  view.camera = {.size = {64, 64}, .follow = Follow::none};
  view.background = black;
  for (const auto& [name, color] : {std::pair{"red", red}, {"green", green}, {"blue", blue}, {"white", white}}) {
    add_picture(name, filled({4, 4}, color));
  }
}

void Studio::add_picture(Name name, Image image) { game.content.add(name, std::move(image)); }

Image Studio::shoot(Int2 size) {
  Renderer renderer{window, view};
  renderer.draw({.world = world, .size = size});
  return renderer.screenshot();
}

Image Studio::sketch(const std::function<void(Canvas&)>& drawing, Int2 size) {
  Renderer renderer{window, view};
  renderer.draw({.world = world, .size = size, .overlay = [&drawing](Canvas& canvas) { drawing(canvas); }});
  return renderer.screenshot();
}

}  // namespace orrery::test
