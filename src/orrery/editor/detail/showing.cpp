#include "orrery/editor/detail/showing.hpp"

#include "orrery/app/detail/window/station.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::editor {
namespace {

template <class Work>
Errors faults_of(Work work) try {
  work();
  return {};
} catch (const Fault& fault) {
  return {{.message = fault.what()}};
}

}  // namespace

Showing::Showing(app::Station& station, Problems& problems)
    : station_(station),
      problems_(problems),
      loader_(station.screen.content.loader),
      still_(std::in_place, station.launch.game) {}

const World& Showing::world() const { return watched ? watched->frame.world : play ? play->tape.world() : *still_; }

Level Showing::level() const {
  if (!is_playing()) return main_level;
  if (chosen_level && !follows_players && world().exists(*chosen_level)) return *chosen_level;
  return world().level_of(watched && !watched->frame.players.empty() ? watched->frame.players[0] : Player{});
}

void Showing::open(Name file) {
  file_ = file;
  is_prefab_ = is_prefab_file(file);
  is_tiled_map_ = is_tiled_map(station_.launch.game.content, file);
  make_still();
  selection.set(world(), is_prefab_ && !is_playing() && !prefab_entities_.empty() ? std::vector{prefab_entities_[0]}
                                                                                  : std::vector<Entity>{});
}

bool Showing::edits_map() const {
  return is_tiled_map_ && !is_playing() && still_errors_.empty() && !problems_.is_refused(file_);
}

void Showing::select_object(std::uint32_t id) {
  selection.await(file_, {&id, 1});
  selection.find_in(world(), false);
  looks_at_selection = true;
}

void Showing::make_still() {
  const Game& game = station_.launch.game;
  World& world = still_.emplace(game);
  prefab_entities_.clear();
  still_errors_ = file_.empty() ? Errors{}
                  : is_prefab_  ? game.content.load<Prefab>(file_).errors()
                                : game.content.load<Atlas>(file_).errors();
  if (is_tiled_map_ && still_errors_.empty()) still_errors_ = game.content.load<TileMap>(file_).errors();
  if (!file_.empty() && still_errors_.empty()) {
    still_errors_ = faults_of([&] {
      if (!is_prefab_) return void(place_map(world, file_));
      const List<Entity> made = import_entities(world, game.content.get<Prefab>(file_).bundle);
      prefab_entities_.assign(made.begin(), made.end());
    });
  }
  is_stale_ = false;
  if (is_playing()) return;
  ++revision_;
  selection.find_in(world, is_prefab_);
}

const World& Showing::still() {
  if (is_playing() && is_stale_ && !is_behind()) make_still();
  return *still_;
}

World& Showing::preview() {
  is_stale_ = true;
  ++revision_;
  return *still_;
}

void Showing::note_other_world() {
  ++revision_;
  chosen_level.reset();
  traced.reset();
  selection.find_in(world(), false);
}

void Showing::play_on_from(const World& world, const Replay* replay) {
  const auto input = [this, players = app::LocalPlayers{world, station_.launch.request}](const World& now) {
    return station_.next_input(players, now);
  };
  const auto pauses = [this](const World& now) { return pauses_when && pauses_when(now); };
  auto next = std::make_unique<Play>(world, replay, Play::Hooks{input, pauses});
  revision_ = revision();
  play = std::move(next);
  is_own_play_ = false;
  station_.seat(app::LocalPlayers{world, station_.launch.request});
  station_.shell.leave_title();
  station_.shell.menus.close_all();
  if (play->tape.tick() == 0) play->step();
  play->is_paused = true;
  follows_players = true;
  note_other_world();
}

Errors Showing::start_play() {
  constexpr float long_wait = 30;
  stop_play();
  do follow_content(0, long_wait);
  while (is_behind());
  problems_.forget_noted();
  loader_.forget_entities();
  Errors errors = faults_of([this] { play_on_from(app::starting_world(station_.launch, false), nullptr); });
  is_own_play_ = true;
  if (play && play->tape.tick() == 0) {
    errors = {{.message = play->fault}};
    stop_play();
  }
  for (const Error& error : errors) problems_.note(error);
  return errors;
}

Errors Showing::start_play_at(Vec2 point) {
  if (Errors errors = start_play(); !errors.empty()) return errors;
  Errors errors = faults_of([&] {
    World moved = play->tape.world();
    const Content::Simulating simulating{moved.content()};
    const Level level = load_level(moved, file_);
    for (const auto [placed, at] : moved.query<const PlacedMap, const Transform>().in(level)) {
      if (placed.map == file_) point += at.position;
    }
    for (const Player player : Inputs{moved}.players()) {
      const Entity body = body_of(moved, player);
      require(static_cast<bool>(body), "this game starts with no body for the player, so it cannot start at a place");
      moved.move_to(body, level);
      const Vec2 by = point - moved.get<Transform>(body).position;
      for (const Entity part : moved.family_of(body)) {
        if (auto* at = moved.try_edit<Transform>(part)) at->position += by;
      }
    }
    play->tape.restart_from(moved);
    play->step();
  });
  errors.empty() ? note_other_world() : stop_play();
  return errors;
}

void Showing::stop_play() {
  if (!play) return;
  revision_ = revision();
  play.reset();
  // An edit that only the running game could not stand is good now.
  has_edit_ = loader_.retry_refused() || has_edit_;
  game_has_input = false;
  station_.shell.menus.close_all();
  if (is_stale_) make_still();
  note_other_world();
}

void Showing::watch(const app::Watched* match) {
  if (match) stop_play();
  const bool is_other = (std::exchange(watched, match) != nullptr) != (match != nullptr);
  ++revision_;
  if (is_other) note_other_world();
}

bool Showing::is_behind() const { return has_edit_ || loader_.is_behind(); }

void Showing::follow_content(float seconds, float patience_seconds) {
  if (std::exchange(has_edit_, false) || patience_seconds >= 1) loader_.look_now(patience_seconds);
  if (watched) return;  // The match has the loader.
  std::optional<World> earlier;
  const auto find_world = [this, &earlier]() -> const World* {
    return play ? &earlier.emplace(play->world_to_play_again()) : nullptr;
  };
  const std::optional<Reload> reload = loader_.update(seconds, find_world);
  for (const Error& error : station_.launch.game.content.take_reports()) problems_.note(error);
  if (!reload) return;
  ++reloads_;
  is_stale_ = true;
  problems_.follow(loader_.refusals());
  if (!reload->world) return;
  is_cut_short = !play->play_again(*reload->world);
  selection.find_in(world(), true);
}

void Showing::update(float seconds, float patience_seconds, bool is_dragging) {
  follow_content(seconds, patience_seconds);
  if (!is_playing() && is_stale_ && !is_dragging && !is_behind()) {
    make_still();
    // A game that the editor was opened over still has worlds of its own.
    if (station_.launch.request.command == app::Command::edit) loader_.release_replaced();
  }
  if (play) {
    const app::Shell& shell = station_.shell;
    const bool is_held = (shell.holds_play() && !shell.has_commands() && play->tape.at_end()) ||
                         (follows_players && station_.screen.content.is_loading_level());
    play->pass_time(seconds, is_held || is_dragging);
  }
  if (std::exchange(revision_selected_, revision()) != revision()) selection.follow(world());
}

}  // namespace orrery::editor
