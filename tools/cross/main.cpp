// Plays the scenes on one target, for compare.sh.

#include <cinttypes>
#include <cstdio>
#include <map>

#include "orrery/archive/files.hpp"
#include "orrery/archive/identity.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/timeline/bot.hpp"
#include "scene.hpp"

namespace orrery::scenes {
namespace {

constexpr const char* usage =
    R"(orrery_scenes play FOLDER            Prints "SCENE TICK CHECKSUM" for every tick, and saves halfway into FOLDER.
orrery_scenes resume FOLDER          Loads those saves, and prints the same from there on.
orrery_scenes save SCENE TICK FILE   Saves one scene at that tick.
orrery_scenes diff FILE FILE         Prints the first fields in which two saves differ.
)";

#ifdef ORRERY_NO_ZSTD
constexpr bool has_zstd = false;
#else
constexpr bool has_zstd = true;
#endif

std::map<std::string, Scene>& all_scenes() {
  static std::map<std::string, Scene> by_name;
  return by_name;
}

Game game_of(const Scene& scene) {
  Game game{scene.name};
  game.add(scene.rules);
  return game;
}

World start(const Game& game) { return game.start({.seed = 0x5eed'0000'0001}); }

void step(const Scene& scene, World& world) {
  world.game().step(world, bots_input(world.game(), world.seed(), scene.players, world.tick()));
}

void print(const Scene& scene, const World& world) {
  std::printf("%s %" PRIu64 " %016" PRIx64 "\n", scene.name, world.tick(), world.checksum());
}

void play_to(const Scene& scene, World& world, std::uint64_t tick) {
  while (world.tick() < tick) {
    step(scene, world);
    print(scene, world);
  }
}

void save(const World& world, const std::string& path, bool compress = false) {
  // The targets' saves are compared byte by byte, and so their identities are too.
  const SaveCover cover{.label = concat(identity_of(world.game()).hash())};
  const Errors errors = write_file(path, *save_world(world, {.compress = compress}, cover));
  if (!errors.empty()) fail(to_string(errors));
}

void play(const Scene& scene, const std::string& folder) {
  const Game game = game_of(scene);
  World world = start(game);
  print(scene, world);
  play_to(scene, world, scene.ticks / 2);
  save(world, concat(folder, '/', scene.name, ".plain"));
  if (has_zstd) save(world, concat(folder, '/', scene.name, ".packed"), true);
  play_to(scene, world, scene.ticks);
}

void resume(const Scene& scene, const std::string& folder) {
  const Game game = game_of(scene);
  const std::string packed = concat(folder, '/', scene.name, ".packed");
  const std::string path = has_zstd && read_start(packed, 1) ? packed : concat(folder, '/', scene.name, ".plain");
  LoadedWorld loaded = *Save::open(path)->load(game);
  if (!loaded.dropped.empty()) fail(concat(path, ": ", to_string(loaded.dropped.front())));
  print(scene, loaded.world);
  play_to(scene, loaded.world, scene.ticks);
}

int run_command(const std::vector<std::string>& words) {
  if (words.size() == 2 && (words[0] == "play" || words[0] == "resume")) {
    for (const auto& [name, scene] : all_scenes()) {
      try {
        (words[0] == "play" ? play : resume)(scene, words[1]);
      } catch (const Fault& fault) {
        fail(concat("scene ", name, ": ", fault.what()));
      }
    }
  } else if (words.size() == 4 && words[0] == "save" && all_scenes().contains(words[1])) {
    const Scene& scene = all_scenes().at(words[1]);
    const Game game = game_of(scene);
    World world = start(game);
    for (const std::uint64_t tick = std::stoull(words[2]); world.tick() < tick;) step(scene, world);
    save(world, words[3]);
  } else if (words.size() == 3 && words[0] == "diff") {
    const std::vector<Difference> found = *diff(*Save::open(words[1]), *Save::open(words[2]));
    for (std::size_t i = 0; i < found.size() && i < 4; ++i) std::printf("  %s\n", to_string(found[i]).c_str());
  } else {
    std::fputs(usage, stderr);
    return 2;
  }
  return 0;
}

}  // namespace

Added::Added(const Scene& scene) {
  require(all_scenes().emplace(scene.name, scene).second, "two scenes have one name");
}

}  // namespace orrery::scenes

int main(int argc, char** argv) {
  try {
    return orrery::scenes::run_command({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
