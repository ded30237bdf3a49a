#include "orrery/app/detail/window/solo_play.hpp"

#include <random>

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/app/detail/window/rewinder.hpp"

namespace orrery::app {

/// Play from one start or load to the next.
struct SoloPlay::Stretch {
  Stretch(Station& station, World start, std::uint32_t rewind_ticks, const Replay* earlier, bool follows_a_load)
      : timeline(std::move(start), {.rewind_ticks = rewind_ticks}),
        players(timeline.world(), station.launch.request),
        recording(station.launch, station.folder, station.notices, timeline, earlier, follows_a_load) {}

  Timeline timeline;
  LocalPlayers players;
  Recording recording;
  Rewinder rewinder;
  float ticks_due = 1;
};

SoloPlay::SoloPlay(Station& station) : station_(station) {
  if (const std::unique_ptr<World> loaded = keeper_.load_at_start()) {
    require_fit(launch_.request, *loaded);
    begin(std::move(*loaded));
    return;
  }
  const Request& request = launch_.request;
  const bool is_plain = !request.ticks && !request.bot && !request.continues && request.load.empty() &&
                        request.save.empty() && request.record.empty();
  if (is_plain && launch_.menus.shows_title) {
    show_title();
    return;
  }
  begin(starting_world(launch_, true));
  const bool has_saves = launch_.data.engine_keys && launch_.data.notices && !launch_.data.slots().empty();
  if (has_saves && request.load.empty()) station_.notices.show("You have saved games", "F8 lists them", Tone::hint);
}

SoloPlay::SoloPlay(Station& station, const Playback& playback) : station_(station) {
  keeper_.forget_requests();
  begin(playback.take_over(), &playback.replay());
  station_.notices.show("You have taken over", {}, Tone::hint);
}

SoloPlay::~SoloPlay() = default;

const World& SoloPlay::world() const { return stretch_ ? stretch_->timeline.world() : *backdrop_; }
std::string SoloPlay::whereabouts() const { return stretch_ ? stretch_->recording.whereabouts() : ""; }

bool SoloPlay::play_frame(float seconds) {
  shell_.begin_frame(seconds);
  if (shell_.wants_to_quit()) return false;
  if (station_.wants_tools() && !launch_.data.busy() && !visit_editor()) return false;
  obey_menus();
  if (!shell_.has_input()) obey_keys();
  LiveContent& content = station_.screen.content;
  if (std::optional<World> edited = content.update(world(), seconds, true, station_.notices)) {
    if (stretch_) {
      begin(*std::move(edited));
      jumps_ = false;
    } else {
      backdrop_.emplace(*std::move(edited));
    }
  }
  if (stretch_ && !content.is_loading_level() && leaving_for_ == Shell::Wish::none) pass_time(seconds);
  draw_and_keep(seconds);
  if (stretch_) stretch_->recording.show_failures();
  return true;
}

void SoloPlay::resume(std::optional<World> from) {
  station_.screen.content.loader.forget_entities();
  jumps_ = true;
  if (from) begin(std::move(*from));
  if (!stretch_) return;
  stretch_->players = {world(), launch_.request};
  stretch_->recording.mention_on_crash();
  station_.seat(stretch_->players);
}

void SoloPlay::await_last_recording() {
  if (last_recording_) warn_of(last_recording_->wait());
  last_recording_.reset();
}

void SoloPlay::end_stretch() {
  await_last_recording();
  if (stretch_) last_recording_ = stretch_->recording.finish_in_background();
  stretch_.reset();
  jumps_ = true;
}

void SoloPlay::show_title() {
  station_.screen.content.loader.forget_entities();
  World backdrop = backdrop_of(launch_.game);
  end_stretch();
  backdrop_.emplace(std::move(backdrop));
  shell_.is_at_title = true;
}

void SoloPlay::begin(World start, const Replay* earlier) {
  const std::uint32_t seats_before = stretch_ ? devices_.seats_taken() : 0;
  const bool follows_a_load = stretch_ != nullptr;
  end_stretch();
  backdrop_.reset();
  shell_.leave_title();
  station_.scores.begin_game(start);
  const std::uint32_t rewind_ticks = start.ticks(launch_.game.settings.rewind_seconds);
  stretch_ = std::make_unique<Stretch>(station_, std::move(start), rewind_ticks, earlier, follows_a_load);
  if (stretch_->players.seats() != seats_before) station_.seat(stretch_->players);
  devices_.forget_presses();
}

bool SoloPlay::visit_editor() {
  const Result<Bytes> bytes = stretch_ ? stretch_->recording.so_far() : Errors{};
  const Result<Replay> so_far = bytes ? Replay::read(*bytes) : Errors{};
  Tools::Visit visit = station_.tools().visit(stretch_ ? &world() : nullptr, so_far ? &*so_far : nullptr);
  if (visit.restarts) keeper_.begin_another_game();
  !stretch_ ? show_title() : visit.restarts ? begin_new_game() : resume(std::move(visit.world));
  return !visit.quits;
}

void SoloPlay::obey_keys() {
  UserData& data = launch_.data;
  if (!data.engine_keys) return;
  if (devices_.pressed(EngineKey::quick_save)) data.quick_save();
  if (devices_.pressed(EngineKey::quick_load)) data.quick_load();
  if (devices_.pressed(EngineKey::slots)) shell_.open("load");
}

void SoloPlay::obey_menus() {
  if (const Shell::Wish wish = shell_.take_wish(); wish != Shell::Wish::none) {
    if (std::exchange(leaving_for_, wish) == Shell::Wish::none) keeper_.leave_game();
  }
  if (leaving_for_ == Shell::Wish::none || launch_.data.busy()) return;
  keeper_.begin_another_game();
  if (std::exchange(leaving_for_, Shell::Wish::none) == Shell::Wish::title) return show_title();
  begin_new_game();
}

void SoloPlay::begin_new_game() {
  station_.screen.content.loader.forget_entities();
  // A game that `--load` began is followed by a new one too.
  begin(launch_.game.start({.seed = launch_.request.seed.value_or(std::random_device{}())}));
}

void SoloPlay::pass_time(float seconds) {
  auto& [timeline, players, recording, rewinder, ticks_due] = *stretch_;
  rewinder.update(timeline, devices_.held(EngineKey::rewind) && !shell_.has_input());
  if (rewinder.is_on()) devices_.forget_presses();
  // The view may count on there being a player, so the tick in which they join always runs.
  if (shell_.holds_play() && (shell_.has_commands() || world().tick() == 0) && ticks_left_ > 0) run_tick();
  if (shell_.holds_play()) return;
  ticks_due += seconds * rewinder.speed(timeline) / world().dt();
  for (; ticks_due >= 1 && ticks_left_ > 0 && !shell_.holds_play(); ticks_due -= 1) {
    if (rewinder.is_on()) {
      timeline.rewind();
      station_.scores.rewound_to(world().tick());
    } else {
      run_tick();
    }
  }
  ticks_due = math::min(ticks_due, 1.0F);
}

void SoloPlay::run_tick() {
  stretch_->timeline.advance(station_.next_input(stretch_->players, world()));
  keeper_.after_tick(world());
  station_.scores.earn(world().seed(), world().cues(), {}, [this] { return stretch_->recording.so_far(); });
  --ticks_left_;
}

void SoloPlay::draw(float seconds, Image* thumbnail, bool is_last) {
  const auto overlay = [this, is_last](Canvas& canvas) {
    if (is_last) return station_.screen.stills.draw(canvas, world());
    if (stretch_) stretch_->rewinder.draw(canvas, stretch_->timeline);
    shell_.draw(canvas, world(), stretch_ != nullptr);
    station_.notices.draw(canvas, 1.5F);
  };
  const List<Player> players = Inputs{world()}.players();
  const bool jumps = std::exchange(jumps_, false);
  if (!stretch_) {
    return station_.draw({.world = world(),
                          .seconds = seconds,
                          .players = players,
                          .overlay = overlay,
                          .jumps = jumps,
                          .thumbnail = thumbnail,
                          .is_backdrop = true});
  }
  Timeline& timeline = stretch_->timeline;
  station_.draw({.world = world(),
                 .previous = &timeline.previous(),
                 .blend = is_last || stretch_->rewinder.is_on() ? 1 : stretch_->ticks_due,
                 .seconds = seconds,
                 .players = players,
                 .cues = timeline.cues(),
                 .overlay = overlay,
                 .jumps = jumps,
                 .thumbnail = thumbnail});
  timeline.clear_cues();
}

void SoloPlay::draw_and_keep(float seconds) {
  const auto draw_frame = [this, seconds](Image* thumbnail) { draw(seconds, thumbnail); };
  if (const std::unique_ptr<World> loaded = station_.draw_and_keep(world(), seconds, draw_frame)) {
    station_.screen.content.loader.forget_entities();
    begin(std::move(*loaded));
    launch_.menus.close_all();
  }
}

void SoloPlay::end() {
  station_.scores.finish_replays(true);
  keeper_.begin_closing();
  while (launch_.data.busy()) draw_and_keep(0);
  await_last_recording();
  Errors errors = stretch_ ? stretch_->recording.finish() : Errors{};
  append(errors, keeper_.finish());
  end_in_window(launch_, station_.screen, world(), std::move(errors),
                [this](Image* thumbnail) { draw(0, thumbnail, true); });
}

}  // namespace orrery::app
