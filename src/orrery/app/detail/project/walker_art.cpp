#include "orrery/app/detail/project/walker_art.hpp"

#include "orrery/scene/image.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::app {
namespace {

constexpr int frame_count = 3, frame_width = 12;

// clang-format off
constexpr std::array<std::string_view, static_cast<std::size_t>(walker_art_size)> art_rows{
    "            " "    ####    " "    ####    ",
    "    ####    " "   #wwww#   " "   #wwww#   ",
    "   #wwww#   " "  #wwwwww#  " "  #wwwwww#  ",
    "  #wwwwww#  " " #gww#####  " " #gww#####  ",
    " #gww#####  " " #gw##o#o#  " " #gw##o#o#  ",
    " #gw##o#o#  " " #gw##o#o#  " " #gw##o#o#  ",
    " #gw##o#o#  " " #ggw#####  " " #ggw#####  ",
    " #ggw#####  " "  #ggwwww#  " "  #ggwwww#  ",
    "  #ggwwww#  " " #gg####w#  " " #gg####w#  ",
    "  #g####w#  " "#ggwwwwwww# " " #gwwwwwww# ",
    " #ggwwwwww# " "#ggwwwwwww# " "#ggwwwwwww# ",
    " #ggwwwwww# " "#gggwwwwww# " "#gggwwwwww# ",
    " #gggwwwww# " " #########  " " #########  ",
    "  ########  " " #dd#  #dd# " "    #dd#    ",
    "  #dd##dd#  " "  ##   #### " "    #ddd#   ",
    " ~########~ " " ~~~~~~~~~~ " " ~~~#####~~ ",
};
// clang-format on

Color ink(char letter) {
  switch (letter) {
    case '#': return Color::rgb(0x1c1826);
    case 'w': return Color::rgb(0xeeeeee);
    case 'g': return Color::rgb(0xb0b0b8);
    case 'd': return Color::rgb(0x686878);
    case 'o': return Color::rgb(0xffffff);
    case '~': return {0, 0, 0, 80};
    default: return {0, 0, 0, 0};
  }
}

}  // namespace

Name add_walker_art(Content& content) {
  const Name name = "orrery:walker";
  Image image{{frame_count * frame_width, static_cast<int>(art_rows.size())}};
  for (const std::string_view row : art_rows) {
    for (const char letter : row) image.pixels.push_back(ink(letter));
  }
  SpriteSheet sheet{.clips = {{"stand", {{0, 1}}}, {"walk", {{1, 0.12F}, {0, 0.06F}, {2, 0.12F}, {0, 0.06F}}}}};
  for (int frame = 0; frame < frame_count; ++frame) {
    sheet.frames.push_back({name, {{frame * frame_width, 0}, {(frame + 1) * frame_width, image.size.y}}});
  }
  content.add(name, std::move(image));
  content.add(name, std::move(sheet));
  return name;
}

}  // namespace orrery::app
