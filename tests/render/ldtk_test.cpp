#include <fstream>

#include "archive/scratch_folder.hpp"
#include "art_samples.hpp"
#include "orrery/content/project.hpp"
#include "orrery/core/random.hpp"
#include "orrery/render/still.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/scene.hpp"
#include "render/studio.hpp"

namespace orrery::test {
namespace {

struct Stamp {
  Int2 at;
  int tile = 0, flips = 0;
  bool is_faded = false;
};

/// Paints tiles one after another as the editor does, to compare with what the engine makes of them.
class LdtkPictures : public Studio {
 protected:
  static constexpr int padding = 1, spacing = 2;

  /// Each pixel of a tile differs from the rest, a few are clear, and magenta lies between the tiles.
  static Image tiles_of(int side) {
    Image image = filled({2 * (side + padding) + spacing, side + 2 * padding}, magenta);
    for (int tile = 0; tile < 2; ++tile) {
      each_cell({{}, {side, side}}, [&](Int2 at) {
        const Int2 to = at + Int2{padding + tile * (side + spacing), padding};
        const Color color = Color::rgb(static_cast<std::uint32_t>((at.x * 10) << 16 | (at.y * 10) << 8 | tile * 200));
        fill(image, {to, to + Int2{1, 1}}, at.x == at.y ? Color{0, 0, 0, 0} : color);
      });
    }
    return image;
  }

  static void paint(Image& canvas, const Image& tiles, int side, const Stamp& stamp) {
    const bool flips_x = (stamp.flips & 1) != 0, flips_y = (stamp.flips & 2) != 0;
    each_cell({{}, {side, side}}, [&](Int2 at) {
      const Int2 to = stamp.at + Int2{flips_x ? 15 - at.x : at.x, flips_y ? 15 - at.y : at.y};
      const Color color = pixel(tiles, padding + stamp.tile * (side + spacing) + at.x, padding + at.y);
      if (color.a == 0 || !IntBox{{}, canvas.size}.contains(to)) return;
      fill(canvas, {to, to + Int2{1, 1}}, lerp(pixel(canvas, to.x, to.y), color, stamp.is_faded ? 0.5F : 1));
    });
  }

  ScratchFolder scratch;
};

TEST_F(LdtkPictures, StackedTilesWithPaddingOffsetsAndOtherSizesLookAsInTheEditor) {
  game.add(scene);
  use_folder(game, scratch.path());
  ASSERT_TRUE(write_png(filled({4, 4}, blue), scratch / "sky.png").empty());
  Random random = Random::seeded(3);
  const auto below = [&](unsigned most) { return static_cast<int>(random.bits() % most); };
  for (const int side : {16, 8, 24}) {
    const Image tiles = tiles_of(side);
    ASSERT_TRUE(write_png(tiles, scratch / concat(side, ".png")).empty());
    Image wanted = filled({64, 48}, blue);
    std::string list;
    for (int count = 0; count < 60; ++count) {
      const Int2 jitter = count % 4 == 0 ? Int2{below(9) - 4, below(9) - 4} : Int2{};
      const Stamp stamp{Int2{16 * below(4), 16 * below(3)} + jitter, below(2), below(4), count % 5 == 0};
      list += concat(list.empty() ? "" : ",", R"({"px":[)", stamp.at.x, ',', stamp.at.y, R"(],"t":)", stamp.tile,
                     R"(,"f":)", stamp.flips, R"(,"a":)", stamp.is_faded ? "0.5}" : "1}");
      paint(wanted, tiles, side, {stamp.at + Int2{3, -2}, stamp.tile, stamp.flips, stamp.is_faded});
    }
    const std::string layer = fuzz::ldtk_layer(
        13, concat(R"("__tilesetDefUid":5,"__pxTotalOffsetX":3,"__pxTotalOffsetY":-2,"autoLayerTiles":[)", list, "],"));
    const fuzz::Ldtk project{.levels = fuzz::ldtk_level("One", layer, R"("pxWid":64,"pxHei":48,"bgRelPath":"sky.png",
                                   "__bgPos":{"cropRect":[0,0.5,4,3],"scale":[16,16],"topLeftPx":[0,0]},)"),
                             .tilesets = concat(R"(,{"uid":5,"identifier":"Own","padding":1,"spacing":2,"relPath":")",
                                                side, R"(.png","tileGridSize":)", side, R"(,"pxWid":)", tiles.size.x,
                                                R"(,"pxHei":)", tiles.size.y, '}')};
    std::ofstream{scratch / concat(side, ".ldtk")} << project.text();

    World placed{game};
    place_map(placed, concat(side, ".ldtk"));
    const Image drawn = *draw_level(window, placed, {.area = IntBox{{}, wanted.size}});
    for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
      ASSERT_TRUE(close_to(drawn.pixels[i], wanted.pixels[i], 3)) << "side " << side << ", pixel " << i;
    }
  }
}

}  // namespace
}  // namespace orrery::test
