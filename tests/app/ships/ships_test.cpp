#include <SDL.h>

#include <array>

#include "app/harness.hpp"
#include "orrery/app/records.hpp"

int ships_main(int argc, char** argv);

namespace orrery::test {
namespace {

using Ships = Harness;

TEST_F(Ships, FlyingFlatOutEarnsTheAchievement) {
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(SHIPS_FOLDER);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_EVENTS), 0);
  set_key(SDL_SCANCODE_D, true);
  std::array<std::string, 3> words{"ships", "--ticks", "270"};
  std::array arguments{words[0].data(), words[1].data(), words[2].data()};
  EXPECT_EQ(ships_main(3, arguments.data()), 0);
  SDL_QuitSubSystem(SDL_INIT_EVENTS);
  std::filesystem::current_path(before);
  EXPECT_GT(Profile::open(folder / "ships/profile.data")->get<PlayerRecords>().progress("comet").earned_at, 0);
}

}  // namespace
}  // namespace orrery::test
