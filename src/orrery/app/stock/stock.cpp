#include "orrery/app/stock/stock.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <filesystem>

#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/commands/commands.hpp"
#include "orrery/app/detail/commands/file_commands.hpp"
#include "orrery/app/detail/commands/pack_commands.hpp"
#include "orrery/app/detail/commands/program.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/online_play.hpp"
#include "orrery/app/run.hpp"
#include "orrery/app/stock/find_project.hpp"
#include "orrery/app/stock/new_project.hpp"
#include "orrery/app/stock/render.hpp"
#include "orrery/app/stock/talk.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/mentions.hpp"
#include "orrery/content/packing.hpp"
#include "orrery/content/project.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/platform/window.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::app {
namespace {

void print_info() {
  fmt::print("orrery {}\nvector instructions:", engine_version());
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1)
    fmt::print(" {}", hwy::TargetName(left & -left));
  Result<Window> window = Window::open({.size = {64, 64}});
  if (!window) return fmt::print("\ngpu: none ({})\n", to_string(window.errors()));
  const GpuInfo gpu = window->gpu();
  fmt::print("\ngpu: {}\nopengl: {}\nextensions:", gpu.name, gpu.version);
  for (const std::string& extension : gpu.extensions) fmt::print(" {}", extension);
  fmt::print("\n");
}

void stock_features(Game& game) {
  game.add(project_features);
  game.content.add({}, content::OpensAnyMap{});
}

/// It takes a game of its own, since all that a game loads as it is set up becomes part of its identity.
void check_mentions(const Project& project) {
  Game game{"orrery"};
  game.add(stock_features);
  use_assets(game, project.folder);
  fail_on(content::unknown_mentions(game));
}

void obey_stock(Request request, OpenTools open_tools) {
  if (request.command == Command::info) return print_info();
  if (request.command == Command::new_project) return start_project(request.path, request.template_name);
  if (obey_without_game(request, std::nullopt)) return;
  Game game{"orrery", engine_version()};
  game.add(stock_features);
  if (request.command == Command::talk) return talk(game, request);
  if (request.command == Command::strings) return write_strings(game, request);
  if (request.command == Command::reference) {
    game.add(rpg::all);
    return print_reference(game, request);
  }
  const bool is_check = request.command == Command::check;
  if (is_check) host_if_foreign(game, request.path.empty() ? "." : request.path);
  if (is_check && !checks_archive(request)) return check(game, request.path.empty() ? "." : request.path, {}, true);

  // The editor is where a broken project is mended, so it opens one.
  const bool is_edit = request.command == Command::edit;
  const Result<Project> project = is_edit && open_tools ? project_to_edit(request) : project_for(request);
  if (is_check && !project) return check_archive(request.path, game, std::nullopt);
  app::use_assets(game, project->folder);
  if (request.command == Command::tiled) return write_tiled_project(game, project->folder);
  if (request.command == Command::pack) return write_pack(game, request, project->start, std::nullopt);
  allow_players_copy(game, project->folder, request);
  // A pack was checked as it was made.
  const bool needs_checking = !is_edit && !is_pack(project->folder);
  if (needs_checking) fail_on(check_file(game, project->start));
  if (request.command == Command::render) return render(game, project->start, request);

  if (needs_checking && !is_players_copy(game.content) && !project_name(*project)->empty()) check_mentions(*project);
  game.name = game_name_of(*project);
  UserData data;
  OnlinePlay online;
  Menus menus;
  if (project_name(*project)->empty())
    menus.title = title_of(std::filesystem::path{project->start.view()}.stem().string());
  const bool names_file =
      !is_pack(project->folder) && (std::filesystem::is_regular_file(request.path) || !request.load.empty());
  View view;
  set_up_project(game, *project, view, menus, &data);
  obey({game, view, data, online, menus, request, project->folder, concat(project->folder, '/', project->start),
        !project_name(*project)->empty(), names_file ? project->start : Name{}, open_tools});
}

}  // namespace

int run_stock(int argc, const char* const* argv, OpenTools open_tools) {
  // An exported game is this program under another name, with its pack beside it.
  const std::string name = std::filesystem::path{argv[0]}.stem().string();
  const std::string own_pack = (std::filesystem::path{program_folder()} / (name + ".pack")).string();
  const bool is_exported = is_pack(own_pack);
  const auto obey_request = [&](Request request) {
    if (is_exported && request.path.empty()) request.path = own_pack;
    obey_stock(std::move(request), open_tools);
  };
  return run_program({.name = is_exported ? name : "orrery", .version = engine_version(), .is_stock = true}, argc, argv,
                     obey_request);
}

}  // namespace orrery::app
