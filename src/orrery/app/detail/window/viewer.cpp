#include "orrery/app/detail/window/viewer.hpp"

#include <algorithm>
#include <array>

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/screens/notices.hpp"
#include "orrery/app/detail/window/play.hpp"
#include "orrery/app/detail/window/replay_bar.hpp"

namespace orrery::app {
namespace {

constexpr std::array speeds{-8.0F, -2.0F, -1.0F, 0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F, 16.0F, 32.0F};
constexpr float skip_seconds = 5;
/// How long the bar stays while the replay plays and the user does nothing.
constexpr float bar_seconds = 4;

class Viewer {
 public:
  Viewer(Screen& screen, Playback& playback, bool offers_take_over)
      : screen_(screen),
        devices_(screen.devices),
        playback_(playback),
        offers_take_over_(offers_take_over),
        bar_(offers_take_over) {
    if (!replay().closed()) notices_.show("This recording was never closed", replay().note(), Tone::warning);
  }

  enum class Wish : std::uint8_t { none, take_over, edit };

  Wish run(bool stays_at_end, bool offers_editor = false) {
    while (stays_at_end || playback_.paused || !(playback_.at_end() || has_failed())) {
      const float seconds = screen_.begin_frame();
      if (devices_.pressed(EngineKey::close) || devices_.pressed(EngineKey::cancel)) break;
      if (devices_.pressed(EngineKey::point) && bar_.is_close_under(screen_.pointer())) break;
      if (offers_take_over_ && devices_.pressed(EngineKey::accept)) return Wish::take_over;
      if (offers_editor && devices_.pressed(EngineKey::editor)) return Wish::edit;
      idle_seconds_ += seconds;
      obey_keys();
      obey_pointer();
      if (!is_dragging_) playback_.pass_time(seconds);
      if (has_failed() && playback_.errors() != errors_) {
        notices_.fail("The replay cannot go on from here", errors_ = playback_.errors());
      }
      screen_.content.update(playback_.world(), seconds, false, notices_);
      draw(seconds, nullptr, false);
      screen_.end_frame();
    }
    return Wish::none;
  }

  void draw(float seconds, Image* thumbnail, bool is_last) {
    const auto overlay = [this, is_last](Canvas& canvas) {
      screen_.stills.draw(canvas, playback_.world());
      if (is_last) return;
      if (playback_.paused || playback_.at_end() || has_failed()) idle_seconds_ = 0;
      bar_.draw(canvas, playback_, math::clamp((idle_seconds_ - bar_seconds) * 4, 0.0F, 1.0F));
      notices_.draw(canvas, ReplayBar::height_units);
    };
    screen_.draw({.world = playback_.world(),
                  .previous = &playback_.previous(),
                  .blend = is_last ? 1 : playback_.blend(),
                  .seconds = seconds,
                  .cues = playback_.cues(),
                  .overlay = overlay,
                  .jumps = std::exchange(has_jumped_, false),
                  .thumbnail = thumbnail});
    playback_.clear_cues();
  }

  /// The latest that stopped it, even if the user has gone elsewhere since.
  const Errors& errors() const { return errors_; }

 private:
  const Replay& replay() const { return playback_.replay(); }
  bool has_failed() const { return !playback_.errors().empty(); }

  void seek(std::uint64_t tick) {
    if (tick == playback_.tick()) return;
    playback_.seek(tick);
    has_jumped_ = true;
  }

  void change_speed(std::ptrdiff_t steps) {
    const std::ptrdiff_t now = std::ranges::lower_bound(speeds, playback_.speed) - speeds.begin();
    playback_.speed =
        speeds[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(now + steps, 0, std::ssize(speeds) - 1))];
    playback_.paused = false;
  }

  void pause_or_play() {
    const bool starts_again = playback_.at_end() && playback_.speed > 0;
    if (starts_again) seek(replay().first_tick());
    playback_.paused = !playback_.paused && !starts_again;
  }

  void obey_keys() {
    const auto is_asked = [this](EngineKey key) {
      if (screen_.repeats(key)) idle_seconds_ = 0;
      return screen_.repeats(key);
    };
    const std::uint64_t skip = playback_.world().ticks(skip_seconds);
    if (is_asked(EngineKey::pause)) pause_or_play();
    if (is_asked(EngineKey::left)) seek(playback_.tick() - math::min(playback_.tick(), skip));
    if (is_asked(EngineKey::right)) seek(playback_.tick() + skip);
    if (is_asked(EngineKey::first)) seek(replay().first_tick());
    if (is_asked(EngineKey::last)) seek(replay().last_tick());
    if (is_asked(EngineKey::up)) change_speed(1);
    if (is_asked(EngineKey::down)) change_speed(-1);
    for (const EngineKey key : {EngineKey::step_back, EngineKey::step_forward}) {
      if (!is_asked(key)) continue;
      playback_.paused = true;
      key == EngineKey::step_back ? playback_.step_back() : playback_.step();
    }
  }

  void obey_pointer() {
    if (devices_.pointer() != std::exchange(last_pointer_, devices_.pointer())) idle_seconds_ = 0;
    if (devices_.pressed(EngineKey::point)) {
      idle_seconds_ = 0;
      if (bar_.is_pause_under(screen_.pointer())) pause_or_play();
      is_dragging_ = bar_.is_under(screen_.pointer());
      // A tap may be over within the frame.
      if (is_dragging_) seek(bar_.tick_at(screen_.pointer(), replay()));
    }
    if (!devices_.held(EngineKey::point)) is_dragging_ = false;
    if (!is_dragging_) return;
    idle_seconds_ = 0;
    seek(bar_.tick_at(screen_.pointer(), replay()));
  }

  Screen& screen_;
  Devices& devices_;
  Playback& playback_;
  bool offers_take_over_;
  ReplayBar bar_;
  Notices notices_;
  Errors errors_;
  Vec2 last_pointer_;
  float idle_seconds_ = 0;
  bool is_dragging_ = false, has_jumped_ = true;
};

}  // namespace

Errors show_replay(const Launch& launch, Screen& screen, const std::string& path) {
  const Result<Replay> replay = Replay::open(path);
  Result<Playback> playback = replay ? Playback::open(*replay, launch.game) : replay.errors();
  if (!playback) return playback.errors();
  screen.content.loader.forget_entities();
  playback->step();  // The players join.
  Viewer viewer{screen, *playback, false};
  viewer.run(false);
  return viewer.errors();
}

void watch(const Launch& launch, Screen& screen, Playback& playback) {
  if (launch.request.to) {
    playback.seek(*launch.request.to);
    playback.paused = true;
  }
  Viewer viewer{screen, playback, true};
  // Off screen there may be no one to quit it.
  const Viewer::Wish wish = viewer.run(screen.window.has_display(), launch.open_tools != nullptr);
  if (wish == Viewer::Wish::take_over) return take_over(launch, screen, playback);
  if (wish == Viewer::Wish::edit) return edit_replay(launch, screen, playback);
  fail_on(viewer.errors());
  end_in_window(launch, screen, playback.world(), record_start_of(launch, playback),
                [&viewer](Image* thumbnail) { viewer.draw(0, thumbnail, true); });
}

}  // namespace orrery::app
