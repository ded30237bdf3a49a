#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <latch>
#include <thread>

#include "orrery/content/content_loader.hpp"
#include "orrery/content/project.hpp"
#include "orrery/render/check_shading.hpp"
#include "orrery/scene/file.hpp"
#include "studio.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using Shaders = Studio;

TEST_F(Shaders, FollowTheirFileAndKeepTheLastThatCompiled) {
  std::string folder = (fs::temp_directory_path() / "orrery-shaders-XXXXXX").string();
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const fs::path file = fs::path{folder} / "tint.glsl";
  std::ofstream{file} << "\xEF\xBB\xBFvec4 effect(vec2 uv) {\r\n  return vec4(1, 0, 0, 1);  // Rouge é\r\n}";
  use_folder(game, folder);
  ContentLoader loader{game, {.patience_seconds = 60}};
  view.shade({.passes = {{.shader = "tint.glsl"}}});
  Renderer renderer{window, view};
  const auto shown = [&] {
    renderer.draw({.world = world});
    return pixel(renderer.screenshot(), 5, 5);
  };
  const auto save = [&](const char* text) {
    const fs::file_time_type before = fs::last_write_time(file);
    std::ofstream{file} << text;
    fs::last_write_time(file, before + std::chrono::seconds{2});
    for (int frame = 0; frame < 20'000 && !loader.update(0.1F, world); ++frame) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
  };

  EXPECT_EQ(shown(), red);
  save("vec4 effect(vec2 uv) {\n  return nonsense;\n}");
  EXPECT_EQ(shown(), red);
  EXPECT_THAT(to_string(game.content.take_reports()), testing::StartsWith("tint.glsl:2: "));
  save("vec4 effect(vec2 uv) { return vec4(0, 0, 1, 1); }");
  EXPECT_EQ(shown(), blue);
  EXPECT_EQ(to_string(game.content.take_reports()), "");
  fs::remove_all(folder);
}

TEST_F(Shaders, RefuseAParameterThatIsOnlyPartOfAName) {
  game.content.add("wave.glsl", FileText{"uniform float wave_speed, spare;\n"
                                         "vec4 effect(vec2 uv) { return source(uv + wave_speed); }"});
  const auto errors_for = [&](Name name) {
    return to_string(check_passes(game.content, "wave.toml",
                                  List<RenderPass>{{.shader = "wave.glsl", .parameters = {{name, {1}}}}}));
  };
  EXPECT_EQ(errors_for("wave_speed"), "");
  EXPECT_EQ(errors_for("spare"), "");
  EXPECT_THAT(errors_for("speed"), testing::HasSubstr("no such uniform"));
  EXPECT_THAT(errors_for("wave"), testing::HasSubstr("no such uniform"));
}

using Sheets = Studio;

TEST_F(Sheets, LoadOnAnotherThreadAndShowNothingMeanwhile) {
  std::latch may_end{1};
  use_folder(game, fs::temp_directory_path().string());
  game.content.set_loader<SpriteSheet>([&](const Content&, Name) -> Result<SpriteSheet> {
    may_end.wait();
    return SpriteSheet{.frames = {{"green", {{}, {4, 4}}}, {"red", {{}, {4, 4}}}}};
  });
  ContentLoader loader{game, {.patience_seconds = 0}};
  world.spawn(Transform{{10, 10}}, Sprite{"slow", 1});
  Renderer renderer{window, view};
  renderer.draw({.world = world});
  EXPECT_EQ(pixel(renderer.screenshot(), 10, 10), black);
  may_end.count_down();
  loader.finish();
  renderer.draw({.world = world});
  EXPECT_EQ(pixel(renderer.screenshot(), 10, 10), red);
  EXPECT_EQ(to_string(game.content.take_reports()), "");
}

}  // namespace
}  // namespace orrery::test
