// What a developer waits for: the `orrery` program's commands as whole processes, and loading from code. Projects grow
// in two ways: by their number of maps, and by the objects on one map.

#include "harness.hpp"
#include "made_project.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/run.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/content/project.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/playback.hpp"
#include "orrery/timeline/recorder.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery::bench {
namespace {

/// The longest wait that keeps a person's mind on the job, and the longest that feels like none.
constexpr double wait_seconds = 1, pause_seconds = 0.1;

template <class Work>
double median_of_three(Work work) {
  std::vector<double> times;
  for (int round = 0; round < 3; ++round) {
    Stopwatch watch;
    work(watch);
    times.push_back(watch.seconds());
  }
  return median(times);
}

/// In the script, `o` is the program and `$p` the project. Files go to the working folder.
class Terminal {
 public:
  explicit Terminal(const MadeProject& project) : project_(project.folder()) {}

  void run(const std::string& script) const {
    const std::string whole =
        concat("cd '", own_.folder(), "' && p='", project_, "' && o() { '" ORRERY_PROGRAM "' \"$@\"; } && ",
               "export ORRERY_DATA=data && { ", script, "; } >log 2>&1 || { cat log >&2; exit 1; }");
    // NOLINTNEXTLINE(bugprone-command-processor): the paths are this program's own.
    expect_same(std::system(whole.c_str()) == 0, "whether a command works");
  }
  Timing time(const std::string& script) const {
    return {median_of_three([&](Stopwatch& watch) { watch.time([&] { run(script); }); }), wait_seconds};
  }

 private:
  std::string project_;
  ScratchProject own_;
};

Timing start(const MadeProject& project) { return Terminal{project}.time("o $p --headless --ticks 1"); }
Timing check(const MadeProject& project) { return Terminal{project}.time("o check $p"); }
Timing pack(const MadeProject& project) { return Terminal{project}.time("o pack $p -o game.pack"); }
Timing edit(const MadeProject& project) { return Terminal{project}.time("o edit $p --headless --screenshot edit.png"); }

/// The rest of the commands are what players meet, so they start from the pack.
Timing from_pack(const MadeProject& project, const std::string& before, const std::string& script) {
  const Terminal terminal{project};
  terminal.run("o pack $p -o game.pack && " + before);
  return terminal.time(script);
}

Timing start_packed(const MadeProject& project) { return from_pack(project, ":", "o game.pack --headless --ticks 1"); }

Timing resume(const MadeProject& project) {
  return from_pack(project, "o game.pack --headless --bot --ticks 60 --save game.save",
                   "o game.pack --headless --ticks 1 --load game.save");
}

/// From the guest's start until its player is in a match that is under way.
Timing join(const MadeProject& project) {
  const Terminal terminal{project};
  terminal.run("o pack $p -o game.pack");
  const auto start_until = [&terminal](const char* words, const char* line) {
    terminal.run(concat(": >out; '" ORRERY_PROGRAM "' ", words,
                        " game.pack --key k --headless --ticks 3600 >>out 2>&1 & ", "echo $! >>ids; until grep -q '",
                        line, "' out; do kill -0 $! || exit 1; sleep 0.01; done"));
  };
  const auto round = [&](Stopwatch& watch) {
    start_until("host --listen 127.0.0.1:0 --players 1", "has started");
    terminal.run("sed -n 's/^listening //p' out >address; rm out; sleep 1");
    watch.time([&] { start_until("join $(cat address)", "player 2 joins"); });
    terminal.run("kill -KILL $(cat ids); rm ids out");
  };
  return {median_of_three(round), wait_seconds};
}

/// The project as a game in C++ has it.
struct Played {
  explicit Played(const MadeProject& project) {
    game.add(app::project_features);
    use_folder(game, project.folder());
    app::set_up_project(game, *open_project(project.folder()), view, menus, nullptr);
  }

  Game game{"made"};
  View view;
  Menus menus;
};

/// With the tick in which it first runs. The game has started in another.
Timing level(const MadeProject& project) {
  const auto round = [&](Stopwatch& watch) {
    Played played{project};
    World world = played.game.start({});
    played.game.step(world);
    watch.time([&] {
      world.spawn_in(load_level(world, "maps/1.tmx"), Player{0}, Transform{});
      played.game.step(world);
    });
  };
  return {median_of_three(round), pause_seconds};
}

/// From when a changed prefab is noticed until the world has been brought up to date.
Timing reload(const MadeProject& project) {
  Played played{project};
  World world = played.game.start({});
  ContentLoader loader{played.game};
  played.game.step(world);
  int radius = 6;
  const auto round = [&](Stopwatch& watch) {
    project.write("prefabs/lamp.toml", concat("Sprite = \"art/lamp.toml\"\nLight.radius = ", radius *= 10, '\n'));
    watch.time([&] {
      loader.look_now(60);
      std::optional<Reload> reloaded = loader.update(0, world);
      expect_same(reloaded && reloaded->errors.empty() && reloaded->world, "whether the edit loaded");
      world = *std::move(reloaded->world);
    });
  };
  return {median_of_three(round), pause_seconds};
}

Timing save(const MadeProject& project) {
  Played played{project};
  World world = played.game.start({});
  played.game.step(world);
  const auto round = [&](Stopwatch& watch) { watch.time([&] { expect_same(!save_world(world)->empty(), "a save"); }); };
  return {median_of_three(round), pause_seconds};
}

/// To the tick before the last keyframe of five seconds of play, with the opening of the replay.
Timing seek(const MadeProject& project) {
  Played played{project};
  Timeline timeline{played.game.start({})};
  Recorder recorder = *Recorder::start(timeline.world());
  timeline.record_to(&recorder);
  for (std::uint64_t tick = 0; tick < 300; ++tick) timeline.advance(bots_input(played.game, 0, 1, tick));
  const Bytes bytes = *recorder.bytes(timeline.world());
  const std::vector<std::uint64_t> keyframes = Replay::read(bytes)->keyframe_ticks();
  const std::uint64_t goal = (keyframes.size() > 1 ? keyframes.back() : 300) - 1;
  const auto round = [&](Stopwatch& watch) {
    watch.time([&] { expect_same(Playback::open(*Replay::read(bytes), played.game)->seek(goal), "a replay"); });
  };
  return {median_of_three(round), pause_seconds};
}

template <Timing (*story)(const MadeProject&)>
void add_both(const char* name) {
  add({concat("project.maps.", name), 1, "ms", {100}, [](std::size_t maps) { return story(MadeProject{maps, 100}); }});
  add({concat("project.objects.", name), 1, "ms", {10'000}, [](std::size_t objects) {
         return story(MadeProject{2, objects});
       }});
}

const bool added = [] {
  add_both<start>("start");
  add_both<check>("check");
  add_both<pack>("pack");
  add_both<edit>("edit");
  add_both<start_packed>("play");
  add_both<resume>("resume");
  add_both<join>("join");
  add_both<level>("level");
  add_both<reload>("reload");
  add_both<save>("save");
  add_both<seek>("seek");
  return true;
}();

}  // namespace
}  // namespace orrery::bench
