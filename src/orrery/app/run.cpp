#include "orrery/app/run.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>

#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/commands.hpp"
#include "orrery/app/online_play.hpp"
#include "orrery/platform/program.hpp"

namespace orrery {
namespace {

namespace fs = std::filesystem;

fs::path find_assets(const std::string& program) {
  const fs::path beside = program_folder();
  for (const fs::path& folder : {beside / (program + ".assets"), beside / "assets"}) {
    if (fs::is_directory(folder)) return fs::canonical(folder);
  }
  return fs::weakly_canonical(fs::absolute("assets"));
}

/// A Fault while `main` sets the game up comes before `run` can catch it.
[[noreturn]] void exit_on_fault();
const std::terminate_handler earlier_handler = std::set_terminate(exit_on_fault);

void exit_on_fault() {
  try {
    if (std::current_exception()) throw;
  } catch (const Fault& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    std::_Exit(1);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the earlier handler reports it.
  }
  earlier_handler();
  std::abort();
}

}  // namespace

int run(Game& game, const View& view, UserData& data, OnlinePlay& online, int argc, const char* const* argv) {
  return app::run_program({.name = game.name, .version = game.version}, argc, argv, [&](const app::Request& request) {
    if (app::obey_without_game(request, data.key)) return;
    const fs::path assets = find_assets(fs::path{argv[0]}.stem().string());
    if (request.command == app::Command::check && !app::checks_archive(request)) {
      return app::check(game, request.path, assets.string());
    }
    app::use_assets(game, assets.string());
    app::obey({game, view, data, online, request});
  });
}

int run(Game& game, const View& view, OnlinePlay& online, int argc, const char* const* argv) {
  UserData data;
  return run(game, view, data, online, argc, argv);
}

int run(Game& game, const View& view, UserData& data, int argc, const char* const* argv) {
  OnlinePlay online;
  return run(game, view, data, online, argc, argv);
}

int run(Game& game, const View& view, int argc, const char* const* argv) {
  UserData data;
  return run(game, view, data, argc, argv);
}

int run(Game& game, int argc, const char* const* argv) { return run(game, View{}, argc, argv); }

}  // namespace orrery
