#include "orrery/app/stock/render.hpp"

#include <filesystem>

#include "orrery/app/detail/commands/commands.hpp"
#include "orrery/content/image_file.hpp"
#include "orrery/render/still.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::app {
namespace {

/// The map that is called so by its path, its file name, or that less its ending.
Name map_called(const Atlas& atlas, const std::string& wanted, const std::string& file) {
  // An LDtk project has more levels than are in any one atlas of it.
  const std::string_view first = atlas.maps.empty() ? "" : atlas.maps[0].map.view();
  if (const std::size_t at = first.find("#level="); at != first.npos)
    return concat(first.substr(0, at), "#level=", wanted);
  std::vector<std::string> stems;
  for (const Atlas::Entry& entry : atlas.maps) {
    const std::filesystem::path path{entry.map.view()};
    if (path == wanted || path.filename() == wanted || stems.emplace_back(path.stem().string()) == wanted)
      return entry.map;
  }
  fail(concat(file, ": it has no level called \"", wanted, '"',
              did_you_mean(wanted, std::vector<std::string_view>{stems.begin(), stems.end()})));
}

Result<Image> draw(Window& window, const Game& game, Name file, const Request& request) {
  const Result<const Atlas*> atlas = game.content.load<Atlas>(file);
  if (!atlas) {
    if (request.area || !request.level.empty()) throw WrongUsage{"--area and --level are for maps"};
    return draw_sheet_frame(window, game.content, file, request.frame - 1);
  }
  if (request.frame != 1) throw WrongUsage{"--frame is for sprites"};
  World world = game.start();
  place_map(world, request.level.empty() ? file : map_called(**atlas, request.level, request.path));
  return draw_level(window, world, {.tiles_only = request.tiles_only, .area = request.area});
}

}  // namespace

void render(const Game& game, Name file, const Request& request) {
  std::error_code absent;
  if (std::filesystem::equivalent(request.path, request.output, absent))
    throw WrongUsage{"--output would replace the file that is being drawn"};
  Window window = *Window::open({.size = {64, 64}, .hidden = true});
  const Result<Image> picture = draw(window, game, file, request);
  Errors errors = picture ? write_png(*picture, request.output) : picture.errors();
  for (Error& error : errors) {
    if (error.file.empty()) error.file = request.path;
  }
  fail_on(errors);
}

}  // namespace orrery::app
