#include "orrery/app/run.hpp"

#include <filesystem>

#include "orrery/app/detail/commands.hpp"
#include "orrery/content/project.hpp"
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

}  // namespace

int run(Game& game, const View& view, int argc, const char* const* argv) {
  return app::run_program({.name = game.name, .version = game.version}, argc, argv, [&](const app::Request& request) {
    const fs::path assets = find_assets(fs::path{argv[0]}.stem().string());
    if (request.command == app::Command::check) return app::check(game, request.path, assets.string());
    use_folder(game, assets.string());
    app::simulate(game, view, request);
  });
}

int run(Game& game, int argc, const char* const* argv) { return run(game, View{}, argc, argv); }

}  // namespace orrery
