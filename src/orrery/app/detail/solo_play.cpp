#include "orrery/app/detail/solo_play.hpp"

#include "orrery/app/detail/outputs.hpp"
#include "orrery/app/detail/rewinder.hpp"
#include "orrery/app/detail/start.hpp"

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
  bool is_new = true;  ///< Until it has been drawn.
};

SoloPlay::SoloPlay(Station& station) : station_(station) {
  if (const std::unique_ptr<World> loaded = keeper_.load_at_start()) {
    require_fit(launch_.request, *loaded);
    begin(std::move(*loaded));
    return;
  }
  begin(starting_world(launch_, true));
  const bool has_saves = launch_.data.engine_keys && launch_.data.notices && !launch_.data.slots().empty();
  if (has_saves && launch_.request.load.empty())
    station_.notices.show("You have saved games", "F8 lists them", Tone::hint);
}

SoloPlay::SoloPlay(Station& station, const Playback& playback) : station_(station) {
  keeper_.forget_requests();
  begin(playback.take_over(), &playback.replay());
  station_.notices.show("You have taken over", {}, Tone::hint);
}

SoloPlay::~SoloPlay() = default;

const World& SoloPlay::world() const { return stretch_->timeline.world(); }
std::string SoloPlay::whereabouts() const { return stretch_ ? stretch_->recording.whereabouts() : ""; }

bool SoloPlay::play_frame(float seconds) {
  if (!obey_keys()) return false;
  LiveContent& content = station_.screen.content;
  if (std::optional<World> edited = content.update(world(), seconds, true, station_.notices)) {
    begin(*std::move(edited));
    stretch_->is_new = false;
  }
  if (!menu_ && !content.is_loading_level()) pass_time(seconds);
  draw_and_keep(seconds);
  stretch_->recording.show_failures();
  return true;
}

void SoloPlay::resume(std::optional<World> from) {
  station_.screen.content.loader.forget_entities();
  if (from) begin(std::move(*from));
  stretch_->players = {world(), launch_.request};
  stretch_->is_new = true;
  stretch_->recording.mention_on_crash();
  seat_players();
}

void SoloPlay::await_last_recording() {
  if (last_recording_) warn_of(last_recording_->wait());
  last_recording_.reset();
}

void SoloPlay::begin(World start, const Replay* earlier) {
  const std::uint32_t seats_before = stretch_ ? devices_.seats_taken() : 0;
  const bool follows_a_load = stretch_ != nullptr;
  await_last_recording();
  if (stretch_) last_recording_ = stretch_->recording.finish_in_background();
  const std::uint32_t rewind_ticks = start.ticks(launch_.game.settings.rewind_seconds);
  stretch_.reset();
  stretch_ = std::make_unique<Stretch>(station_, std::move(start), rewind_ticks, earlier, follows_a_load);
  if (stretch_->players.seats() != seats_before) seat_players();
  devices_.forget_presses();
}

void SoloPlay::seat_players() {
  devices_.reseat({.taken = stretch_->players.seats(), .most = launch_.game.settings.max_players});
  devices_.forget_presses();
}

/// Returns whether to play on.
bool SoloPlay::obey_keys() {
  if (devices_.pressed(menu_ ? EngineKey::close : EngineKey::quit)) return false;
  UserData& data = launch_.data;
  if (menu_) {
    if (!menu_->update(station_.screen)) menu_.reset();
    devices_.forget_presses();
  } else if (data.engine_keys) {
    if (devices_.pressed(EngineKey::quick_save)) data.quick_save();
    if (devices_.pressed(EngineKey::quick_load)) data.quick_load();
    if (devices_.pressed(EngineKey::slots)) menu_.emplace(data);
  }
  return true;
}

void SoloPlay::pass_time(float seconds) {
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

TickInput SoloPlay::next_input() {
  TickInput input = stretch_->players.input(world(), devices_.seats_taken());
  for (std::uint32_t seat = launch_.request.bot ? stretch_->players.seats() : 0; seat < input.players.size(); ++seat) {
    PlayerInput& own = input.players[seat];
    if (own.join && !Inputs{world()}.of({seat}).present()) own.brings = keeper_.brought();
    station_.read_input(seat, {seat}, world(), own);
  }
  return input;
}

void SoloPlay::draw(float seconds, Image* thumbnail, bool is_last) {
  Timeline& timeline = stretch_->timeline;
  const auto overlay = [this, is_last](Canvas& canvas) {
    if (is_last) return;
    stretch_->rewinder.draw(canvas, stretch_->timeline);
    if (menu_) menu_->draw(canvas);
    station_.notices.draw(canvas, 1.5F);
  };
  const List<Player> players = Inputs{world()}.players();
  station_.draw({.world = world(),
                 .previous = &timeline.previous(),
                 .blend = is_last || stretch_->rewinder.is_on() ? 1 : stretch_->ticks_due,
                 .seconds = seconds,
                 .players = players,
                 .cues = timeline.cues(),
                 .overlay = overlay,
                 .jumps = std::exchange(stretch_->is_new, false),
                 .thumbnail = thumbnail});
  timeline.clear_cues();
}

void SoloPlay::draw_and_keep(float seconds) {
  const auto draw_frame = [this, seconds](Image* thumbnail) { draw(seconds, thumbnail); };
  if (const std::unique_ptr<World> loaded = station_.draw_and_keep(world(), seconds, draw_frame)) {
    station_.screen.content.loader.forget_entities();
    begin(std::move(*loaded));
  }
}

void SoloPlay::end() {
  keeper_.begin_closing();
  while (launch_.data.busy()) draw_and_keep(0);
  await_last_recording();
  Errors errors = stretch_->recording.finish();
  append(errors, keeper_.finish());
  end_in_window(launch_, station_.screen, world(), std::move(errors),
                [this](Image* thumbnail) { draw(0, thumbnail, true); });
}

}  // namespace orrery::app
