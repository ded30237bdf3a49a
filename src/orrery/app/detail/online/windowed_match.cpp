#include "orrery/app/detail/online/windowed_match.hpp"

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/player/recording.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {
namespace {

/// Not the quick save, which is the solo game's.
constexpr const char* match_slot = "online match";

void complete(MatchOptions& options, const Station& station) {
  if (!options.brings.type() && !station.launch.request.bot) options.brings = station.keeper.brought();
  if (options.record.empty()) options.record = station.folder.new_recording();
  if (options.folder == MatchOptions{}.folder) options.folder = station.folder.saves();
}

}  // namespace

Result<std::unique_ptr<WindowedMatch>> WindowedMatch::host(Station& station, World start, HostRequest request,
                                                           const World* solo) {
  complete(request.match, station);
  Result<std::unique_ptr<MatchRun>> run = MatchRun::host(station.launch, std::move(start), request);
  if (!run) return run.errors();
  return std::make_unique<WindowedMatch>(station, std::move(*run), request.match, solo);
}

Result<std::unique_ptr<WindowedMatch>> WindowedMatch::join(Station& station, JoinRequest request, const World* solo) {
  complete(request.match, station);
  Result<std::unique_ptr<MatchRun>> run = MatchRun::join(station.launch, request);
  if (!run) return run.errors();
  return std::make_unique<WindowedMatch>(station, std::move(*run), request.match, solo);
}

WindowedMatch::WindowedMatch(Station& station, std::unique_ptr<MatchRun> run, const MatchOptions& options,
                             const World* solo)
    : station_(station),
      run_(std::move(run)),
      before_scene_(solo ? *solo : backdrop_.emplace(backdrop_of(launch_.game))),
      recording_(options.record),
      was_recording_asked_for_(!station.folder.holds_recording(recording_)) {
  Renderer& renderer = station.screen.renderer;
  match_.on_correction([&renderer](const World& world) { renderer.before_correction(world); },
                       [&renderer](const World& world) { renderer.after_correction(world); });
  // A match's seats are settled when it is joined, so no one drops in. A spectator has one for menus.
  const std::uint32_t seats = math::max(options.local_players, 1U);
  devices_.reseat({.taken = seats, .most = seats});
  station.keeper.set_online(true);
  station.shell.begin_match(*run_);
}

WindowedMatch::~WindowedMatch() {
  if (shows_tools_) station_.tools().watch(nullptr);
  station_.shell.end_match();
  station_.keeper.set_online(false);
  say_on_crash({});
}

bool WindowedMatch::is_over() const {
  if (!run_->has_ended() || launch_.data.busy()) return false;
  // A window that vanished in the middle of play would leave the player guessing.
  const bool explains = backdrop_ && showed_scene_ && station_.screen.window.has_display() && !launch_.request.ticks;
  return !explains || run_->is_leaving();
}

void WindowedMatch::play_frame(float seconds) {
  station_.shell.begin_frame(seconds);
  obey_keys();
  run_->update([this](std::uint32_t seat, Player player, PlayerInput& input) {
    if (!launch_.request.bot) station_.read_input(seat, player, match_.world(), input);
  });
  offer_idle_input();
  for (const MatchEvent& event : run_->events()) show(event);
  if (!match_.local_players().empty()) {
    station_.keeper.earn(match_.cues());
    if (match_.has_world()) {
      station_.scores.earn(match_.confirmed().seed(), match_.cues(), match_.local_players(),
                           [this] { return replay_so_far(); });
    }
  }
  if (run_->has_scene() && whereabouts_.empty()) whereabouts_ = announce_recording(recording_);
  station_.screen.content.update(before_scene_, seconds, false, station_.notices);
  draw_and_keep(seconds);
}

/// The match's own file has every confirmed tick, but is not closed while the match goes on.
Result<Bytes> WindowedMatch::replay_so_far() const {
  const Result<Replay> replay = Replay::open(recording_);
  if (!replay) return replay.errors();
  if (replay->closed()) return read_file(recording_);
  const std::uint64_t tick = match_.has_world() ? match_.confirmed().tick() : 0;
  if (tick <= replay->first_tick() || tick > replay->last_tick())
    return Error{.file = recording_, .message = "the recording does not reach this tick"};
  Result<Recorder> copy = Recorder::carry_on(*replay, match_.confirmed());
  return copy ? copy->bytes(match_.confirmed()) : copy.errors();
}

void WindowedMatch::offer_idle_input() {
  if (match_.status() == MatchStatus::playing && !match_.local_players().empty()) return idle_controls_.reset();
  const InputFrame now = station_.take_controls(0);
  devices_.forget_presses();
  run_->offer_idle_input({launch_.game.controls, now, std::exchange(idle_controls_, now).value_or(now)});
}

void WindowedMatch::obey_keys() {
  const OnlinePlay& online = launch_.online;
  const MatchStatus status = match_.status();
  is_closing_ = is_closing_ || station_.shell.wants_to_quit();
  if (is_closing_) run_->leave();
  const bool was_shown = shows_tools_;
  shows_tools_ = shows_tools_ != station_.wants_tools() && run_->has_scene() && !run_->has_ended();
  if (was_shown && !shows_tools_) station_.tools().watch(nullptr);
  if (station_.shell.takes_any_key()) return;
  if (online.engine_keys && devices_.pressed(EngineKey::network)) shows_network_ = !shows_network_;
  if (online.engine_keys && devices_.pressed(EngineKey::pause_match) && showed_scene_)
    match_.set_paused(status != MatchStatus::paused);
  if (!launch_.data.engine_keys || !run_->has_scene()) return;
  if (devices_.pressed(EngineKey::quick_save)) launch_.data.save(match_slot);
  if (devices_.pressed(EngineKey::quick_load) || devices_.pressed(EngineKey::slots))
    station_.notices.show("Nothing can be loaded during a match", "F5 saves it", Tone::hint);
}

void WindowedMatch::show(const MatchEvent& event) {
  using enum MatchEvent::Kind;
  Notices& notices = station_.notices;
  const std::string text = sentence(event.text.substr(0, event.text.find('\n')));
  if (event.kind == reconnected) {
    jumps_ = true;
    saved_.clear();
  }
  switch (event.kind) {
    case desync: return notices.show("The worlds came apart, and the host's goes on", event.path, Tone::bad);
    case warning: return notices.show(text, {}, Tone::warning);
    case saved:
      saved_ = event.path;
      if (!backdrop_) notices.show("The match is among your saves", saved_, Tone::hint);
      return;
    case arrived:
    case departed:
    case turned_away:
    case reconnected:
      // The lobby shows who is in it.
      if (launch_.online.notices && (showed_scene_ || event.kind == turned_away)) notices.show(text, {}, Tone::hint);
      return;
    default: return;
  }
}

void WindowedMatch::draw(float seconds, Image* thumbnail, bool is_last) {
  const auto overlay = [this, is_last](Canvas& canvas) {
    if (!is_last) station_.shell.draw(canvas, run_->has_scene() ? match_.world() : before_scene_, run_->has_scene());
    if (is_last && run_->has_scene()) station_.screen.stills.draw(canvas, match_.confirmed());
    if (shows_network_ && showed_scene_) run_->network.draw(canvas);
    if (!is_last) station_.notices.draw(canvas, 1.5F);
  };
  if (!run_->has_scene()) {
    jumps_ = true;
    return station_.draw({.world = before_scene_, .seconds = seconds, .overlay = overlay, .thumbnail = thumbnail});
  }
  showed_scene_ = true;
  const List<Player> players = run_->present_players();
  const Frame frame{.world = is_last ? match_.confirmed() : match_.world(),
                    .previous = is_last ? nullptr : &match_.previous(),
                    .blend = match_.blend(),
                    .seconds = seconds,
                    .players = players,
                    .cues = match_.cues(),
                    .overlay = overlay,
                    .jumps = std::exchange(jumps_, false),
                    .thumbnail = thumbnail};
  if (!shows_tools_ || is_last) return station_.draw(frame, match_.local_players());
  const MatchStats stats = match_.stats();
  const Watched watched{frame, match_.local_players(), stats};
  station_.tools().watch(&watched);
}

void WindowedMatch::draw_and_keep(float seconds) {
  station_.draw_and_keep(run_->has_scene() ? match_.confirmed() : before_scene_, seconds,
                         [this, seconds](Image* thumbnail) { draw(seconds, thumbnail); });
  match_.clear_cues();
}

Errors WindowedMatch::finish() {
  Errors errors;
  bool is_recorded = showed_scene_;
  for (const Error& error : match_.errors()) {
    is_recorded = is_recorded && error.file != recording_;
    if (error.file == recording_ && !was_recording_asked_for_) {
      warn_of({error});
    } else {
      errors.push_back(error);
    }
  }
  if (is_recorded && was_recording_asked_for_) warn_of(station_.folder.keep_copy_of(recording_));
  whereabouts_.clear();
  return errors;
}

void WindowedMatch::end() {
  Errors errors = finish();
  station_.scores.finish_replays(true);
  station_.keeper.begin_closing();
  while (launch_.data.busy()) draw_and_keep(0);
  append(errors, station_.keeper.finish());
  if (match_.has_world()) {
    append(errors, write_last_frame(launch_, station_.screen, match_.confirmed(),
                                    [this](Image* thumbnail) { draw(0, thumbnail, true); }));
  }
  run_->conclude(std::move(errors));
}

}  // namespace orrery::app
