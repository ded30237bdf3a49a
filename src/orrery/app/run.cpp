#include "orrery/app/run.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>

#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/commands/commands.hpp"
#include "orrery/app/detail/commands/pack_commands.hpp"
#include "orrery/app/detail/commands/program.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/online_play.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/content/project.hpp"
#include "orrery/platform/program.hpp"

namespace orrery {
namespace {

namespace fs = std::filesystem;

fs::path find_assets(const std::string& program) {
  const fs::path beside = program_folder();
  for (const fs::path& place : {beside / (program + ".assets"), beside / (program + ".pack"), beside / "assets"}) {
    if (fs::is_directory(place) || is_pack(place.string())) return fs::canonical(place);
  }
  return fs::weakly_canonical(fs::absolute("assets"));
}

std::string given_assets(const std::string& path) {
  if (!fs::is_directory(path) && !is_pack(path)) fail(concat(path, ": there is no such folder or pack"));
  return fs::canonical(path).string();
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

int app::run_game(Game& game, const RunArguments& arguments) {
  require(arguments.argc > 0 && arguments.argv, "run needs main's argc and argv");
  View view = arguments.view ? *arguments.view : View{};
  UserData own_data;
  OnlinePlay own_online;
  Menus own_menus;
  UserData& data = arguments.data ? *arguments.data : own_data;
  const auto obey_request = [&](const Request& request) {
    if (obey_without_game(request, data.key)) return;
    if (arguments.project) game.add(arguments.project->rules);
    const std::string assets = request.assets.empty()
                                   ? find_assets(fs::path{arguments.argv[0]}.stem().string()).string()
                                   : given_assets(request.assets);
    if (request.command == Command::check && !checks_archive(request))
      return check(game, request.path, assets, arguments.project != nullptr);
    use_assets(game, assets);
    if (request.command == Command::tiled) return write_tiled_project(game, assets);
    if (request.command == Command::pack)
      return write_pack(game, request, arguments.project ? open_project(assets)->start : Name{}, data.key);
    allow_players_copy(game, assets, request);
    if (request.command == Command::reference) return print_reference(game, request);
    if (arguments.project) {
      const Project project = *open_project(assets);
      if (const std::string name = *project_name(project); !name.empty()) game.name = name;
      arguments.project->set_up(game, project, view, arguments.menus ? *arguments.menus : own_menus, &data);
    }
    obey({.game = game,
          .view = view,
          .data = data,
          .online = arguments.online ? *arguments.online : own_online,
          .menus = arguments.menus ? *arguments.menus : own_menus,
          .request = request,
          .assets = assets,
          .open_tools = arguments.open_tools,
          .server = arguments.server});
  };
  return run_program({.name = game.name, .version = game.version}, arguments.argc, arguments.argv, obey_request);
}

}  // namespace orrery
