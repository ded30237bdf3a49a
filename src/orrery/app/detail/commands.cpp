#include "orrery/app/detail/commands.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <random>

#include "orrery/app/detail/play.hpp"
#include "orrery/content/project.hpp"
#include "orrery/platform/devices.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/timeline/synctest.hpp"

namespace orrery::app {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t default_ticks = 600;

void print_checksum(const World& world) { fmt::print("tick {} checksum {:016x}\n", world.tick(), world.checksum()); }

void run_synctest(World world, const Request& request) {
  const SynctestOptions options{.ticks = request.ticks.value_or(default_ticks), .players = request.players};
  if (const std::optional<Desync> desync = synctest(world, options)) fail(to_string(*desync));
  fmt::print("synctest passed, rolling back {} ticks on each of {}\n", options.rollback_ticks, options.ticks);
  print_checksum(world);
}

Errors check_path(Game& game, const std::string& path, const fs::path& own_folder, Errors& warnings) {
  if (path.empty() && !fs::exists(own_folder)) return {};
  if (path.empty() || fs::is_directory(path)) {
    use_folder(game, path.empty() ? own_folder.string() : path);
    return check_folder(game, &warnings);
  }
  Project project = *open_project(path);
  const fs::path within = fs::weakly_canonical(fs::absolute(path)).lexically_relative(own_folder);
  if (!within.empty() && *within.begin() != "..") project = {own_folder.string(), within.generic_string()};
  use_folder(game, project.folder);
  return check_file(game, project.start, &warnings);
}

}  // namespace

void fail_on(const Errors& errors) {
  if (!errors.empty()) fail(to_string(errors));
}

void simulate(Game& game, const View& view, const Request& request) {
  if (request.players > game.settings.max_players) {
    throw WrongUsage{concat("--players: this game takes at most ", game.settings.max_players)};
  }
  game.add(scene);
  const bool in_window = request.command == Command::run && !request.headless;
  World start = game.start({.seed = request.seed.value_or(in_window ? std::random_device{}() : 0)});
  if (request.command == Command::synctest) return run_synctest(std::move(start), request);

  const std::uint32_t rewind_ticks = in_window ? start.ticks(game.settings.rewind_seconds) : 0;
  Timeline timeline{std::move(start), {.rewind_ticks = rewind_ticks}};
  if (in_window) {
    play_in_window(timeline, view, request);
  } else {
    play_headless(timeline, view, request, request.ticks.value_or(default_ticks));
  }
  print_checksum(timeline.world());
}

void check(Game& game, const std::string& path, const std::string& own_folder) {
  Errors warnings;
  Errors errors = check_path(game, path, own_folder, warnings);
  for (const Error& warning : warnings) fmt::print(stderr, "warning: {}\n", to_string(warning));
  for (Error& error : check_bindings(game.controls)) errors.push_back(std::move(error));
  fail_on(errors);
  fmt::print("{}: no errors\n", path.empty() ? game.name : path);
}

}  // namespace orrery::app
