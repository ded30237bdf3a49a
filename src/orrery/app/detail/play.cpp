#include "orrery/app/detail/play.hpp"

#include "orrery/app/detail/keeper.hpp"
#include "orrery/app/detail/outputs.hpp"
#include "orrery/app/detail/recording.hpp"
#include "orrery/app/detail/rewinder.hpp"
#include "orrery/app/detail/slot_menu.hpp"
#include "orrery/app/detail/start.hpp"

namespace orrery::app {
namespace {

/// Play from one start or load to the next.
struct Stretch {
  Stretch(const Launch& launch, const DataFolder& folder, Notices& notices, World start, std::uint32_t rewind_ticks,
          const Replay* earlier, bool follows_a_load)
      : timeline(std::move(start), {.rewind_ticks = rewind_ticks}),
        players(timeline.world(), launch.request),
        recording(launch, folder, notices, timeline, earlier, follows_a_load) {}

  Timeline timeline;
  LocalPlayers players;
  Recording recording;
  Rewinder rewinder;
  float ticks_due = 1;
  bool is_new = true;  ///< Until it has been drawn.
};

class WindowedPlay {
 public:
  WindowedPlay(const Launch& launch, Screen& screen)
      : launch_(launch),
        request_(launch.request),
        screen_(screen),
        devices_(screen.devices),
        folder_(launch),
        keeper_(launch, folder_, notices_),
        ticks_left_(request_.ticks.value_or(UINT64_MAX)) {
    warn_of(folder_.make());
  }

  void start() {
    if (const std::unique_ptr<World> loaded = keeper_.load_at_start()) {
      require_fit(request_, *loaded);
      return begin(std::move(*loaded));
    }
    begin(starting_world(launch_, true));
    const bool has_saves = launch_.data.engine_keys && launch_.data.notices && !launch_.data.slots().empty();
    if (has_saves && request_.load.empty()) notices_.show("You have saved games", "F8 lists them", Tone::hint);
  }

  void take_over(const Playback& playback) {
    keeper_.forget_requests();
    begin(playback.take_over(), &playback.replay());
    notices_.show("You have taken over", {}, Tone::hint);
  }

  void run() try {
    while (ticks_left_ > 0) {
      const float seconds = screen_.begin_frame();
      if (!obey_keys()) break;
      if (!menu_) pass_time(seconds);
      draw_and_keep(seconds);
      stretch_->recording.show_failures();
      screen_.end_frame();
    }
    end();
  } catch (const std::exception& error) {
    fail(error.what() + (stretch_ ? stretch_->recording.whereabouts() : ""));
  }

 private:
  const World& world() const { return stretch_->timeline.world(); }

  void await_last_recording() {
    if (last_recording_) warn_of(last_recording_->wait());
    last_recording_.reset();
  }

  void begin(World start, const Replay* earlier = nullptr) {
    const std::uint32_t seats_before = stretch_ ? devices_.seats_taken() : 0;
    const bool follows_a_load = stretch_ != nullptr;
    await_last_recording();
    if (stretch_) last_recording_ = stretch_->recording.finish_in_background();
    const GameSettings& settings = launch_.game.settings;
    const std::uint32_t rewind_ticks = start.ticks(settings.rewind_seconds);
    stretch_.reset();
    stretch_ =
        std::make_unique<Stretch>(launch_, folder_, notices_, std::move(start), rewind_ticks, earlier, follows_a_load);
    const std::uint32_t seats = stretch_->players.seats();
    if (seats != seats_before) devices_.reseat({.taken = seats, .most = settings.max_players});
    devices_.forget_presses();
  }

  /// Returns whether to play on.
  bool obey_keys() {
    if (devices_.pressed(menu_ ? EngineKey::close : EngineKey::quit)) return false;
    UserData& data = launch_.data;
    if (menu_) {
      if (!menu_->update(screen_)) menu_.reset();
      devices_.forget_presses();
    } else if (data.engine_keys) {
      if (devices_.pressed(EngineKey::quick_save)) data.quick_save();
      if (devices_.pressed(EngineKey::quick_load)) data.quick_load();
      if (devices_.pressed(EngineKey::slots)) menu_.emplace(data);
    }
    return true;
  }

  void pass_time(float seconds) {
    auto& [timeline, players, recording, rewinder, ticks_due, is_new] = *stretch_;
    rewinder.update(timeline, devices_.held(EngineKey::rewind));
    if (rewinder.is_on()) devices_.forget_presses();
    ticks_due += seconds * rewinder.speed(timeline) / world().dt();
    for (; ticks_due >= 1 && ticks_left_ > 0; ticks_due -= 1) {
      if (rewinder.is_on()) {
        timeline.rewind();
      } else {
        timeline.advance(next_input());
        keeper_.after_tick(world());
        --ticks_left_;
      }
    }
    ticks_due = math::min(ticks_due, 1.0F);
  }

  TickInput next_input() {
    TickInput input = stretch_->players.input(world(), devices_.seats_taken());
    for (std::uint32_t seat = request_.bot ? stretch_->players.seats() : 0; seat < input.players.size(); ++seat) {
      PlayerInput& own = input.players[seat];
      own.frame = devices_.take(seat, [this](Vec2 pixel) { return screen_.renderer.to_world(pixel); });
      if (own.join && !Inputs{world()}.of({seat}).present()) own.brings = keeper_.brought();
      for (const View::InputHook& hook : launch_.view.input_hooks()) hook(world(), {seat}, own);
    }
    return input;
  }

  void draw(float seconds, Image* thumbnail, bool is_last = false) {
    Timeline& timeline = stretch_->timeline;
    const auto overlay = [this, is_last](Canvas& canvas) {
      if (is_last) return;
      stretch_->rewinder.draw(canvas, stretch_->timeline);
      if (menu_) menu_->draw(canvas);
      notices_.draw(canvas, 1.5F);
    };
    screen_.renderer.draw({.world = world(),
                           .previous = &timeline.previous(),
                           .blend = is_last || stretch_->rewinder.is_on() ? 1 : stretch_->ticks_due,
                           .seconds = seconds,
                           .cues = timeline.cues(),
                           .overlay = overlay,
                           .jumps = std::exchange(stretch_->is_new, false),
                           .thumbnail = thumbnail});
    timeline.clear_cues();
    for (const Rumble& rumble : screen_.renderer.rumbles())
      devices_.rumble(rumble.player.index, rumble.strength, rumble.seconds);
  }

  void draw_and_keep(float seconds) {
    Image thumbnail;
    // A driver may compile shaders for its first thumbnail, and that pause is better spent before play than in it.
    const bool warms_up = !std::exchange(has_drawn_, true);
    draw(seconds, warms_up || keeper_.wants_thumbnail() ? &thumbnail : nullptr);
    if (const std::unique_ptr<World> loaded = keeper_.update(world(), thumbnail, seconds)) begin(std::move(*loaded));
  }

  void end() {
    keeper_.begin_closing();
    while (launch_.data.busy()) draw_and_keep(0);
    await_last_recording();
    Errors errors = stretch_->recording.finish();
    append(errors, keeper_.finish());
    end_in_window(launch_, screen_, world(), std::move(errors), [this](Image* thumbnail) { draw(0, thumbnail, true); });
  }

  const Launch& launch_;
  const Request& request_;
  Screen& screen_;
  Devices& devices_;
  DataFolder folder_;
  Notices notices_;
  Keeper keeper_;
  std::unique_ptr<Stretch> stretch_;
  std::optional<Recorder> last_recording_;  ///< That of before the latest load, while it is written.
  std::optional<SlotMenu> menu_;
  std::uint64_t ticks_left_;
  bool has_drawn_ = false;
};

}  // namespace

void play_in_window(const Launch& launch) {
  Screen screen{launch, *Screen::open_window(launch)};
  require(screen.is_attended() || launch.request.ticks,
          "there is no display; add --headless, and --screenshot PNG to see the last tick");
  WindowedPlay play{launch, screen};
  play.start();
  play.run();
}

void take_over(const Launch& launch, Screen& screen, const Playback& playback) {
  WindowedPlay play{launch, screen};
  play.take_over(playback);
  play.run();
}

}  // namespace orrery::app
