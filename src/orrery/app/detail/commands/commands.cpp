#include "orrery/app/detail/commands/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/commands/admin_command.hpp"
#include "orrery/app/detail/commands/file_commands.hpp"
#include "orrery/app/detail/commands/headless.hpp"
#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/commands/pack_commands.hpp"
#include "orrery/app/detail/commands/relay_command.hpp"
#include "orrery/app/detail/commands/score_commands.hpp"
#include "orrery/app/detail/commands/serve_command.hpp"
#include "orrery/app/detail/commands/swarm_command.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/app/detail/window/play.hpp"
#include "orrery/app/detail/window/viewer.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/content/project.hpp"
#include "orrery/content/tiled_project.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/reference.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/platform/devices.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/timeline/synctest.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

void run_synctest(const Launch& launch) {
  World world = starting_world(launch, false);
  const SynctestOptions options{.ticks = launch.request.ticks.value_or(default_ticks),
                                .players = LocalPlayers{world, launch.request}.seats()};
  if (const std::optional<Desync> desync = synctest(world, options)) fail(to_string(*desync));
  fmt::print("synctest passed, rolling back {} ticks on each of {}, and reloading through saves\n",
             options.rollback_ticks, options.ticks);
  print_checksum(world.tick(), world.checksum());
}

void save_keyframe(const Launch& launch, const Replay& replay) {
  const Bytes keyframe = *replay.keyframe(launch.request.to.value_or(replay.last_tick()));
  const Save save = *Save::view(keyframe, {.name = replay.name()});
  // A game with a key opens only saves that are encrypted with it, so this one must be written anew.
  if (launch.data.key) {
    const LoadedWorld loaded = *save.load(launch.game);
    warn_of(loaded.dropped, replay.name());
    return end_with(launch, loaded.world);
  }
  fail_on(save.verify());
  if (std::error_code absent; fs::file_size(launch.request.save, absent) > 0 && !absent)
    fail_on(save.check_game(launch.game));
  fail_on(write_file(launch.request.save, keyframe));
  print_checksum(save.info().tick, save.info().checksum);
}

void play_back(const Launch& launch) {
  const Request& request = launch.request;
  const Replay replay = *Replay::open(request.file);
  if (!replay.closed()) warn_of({{.file = request.file, .message = replay.note()}});
  if (request.to && (*request.to < replay.first_tick() || *request.to > replay.last_tick())) {
    fail(concat(request.file, ": it has no tick ", *request.to, "; it runs from ", replay.first_tick(), " to ",
                replay.last_tick()));
  }
  if (request.keyframe) return save_keyframe(launch, replay);

  Result<Playback> playback = Playback::open(replay, launch.game);
  if (!playback) {
    const bool is_own = replay.identity().game.view() == launch.game.name;
    fail(to_string(playback.errors()) + (is_own ? "\nAdd --keyframe --save FILE to take a save from it." : ""));
  }
  if (Result<Window> window = request.headless ? Result<Window>{Errors{}} : Screen::open_window(launch)) {
    Screen screen{launch, std::move(*window)};
    // Off screen, one that starts paused would never end.
    if (request.to ? screen.window.has_display() : screen.is_attended()) return watch(launch, screen, *playback);
  }
  replay_headless(launch, *playback);
}

void join(const Launch& launch) {
  const Request& request = launch.request;
  const OnlineRequest& asked = request.online;
  if (!leads_to_server(asked.address, asked.key)) {
    if (!request.server.account.empty())
      throw WrongUsage{"--account: that invite or key is a match's, which has no accounts"};
    return request.headless ? play_match_headless(launch) : play_in_window(launch);
  }
  if (asked.spectates || asked.local_players > 1 || asked.delay_ticks || !request.record.empty() ||
      !request.save.empty()) {
    throw WrongUsage{
        "--spectate, --local, --delay, --record and --save are for a match; give its --key, or its invite"};
  }
  request.headless ? visit_headless(launch) : play_in_window(launch);
}

/// A game with no code of its own can be played only from a map.
Errors check_project(const Game& game, const std::string& folder, Errors& warnings) {
  Errors errors = check_folder(game, &warnings);
  const Result<Project> project = open_project(folder);
  for (const Error& error : project.errors()) {
    if (std::ranges::count(errors, error) == 0) errors.push_back(error);
  }
  return errors;
}

Errors check_path(Game& game, const std::string& path, const fs::path& own_folder, bool plays_projects,
                  Errors& warnings) {
  if (path.empty() && !fs::exists(own_folder)) return {};
  if (path.empty() && is_pack(own_folder.string())) return check_pack(game, own_folder.string());
  if (path.empty() || fs::is_directory(path)) {
    const std::string folder = path.empty() ? own_folder.string() : path;
    use_assets(game, folder);
    const bool is_project = plays_projects && (path.empty() || fs::exists(fs::path{path} / "orrery.toml"));
    return is_project ? check_project(game, folder, warnings) : check_folder(game, &warnings);
  }
  Project project = *open_project(path);
  const fs::path within = fs::weakly_canonical(fs::absolute(path)).lexically_relative(own_folder);
  if (!within.empty() && *within.begin() != "..") project = {own_folder.string(), within.generic_string()};
  use_assets(game, project.folder);
  return check_file(game, project.start, &warnings);
}

}  // namespace

bool obey_without_game(const Request& request, const std::optional<Key>& key) {
  set_pack_key(pack_key(key));
  switch (request.command) {
    case Command::inspect: inspect(request.file, key); break;
    case Command::diff: diff_saves(request.file, request.second_file, key); break;
    case Command::relay: run_relay(request.online.listen); break;
    case Command::make_patch: write_patch(request, key); break;
    case Command::apply_patch: write_patched(request, key); break;
    default: return false;
  }
  return true;
}

bool checks_archive(const Request& request) {
  return request.command == Command::check && format_of_file(request.path);
}

void obey(const Launch& launch) {
  const Request& request = launch.request;
  if (request.players > launch.game.settings.max_players) {
    throw WrongUsage{concat("--players: this game takes at most ", launch.game.settings.max_players)};
  }
  launch.game.add(scene);
  if (request.traces) trace_wiring(launch.game, [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
  check_outputs(launch);
  // The scripts beside a lone map may be anything, so they are read only if it leads to them.
  const bool plays = request.command == Command::run || request.command == Command::synctest || request.is_match() ||
                     request.command == Command::serve;
  if (plays && launch.lone_file.empty()) fail_on(load_dialogue(launch.game));
  // With no window, nothing else shows what has gone wrong in the game's data.
  struct Reports {
    const Content& content;
    ~Reports() { warn_of(content.take_reports()); }
  } const reports{launch.game.content};
  switch (request.command) {
    case Command::replay: return play_back(launch);
    case Command::edit:
      require(!is_pack(launch.assets), "a pack cannot be edited; open the project that it was made from");
      return open_editor(launch);
    case Command::synctest: return run_synctest(launch);
    case Command::check: return check_archive(request.path, launch.game, launch.data.key);
    case Command::slots: return list_slots(launch);
    case Command::admin: return administer(launch);
    case Command::submit: return submit_replay(launch);
    case Command::scores: return print_scores(launch);
    case Command::serve: return serve(launch);
    case Command::swarm: return run_swarm(launch);
    case Command::host: return request.headless ? play_match_headless(launch) : play_in_window(launch);
    case Command::join: return join(launch);
    default: return request.headless ? play_headless(launch) : play_in_window(launch);
  }
}

void print_reference(Game& game, const Request& request) {
  game.add(scene);
  fmt::print("{}", request.as_node_model ? node_model_of(game) : reference_of(game));
}

void write_tiled_project(Game& game, const std::string& folder) {
  game.add(scene);
  fmt::print("{} is up to date\n", *update_tiled_project(game, folder));
}

void check(Game& game, const std::string& path, const std::string& own_folder, bool plays_projects) {
  Errors warnings;
  Errors errors = check_path(game, path, own_folder, plays_projects, warnings);
  warn_of(warnings);
  append(errors, check_bindings(game.controls));
  fail_on(errors);
  fmt::print("{}: no errors\n", path.empty() ? game.name : path);
}

}  // namespace orrery::app
