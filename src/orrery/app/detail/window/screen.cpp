#include "orrery/app/detail/window/screen.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/app/detail/window/name_tags.hpp"
#include "orrery/app/draw_paths.hpp"
#include "orrery/app/draw_physics.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/ui/markers.hpp"

namespace orrery::app {

Int2 window_size_for(const Camera& camera) {
  require(camera.size.x >= 1 && camera.size.y >= 1, "the camera's size must be at least 1 by 1");
  const float room = math::min(1280 / camera.size.x, 800 / camera.size.y);
  return floor_to_int2(upper_of(camera.size * (room >= 1 ? math::floor(room) : room), {1, 1}));
}

View view_of(const Launch& launch, StageView& stage, const bool& shows_physics) {
  View view = launch.view;
  add_name_tags(view, launch);
  add_markers(view);
  OptionalFile<Theme> file{launch, theme_file};
  const Theme* theme = file.get([] {});
  launch.menus.shown = {theme ? *theme : launch.menus.theme, launch.game.controls};
  stage.add_to(view);
  view.draw(INT16_MAX, [&shows_physics](Canvas& canvas, const World& world) {
    if (!shows_physics) return;
    draw_physics(canvas, world);
    draw_paths(canvas, world);
  });
  return view;
}

Screen::Screen(const Launch& launch, Window opened)
    : shows_physics(launch.request.shows_physics),
      stage(launch.game, launch.menus),
      content(launch.game),
      window(std::move(opened)),
      devices(*Devices::open(window, launch.game.controls)),
      renderer(window, view_of(launch, stage, shows_physics)),
      audio({.uses_device = !launch.request.headless}),
      stills(launch),
      profile_(launch.data.profile) {}

Result<Window> Screen::open_window(const Launch& launch) {
  const Request& request = launch.request;
  const bool is_guest =
      request.command == Command::join && !leads_to_server(request.online.address, request.online.key);
  const char* role = request.command == Command::host ? " (host)" : is_guest ? " (guest)" : "";
  return Window::open(
      {.title = launch.game.name + role, .size = window_size_for(launch.view.camera), .placement = request.placement});
}

bool Screen::is_attended() const { return window.has_display() || std::getenv("SDL_VIDEODRIVER"); }

float Screen::begin_frame() {
  const Clock::time_point now = Clock::now();
  // After a stall the game goes on from where it was, rather than racing to catch up.
  const float seconds = math::min(std::chrono::duration<float>(now - std::exchange(frame_start_, now)).count(), 0.25F);
  devices.poll();
  follow_repeats(seconds);
  if (devices.pressed(EngineKey::fullscreen)) window.toggle_fullscreen();
  if (devices.pressed(EngineKey::physics)) shows_physics = !shows_physics;
  return seconds;
}

void Screen::follow_repeats(float seconds) {
  using enum EngineKey;
  seconds_to_repeat_ -= seconds;
  for (const EngineKey key : {left, right, up, down, step_back, step_forward}) {
    if (!devices.pressed(key)) continue;
    repeated_ = key;
    seconds_to_repeat_ = 0.4F;
  }
  does_repeat_ = seconds_to_repeat_ <= 0 && devices.held(repeated_);
  if (seconds_to_repeat_ <= 0) seconds_to_repeat_ = 0.08F;
}

void Screen::draw(const Frame& frame) {
  content.draw(renderer, frame);
  menu_sounds.insert(menu_sounds.end(), renderer.sounds().begin(), renderer.sounds().end());
  seconds_still_ =
      std::exchange(tick_shown_, frame.world.tick()) == frame.world.tick() ? seconds_still_ + frame.seconds : 0;
  audio.update({frame.world, renderer.shown_area(), frame.players.empty() ? Player{} : frame.players[0], menu_sounds,
                &profile_.get<Volumes>(), seconds_still_ > 0.2F + frame.world.dt()});
  menu_sounds.clear();
}

void Screen::end_frame() {
  if (devices.pressed(EngineKey::screenshot)) save_screenshot();
  window.present();
  // A hidden or minimised window does not wait for the display, even with vsync.
  std::this_thread::sleep_until(frame_start_ + std::chrono::milliseconds{window.has_vsync() ? 2 : 6});
}

/// A failure is reported, and play goes on.
void Screen::save_screenshot() const {
  std::string path;
  for (int number = 1; path.empty() || std::filesystem::exists(path); ++number)
    path = concat("screenshot-", number, ".png");
  const Errors errors = write_png(renderer.screenshot(), path);
  std::fprintf(stderr, "%s\n", (errors.empty() ? "saved " + path : to_string(errors)).c_str());
}

}  // namespace orrery::app
