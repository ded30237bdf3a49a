#include "harness.hpp"

#include <SDL.h>

#include "orrery/scene/motion.hpp"

namespace orrery::test {

Game skaters() {
  Game game{"skaters"};
  game.on_join([](World& world, Player player) { world.spawn(player, Velocity{}); });
  game.system(Phase::control,
              [](World& world, Query<const Player, const Transform, Velocity> all, const Inputs& inputs) {
                for (auto [player, transform, velocity] : all) {
                  velocity.linear = inputs.of(player).axis("move") * world.random().range(50, 70);
                  if (inputs.of(player).pressed("action")) world.cue(Puff{transform.position});
                }
              });
  return game;
}

float skater_x(const World& world) { return world.get<Transform>(Entity{0, 1}).position.x; }

void set_key(SDL_Scancode key, bool down) {
  SDL_Event event{
      .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = static_cast<Uint8>(down), .keysym = {.scancode = key}}};
  SDL_PushEvent(&event);
}

void tap(SDL_Scancode key) {
  set_key(key, true);
  set_key(key, false);
}

Harness::Harness() {
  SDL_setenv("ORRERY_DATA", folder.path().c_str(), 1);
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
  menus.shows_title = false;
  data.on_done([this](const SlotReport& report) { reports.push_back(report); });
}

Harness::Outcome Harness::run_with(Game game, const View& view, const Arguments& arguments) {
  std::vector<const char*> words{"skaters"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  reports.clear();
  reports_seen_ = 0;
  data.profile = {};
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const auto count = static_cast<int>(words.size());
  const int status = project ? run(game, view, data, online, menus, *project, count, words.data())
                             : run(game, view, data, online, menus, count, words.data());
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

Harness::Outcome Harness::run_in_window(Game game, const std::function<bool(const World&)>& on_frame, View view,
                                        const Arguments& arguments) {
  if (view.camera.size == Camera{}.size) view.camera.size = {1280, 40};  // Few pixels are quick to draw.
  const auto each_frame = [&](Canvas& /*canvas*/, const World& world) {
    SDL_Event quit{.type = SDL_QUIT};
    if (!on_frame(world)) SDL_PushEvent(&quit);
  };
  // Overlays are left out behind a title.
  menus.shows_title ? view.draw(0, each_frame) : view.overlay(each_frame);
  return run_with(std::move(game), view, arguments);
}

Harness::Outcome Harness::act(Game game, const std::vector<Step>& steps, const Arguments& arguments, const View& view) {
  std::size_t done = 0;
  int frames_left = 5000;  // A paused game runs out of no ticks.
  const auto on_frame = [&](const World& world) {
    if (done < steps.size() && steps[done](world)) ++done;
    return done < steps.size() && --frames_left > 0;
  };
  Outcome outcome = run_in_window(std::move(game), on_frame, view, arguments);
  EXPECT_EQ(done, steps.size()) << outcome.err;
  return outcome;
}

Harness::Step Harness::once(const std::function<void()>& action) {
  return [action](const World& /*world*/) {
    action();
    return true;
  };
}

Harness::Step Harness::press(SDL_Scancode key) {
  return once([key] { tap(key); });
}

Harness::Step Harness::until_tick(std::uint64_t tick) {
  return [tick](const World& world) { return world.tick() >= tick; };
}

Harness::Step Harness::until(const std::function<bool()>& condition) {
  return [condition](const World& /*world*/) { return condition(); };
}

Harness::Step Harness::frames(int count) {
  return [count](const World& /*world*/) mutable { return --count < 0; };
}

Harness::Step Harness::until_screen(const std::string& name) {
  return [this, name, settled = frames(3)](const World& world) { return menus.current() == name && settled(world); };
}

Harness::Step Harness::steer_to(const std::string& control, const std::function<void()>& move,
                                const std::function<void()>& accept) {
  // A move takes a few frames to show in `focused`.
  return [this, control, move, accept, frame = 0](const World& /*world*/) mutable {
    if (++frame % 5 != 0) return false;
    const bool is_there = menus.focused() == control;
    is_there ? accept() : move();
    return is_there;
  };
}

Harness::Step Harness::choose(const std::string& control, SDL_Scancode arrow) {
  return steer_to(control, [arrow] { tap(arrow); }, [] { tap(SDL_SCANCODE_RETURN); });
}

Harness::Step Harness::until_done() {
  return [this](const World& /*world*/) {
    if (reports.size() == reports_seen_) return false;
    ++reports_seen_;
    return true;
  };
}

}  // namespace orrery::test
