#include <SDL_image.h>

#include <filesystem>

#include "fixture.hpp"
#include "orrery/content/animated_png.hpp"

namespace orrery::test {
namespace {

using namespace std::string_view_literals;

struct Images : InFolder {
  std::vector<Color> pixels_of(const std::string& png) const {
    write("image.png", png);
    return read_image(path("image.png"))->pixels;
  }

  const SpriteSheet& sheet(std::string_view text) const {
    write("art/hero.toml", concat("image = '../tiles.png'\n", text));
    return game.content.get<SpriteSheet>("art/hero.toml");
  }
};

std::vector<int> frames_of(const SpriteSheet::Clip& clip) {
  std::vector<int> frames;
  frames.reserve(clip.steps.size());
  for (const SpriteSheet::Step& step : clip.steps) frames.push_back(step.frame);
  return frames;
}

auto is_clear() { return testing::Field(&Color::a, 0); }

TEST_F(Images, AWrittenPngReadsBackExactly) {
  const Image image{{3, 1}, {{1, 2, 3, 4}, {255, 0, 255, 0}, {9, 8, 7, 255}}};
  EXPECT_EQ(write_png(image, path("out.png")), Errors{});
  EXPECT_EQ(game.content.get<Image>("out.png").pixels, image.pixels);
}

TEST_F(Images, AnAnimatedPngReadsAsItsFirstFrame) {
  const Image first{{2, 2}, {{1, 2, 3, 255}, {255, 0, 255, 255}, {9, 8, 7, 255}, {0, 0, 0, 255}}};
  AnimatedPng film;
  EXPECT_THAT(to_string(film.write(path("film.png"))), HasSubstr("no frames"));
  film.add(first, 3, 60);
  film.add({{2, 2}, std::vector(4, Color{})}, 3, 60);
  EXPECT_EQ(film.write(path("film.png")), Errors{});
  EXPECT_EQ(read_image(path("film.png"))->pixels, first.pixels);
}

TEST_F(Images, AFailedWriteLeavesNothingBehind) {
  const Image image{{1, 1}, {Color{}}};
  EXPECT_THAT(to_string(write_png(image, path("none/out.png"))), HasSubstr("cannot be written"));
  EXPECT_THAT(to_string(write_png(image, folder)), HasSubstr("name an ordinary file"));
  EXPECT_THAT(to_string(write_png({}, path("tiles.png"))), HasSubstr("no pixels"));
  EXPECT_EQ(read_image(path("tiles.png"))->size, (Int2{64, 32}));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder}, {}), 2);
}

TEST_F(Images, PalettesKeepTheirTransparency) {
  const std::string palette = png_chunk("PLTE", "\x10\x20\x30\x10\x20\x30"sv);
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 8, 3, "\0\0\1"sv, palette + png_chunk("tRNS", "\0"sv))),
              ElementsAre(is_clear(), Color::rgb(0x102030)));
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 1, 3, "\0\x40"sv, palette + png_chunk("tRNS", "\x80"sv))),
              ElementsAre(Color{16, 32, 48, 128}, Color::rgb(0x102030)));
}

TEST_F(Images, GreyAndDeepImagesBecomeEightBitColour) {
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 1, 0, "\0\x40"sv)), ElementsAre(Color::rgb(0), Color{}));
  EXPECT_THAT(pixels_of(raw_png({1, 1}, 8, 0, "\0\x55"sv)), ElementsAre(Color::rgb(0x555555)));
  EXPECT_THAT(pixels_of(raw_png({1, 1}, 16, 0, "\0\x55\x55"sv)), ElementsAre(Color::rgb(0x555555)));
  EXPECT_THAT(pixels_of(raw_png({1, 1}, 8, 4, "\0\x55\x80"sv)), ElementsAre(Color{85, 85, 85, 128}));
  EXPECT_THAT(pixels_of(raw_png({1, 1}, 16, 6, "\0\1\1\2\2\3\3\4\4"sv)), ElementsAre(Color{1, 2, 3, 4}));
}

TEST_F(Images, AFilesOwnTransparentColourIsHonoured) {
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 8, 2, "\0\1\2\3\4\5\6"sv, png_chunk("tRNS", "\0\1\0\2\0\3"sv))),
              ElementsAre(is_clear(), Color{4, 5, 6}));
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 8, 0, "\0\x55\0"sv, png_chunk("tRNS", "\0\x55"sv))),
              ElementsAre(is_clear(), Color::rgb(0)));
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 2, 0, "\0\x40"sv, png_chunk("tRNS", "\0\1"sv))),
              ElementsAre(is_clear(), Color::rgb(0)));
  EXPECT_THAT(pixels_of(raw_png({2, 1}, 16, 2, "\0\1\7\2\7\3\7\7\7\7\7\7\7"sv, png_chunk("tRNS", "\1\7\2\7\3\7"sv))),
              ElementsAre(is_clear(), Color{7, 7, 7}));
}

TEST_F(Images, OtherFormatsGiveTheirSizeAndPixels) {
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, 5, 3, 24, SDL_PIXELFORMAT_RGB24);
  IMG_SaveJPG(surface, path("a.jpg").c_str(), 90);
  SDL_SaveBMP(surface, path("a.bmp").c_str());
  SDL_FreeSurface(surface);
  write("a.qoi", "qoif\0\0\0\5\0\0\0\3\4\0\xCE\0\0\0\0\0\0\0\1"sv);
  for (const char* name : {"a.jpg", "a.bmp", "a.qoi"}) {
    EXPECT_EQ(game.content.get<SpriteSheet>(name).frames.at(0).area.max, (Int2{5, 3})) << name;
    EXPECT_EQ(game.content.get<Image>(name).pixels, std::vector(15, Color::rgb(0))) << name;
  }
}

TEST_F(Images, BadImagesAreRefused) {
  EXPECT_THAT(errors_in("huge.png", raw_png({100'000, 100'000}, 8, 6, "")), HasSubstr("100000 by 100000 pixels"));
  EXPECT_THAT(errors_in("cut.png", read("tiles.png").substr(0, 50)), HasSubstr("cut.png: the image is cut short"));
  EXPECT_THAT(errors_in("short.png", raw_png({9, 9}, 8, 6, "")), HasSubstr("damaged"));
  EXPECT_THAT(errors_in("text.png", "hello"), HasSubstr("export it as a PNG"));
  EXPECT_THAT(errors_in("lfs.png", "version https://git-lfs.github.com/spec/v1"), HasSubstr("git lfs pull"));
}

TEST_F(Images, AnImageFromCodeGivesASheet) {
  game.content.add<Image>("dot", {{1, 1}, {Color{}}});
  EXPECT_EQ(game.content.get<SpriteSheet>("dot").frames.at(0).area.max, (Int2{1, 1}));
}

TEST_F(Images, AGridHasAMarginAndSpacing) {
  const SpriteSheet& grid = sheet("grid = {size = [19, 14], margin = 1, spacing = 2}");
  ASSERT_EQ(grid.frames.size(), 6);
  EXPECT_EQ(grid.frames[4].image, "tiles.png");
  EXPECT_EQ(grid.frames[4].area, (IntBox{{22, 17}, {41, 31}}));
}

TEST_F(Images, FramesCanBeListed) {
  EXPECT_EQ(sheet("frames = [[0, 0, 4, 4], [5, 6, 7, 8]]").frames.at(1).area, (IntBox{{5, 6}, {12, 14}}));
}

TEST_F(Images, ClipsAreSpeltOutInTheFilesOrder) {
  const auto& clips = sheet(R"(grid.size = [16, 16]
[clips]
walk = {frames = [1, 2, 3], fps = 4, ping_pong = true}
stand = {frames = [5], ping_pong = true}
bow = {frames = {from = 1, to = 3}, ping_pong = true, loop = false}
back = {frames = [1, 2, 3], seconds = [0.5, 1, 2], reverse = true})")
                          .clips;
  EXPECT_THAT(frames_of(clips.at(0)), ElementsAre(1, 2, 3, 2));
  EXPECT_EQ(clips[0].steps[3].seconds, 0.25F);
  EXPECT_TRUE(clips[0].loops);
  EXPECT_THAT(frames_of(clips.at(1)), ElementsAre(5));
  EXPECT_THAT(frames_of(clips.at(2)), ElementsAre(1, 2, 3, 2, 1));
  EXPECT_FALSE(clips[2].loops);
  EXPECT_THAT(frames_of(clips.at(3)), ElementsAre(3, 2, 1));
  EXPECT_EQ(clips[3].steps[0].seconds, 2);
}

TEST_F(Images, ASheetReportsEveryBadClip) {
  EXPECT_EQ(errors_in("hero.toml", R"(image = "tiles.png"
grid.size = [16, 16]
clips.a = {frames = [8]}
clips.b = {frames = [0], pingpong = true}
clips.c = {frames = [0], fps = 0})"),
            R"(hero.toml:3: clip "a": frames: expected a whole number from 0 to 7 but found 8
hero.toml:4: clip "b": there is no setting "pingpong"; did you mean ping_pong?
hero.toml:5: clip "c": fps: expected a number from 0.001 to 1000 but found 0)");
  EXPECT_THAT(errors_in("wide.toml", "image = 'tiles.png'\nframes = [[60, 0, 8, 8]]"), HasSubstr("which is 64 by 32"));
}

}  // namespace
}  // namespace orrery::test
