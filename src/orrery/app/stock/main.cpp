// The `orrery` program: it plays, checks and draws projects that have no code of their own.

#include <fmt/core.h>
#include <hwy/targets.h>

#include "orrery/app/detail/commands.hpp"
#include "orrery/app/stock/render.hpp"
#include "orrery/app/stock/walker.hpp"
#include "orrery/content/project.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/platform/window.hpp"

namespace orrery::app {
namespace {

void print_info() {
  fmt::print("orrery {}\nvector instructions:", ORRERY_VERSION);
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1)
    fmt::print(" {}", hwy::TargetName(left & -left));
  Result<Window> window = Window::open({.size = {64, 64}});
  if (!window) return fmt::print("\ngpu: none ({})\n", to_string(window.errors()));
  const GpuInfo gpu = window->gpu();
  fmt::print("\ngpu: {}\nopengl: {}\nextensions:", gpu.name, gpu.version);
  for (const std::string& extension : gpu.extensions) fmt::print(" {}", extension);
  fmt::print("\n");
}

void obey(const Request& request) {
  if (request.command == Command::info) return print_info();
  const std::string path = request.path.empty() ? "." : request.path;
  Game game{"orrery", ORRERY_VERSION};
  game.add(physics);
  if (request.command == Command::check) return check(game, path, {});

  const Project project = *open_project(path);
  use_folder(game, project.folder);
  fail_on(check_file(game, project.start));
  if (request.command == Command::render) return render(game, project.start, request);
  simulate(game, add_walkers(game, project.start), request);
}

}  // namespace
}  // namespace orrery::app

int main(int argc, char** argv) {
  return orrery::app::run_program({.name = "orrery", .version = ORRERY_VERSION, .is_stock = true}, argc, argv,
                                  orrery::app::obey);
}
