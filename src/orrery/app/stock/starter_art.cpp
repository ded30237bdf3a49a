#include "orrery/app/stock/starter_art.hpp"

#include <array>
#include <string_view>

#include "orrery/core/hash.hpp"

namespace orrery::app {
namespace {

constexpr int side = 16, tile_count = 8;

Color shaded(std::uint32_t color, int shade) {
  return lerp(Color::rgb(color), Color::rgb(shade < 0 ? 0x141020 : 0xfff4d8),
              static_cast<float>(math::abs(shade)) / 100);
}

/// Rows of blocks, each shifted by half a block, with a dark joint and a lit upper edge.
int masonry(int x, int y, Int2 block) {
  const int row = y / block.y, shifted = (x + row % 2 * block.x / 2) % side;
  if (y % block.y == block.y - 1 || shifted % block.x == block.x - 1) return -34;
  return (y % block.y == 0 ? 9 : 0) + static_cast<int>(mix(row + 1, shifted / block.x) % 7);
}

Color tile_pixel(int tile, int x, int y) {
  const auto speck = static_cast<int>(mix(tile + 1, y * side + x) % 100);
  const bool is_rim = x < 2 || y < 2 || x >= side - 2 || y >= side - 2;
  switch (tile) {
    case 0: return shaded(0x5d6175, masonry(x, y, {8, 8}) / 2 - (speck < 6 ? 8 : 0));
    case 1: return shaded(0xa07850, masonry(x, y, {16, 4}) / 2 - (speck < 8 ? 10 : 0));
    case 2: return shaded(0x4c8a46, speck < 7 ? 16 : speck < 16 ? -12 : 0);
    case 3: return shaded(0xa88c5c, speck < 6 ? 18 : speck < 14 ? -14 : 0);
    case 4: return shaded(0x70343c, masonry(x, y, {8, 4}) * 2);
    case 5: return shaded(0x24593a, (x + y / 4 * 2) % 4 + y % 4 < 2 ? 16 : speck < 30 ? -22 : 0);
    case 6: return shaded(0x3468b0, y % 4 == 1 && (x + y * 3 / 2) % 8 < 3 ? 30 : 0);
    default:
      return shaded(0xb07c3c, x % (side - 1) == 0 || y % (side - 1) == 0 ? -55
                              : is_rim || math::abs(x - y) < 2           ? 10
                              : x % 4 == 1                               ? -35
                                                                         : -15);
  }
}

// clang-format off
constexpr std::array<std::string_view, side> thing_rows{
    "################" "################" "                " "                " "      rr        " "       y        ",
    "#gggggggggggggg#" "#gggggggggggggg#" "                " "                " "     #rr##   w  " "      yyy       ",
    "#g############g#" "#g############g#" "  ##            " "            ##  " "    #wwwwg#  w  " "      yWy       ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" " #rr#           " "           #ee# " "   #wwwwwwg# b  " "     yWWWy      ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" " #rr#           " "           #ee# " "   #g#####g# b  " "     ryWyr      ",
    "#g#gggggggggg#g#" "#g#gg#       #g#" "  ##w#          " "          #w##  " "   #gs#ss#s# b  " "    #######     ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" "    #w#         " "         #w#    " "   #gssssss# b  " "    #wwwgg#     ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" "     #w#        " "        #w#     " "    ######## b  " "     #wgg#      ",
    "#g#bbdbbbdbyb#g#" "#g#by#       #g#" "      #w#       " "       #w#      " "   #uuuyyuuu#s  " "      #g#       ",
    "#g#bbdbbbdbyb#g#" "#g#bd#       #g#" "     ######     " "     ######     " "  #s#uuyyuu##b  " "      #g#       ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" "    #wwwwww#    " "    #wwwwww#    " "   ##dddddd# b  " "      #g#       ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" "   #wggggggg#   " "   #wggggggg#   " "    #uuuuuu# b  " "      #g#       ",
    "#g#gggggggggg#g#" "#g#gg#       #g#" "   #gggggggg#   " "   #gggggggg#   " "    #uu##uu# b  " "     #wgg#      ",
    "#g#bbdbbbdbbb#g#" "#g#bd#       #g#" "   ##########   " "   ##########   " "    #dd##dd# b  " "    #wwggg#     ",
    "#g#bbdbbbdbbb#g#" "#g###        #g#" "   ~~~~~~~~~~   " "   ~~~~~~~~~~   " "   ~########~   " "   ~#######~    ",
    "################" "###          ###" "                " "                " "    ~~~~~~~~    " "    ~~~~~~~     ",
};
// clang-format on

Color ink(char letter) {
  constexpr std::string_view letters = "#gwWbdyreus";
  constexpr std::array<std::uint32_t, letters.size()> colors{0x1c1826, 0x7d8396, 0xc4c9d8, 0xfff8e0, 0xa8703c, 0x6a4428,
                                                             0xf2c044, 0xd8484c, 0x5cd070, 0x3c5cb0, 0xf0b890};
  const std::size_t index = letters.find(letter);
  return index != letters.npos ? Color::rgb(colors.at(index))
                               : Color{0, 0, 0, static_cast<std::uint8_t>(letter == '~' ? 80 : 0)};
}

}  // namespace

Image starter_tiles() {
  Image image{{tile_count * side, side}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < image.size.x; ++x) image.pixels.push_back(tile_pixel(x / side, x % side, y));
  }
  return image;
}

Image starter_things() {
  Image image{{static_cast<int>(thing_rows[0].size()), side}};
  for (const std::string_view row : thing_rows) {
    for (const char letter : row) image.pixels.push_back(ink(letter));
  }
  return image;
}

}  // namespace orrery::app
