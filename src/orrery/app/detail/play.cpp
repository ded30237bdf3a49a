#include "orrery/app/detail/play.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "orrery/app/detail/commands.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/platform/devices.hpp"
#include "orrery/render/renderer.hpp"
#include "orrery/timeline/bot.hpp"

namespace orrery::app {
namespace {

using Clock = std::chrono::steady_clock;

/// The camera's size times a whole number where possible, which suits pixel art, and no more than 1280 by 800.
Int2 window_size_for(const Camera& camera) {
  require(camera.size.x >= 1 && camera.size.y >= 1, "the camera's size must be at least 1 by 1");
  const float room = math::min(1280 / camera.size.x, 800 / camera.size.y);
  return floor_to_int2(upper_of(camera.size * (room >= 1 ? math::floor(room) : room), {1, 1}));
}

/// The first `players` join. They hold nothing, unless they are bots.
TickInput input_without_devices(const World& world, bool bots, std::uint32_t players) {
  if (bots) return bots_input(world.game(), world.seed(), players, world.tick());
  TickInput input;
  input.players.resize(players, {.join = true});
  return input;
}

void draw_rewind_sign(Canvas& canvas, float seconds_left, float fraction_left) {
  const Box screen = canvas.area();
  const float unit = screen.size().y / 45;
  const Color ink = Color::rgb(0xbfe3ff);
  canvas.fill_rect(screen, Color::rgb(0x3070c0).faded(0.16F));
  canvas.fill_rect(Box::at({screen.min.x, screen.max.y - unit / 2}, {screen.size().x * fraction_left, unit / 2}), ink);
  const Vec2 middle{screen.min.x + 5.4F * unit, screen.max.y - 3 * unit};
  canvas.fill_rect(Box::around(middle + Vec2{0.7F * unit, 0}, Vec2{5.1F, 1.5F} * unit),
                   Color::rgb(0x0c1830).faded(0.9F));
  for (const float tip : {-3.6F, -2.2F}) {
    const Vec2 point = middle + Vec2{tip * unit, 0};
    canvas.fill_polygon({point, point + Vec2{1.4F, -0.9F} * unit, point + Vec2{1.4F, 0.9F} * unit}, ink);
  }
  canvas.text(fmt::format("{:.1f} s", seconds_left), middle,
              {.size = 1.7F * unit, .color = ink, .vertical = Align::center});
}

class WindowedPlay {
 public:
  WindowedPlay(Timeline& timeline, const View& view, const Request& request)
      : timeline_(timeline),
        view_(view),
        request_(request),
        game_(timeline.world().game()),
        window_(*Window::open({.title = game_.name, .size = window_size_for(view.camera)})),
        devices_(
            *Devices::open(window_, game_.controls, {.taken = request.players, .most = game_.settings.max_players})),
        renderer_(window_, view),
        ticks_left_(request.ticks.value_or(UINT64_MAX)) {
    const bool could_end = window_.has_display() || request.ticks || std::getenv("SDL_VIDEODRIVER");
    require(could_end, "there is no display; add --headless, and --screenshot PNG to see the last tick");
  }

  void run() {
    for (Clock::time_point last = Clock::now(); ticks_left_ > 0;) {
      const Clock::time_point now = Clock::now();
      // After a stall the game goes on from where it was, rather than racing to catch up.
      const float seconds = math::min(std::chrono::duration<float>(now - std::exchange(last, now)).count(), 0.25F);
      devices_.poll();
      if (devices_.pressed(EngineKey::quit)) break;
      if (devices_.pressed(EngineKey::fullscreen)) window_.toggle_fullscreen();

      pass_time(seconds);
      draw(seconds, rewinding_ ? 1 : ticks_due_);
      if (devices_.pressed(EngineKey::screenshot)) save_screenshot();
      window_.present();
      // A hidden or minimised window does not wait for the display, even with vsync.
      std::this_thread::sleep_until(now + std::chrono::milliseconds{window_.has_vsync() ? 2 : 6});
    }
    if (request_.screenshot.empty()) return;
    draw(0, 1);
    fail_on(write_png(renderer_.screenshot(), request_.screenshot));
  }

 private:
  const World& world() const { return timeline_.world(); }

  void pass_time(float seconds) {
    const bool was_rewinding = rewinding_;
    rewinding_ = devices_.held(EngineKey::rewind) && game_.settings.rewind_seconds > 0 && world().tick() > 0;
    if (rewinding_ && !was_rewinding) rewind_start_ = timeline_.rewindable_ticks();
    if (rewinding_) devices_.forget_presses();
    // It starts at the speed of play, for small mistakes, and gathers pace for large ones.
    const float rewound_seconds =
        rewinding_ ? static_cast<float>(rewind_start_ - timeline_.rewindable_ticks()) * world().dt() : 0;
    const float speed = math::clamp(rewound_seconds, 1.0F, 4.0F);

    for (ticks_due_ += seconds * speed / world().dt(); ticks_due_ >= 1 && ticks_left_ > 0; ticks_due_ -= 1) {
      if (rewinding_) {
        timeline_.rewind();
      } else {
        timeline_.advance(next_input());
        --ticks_left_;
      }
    }
    ticks_due_ = math::min(ticks_due_, 1.0F);
  }

  TickInput next_input() {
    TickInput input = input_without_devices(world(), request_.bot, devices_.seats_taken());
    for (std::uint32_t seat = request_.bot ? request_.players : 0; seat < input.players.size(); ++seat) {
      input.players[seat].frame = devices_.take(seat, [this](Vec2 pixel) { return renderer_.to_world(pixel); });
      for (const View::InputHook& hook : view_.input_hooks()) hook(world(), {seat}, input.players[seat]);
    }
    return input;
  }

  void draw(float seconds, float blend) {
    const auto overlay = [this](Canvas& canvas) {
      if (!rewinding_) return;
      const auto left = static_cast<float>(timeline_.rewindable_ticks());
      draw_rewind_sign(canvas, left * world().dt(), left / static_cast<float>(math::max(rewind_start_, 1U)));
    };
    renderer_.draw({.world = world(),
                    .previous = &timeline_.previous(),
                    .blend = blend,
                    .seconds = seconds,
                    .cues = timeline_.cues(),
                    .overlay = overlay});
    timeline_.clear_cues();
    for (const Rumble& rumble : renderer_.rumbles())
      devices_.rumble(rumble.player.index, rumble.strength, rumble.seconds);
  }

  /// A failure is reported, and play goes on.
  void save_screenshot() const {
    std::string path;
    for (int number = 1; path.empty() || std::filesystem::exists(path); ++number)
      path = concat("screenshot-", number, ".png");
    const Errors errors = write_png(renderer_.screenshot(), path);
    fmt::print(stderr, "{}\n", errors.empty() ? "saved " + path : to_string(errors));
  }

  Timeline& timeline_;
  const View& view_;
  const Request& request_;
  const Game& game_;
  Window window_;
  Devices devices_;
  Renderer renderer_;
  std::uint64_t ticks_left_;
  float ticks_due_ = 1;
  bool rewinding_ = false;
  std::uint32_t rewind_start_ = 0;  ///< How far there was to go when this rewind began.
};

}  // namespace

void play_in_window(Timeline& timeline, const View& view, const Request& request) {
  WindowedPlay{timeline, view, request}.run();
}

void play_headless(Timeline& timeline, const View& view, const Request& request, std::uint64_t ticks) {
  const World& world = timeline.world();
  const auto advance = [&] {
    timeline.clear_cues();
    timeline.advance(input_without_devices(world, request.bot, request.players));
  };
  // The last half second is drawn too, so that a screenshot has the camera and particles that a player would see.
  const std::uint64_t drawn = request.screenshot.empty() ? 0 : math::min<std::uint64_t>(ticks, world.ticks(0.5F));
  for (std::uint64_t i = drawn; i < ticks; ++i) advance();
  if (request.screenshot.empty()) return;

  Window window = *Window::open({.size = window_size_for(view.camera), .hidden = true});
  Renderer renderer{window, view};
  if (drawn == 0) renderer.draw({.world = world});
  for (std::uint64_t i = 0; i < drawn; ++i) {
    advance();
    renderer.draw({.world = world, .seconds = world.dt(), .cues = timeline.cues()});
  }
  fail_on(write_png(renderer.screenshot(), request.screenshot));
}

}  // namespace orrery::app
