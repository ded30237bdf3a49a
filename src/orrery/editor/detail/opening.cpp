#include "orrery/editor/detail/opening.hpp"

#include <filesystem>

#include "orrery/app/detail/window/station.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::editor {
namespace {

namespace fs = std::filesystem;

Name first_map_in(const World& world) {
  const List<Entity> maps = maps_in(world, world.level_of(Player{}));
  return maps.empty() ? Name{} : world.get<PlacedMap>(maps[0]).map;
}

}  // namespace

void open_first_file(Desk& desk) {
  Showing& showing = desk.showing;
  Name file = showing.is_playing() ? first_map_in(desk.world()) : Name{};
  if (const app::Launch& launch = desk.station.launch; file.empty() && !launch.project.empty()) {
    file = launch.project.substr(launch.assets.size() + 1);
    const Result<const Atlas*> atlas = desk.game.content.load<Atlas>(file);
    if (atlas && !(*atlas)->maps.empty() && is_tiled_map(desk.game.content, (*atlas)->maps[0].map))
      file = (*atlas)->maps[0].map;
  }
  if (file.empty() && !showing.is_playing() && showing.start_play().empty()) {
    file = first_map_in(desk.world());
    // A game with no map has nothing to show but its play.
    if (!file.empty()) showing.stop_play();
  }
  if (!file.empty() && file != showing.file()) showing.open(file);
}

void obey_request(Desk& desk) {
  const app::Request& request = desk.station.launch.request;
  for (const std::string& file : request.editor.files) {
    const fs::path path =
        fs::exists(file) ? fs::canonical(file).lexically_relative(desk.station.launch.assets) : fs::path{file};
    app::fail_on(desk.files.read(path.lexically_normal().generic_string()).errors());
    desk.open(path.lexically_normal().generic_string());
  }
  if ((request.ticks || !request.load.empty()) && !desk.is_playing()) app::fail_on(desk.showing.start_play());
  if (Play* play = desk.showing.play.get(); play && request.ticks) {
    for (const std::uint64_t end = play->tape.first_tick() + *request.ticks;
         play->tape.tick() < end && play->fault.empty();)
      play->step();
  }
  if (!request.editor.selected.empty()) {
    for (const auto [entity] : desk.world().query<Entity, With<Transform>>().everywhere()) {
      if (!desk.selected() && title_of(desk.world(), entity) == request.editor.selected) desk.select(entity);
    }
    if (!desk.selected()) throw app::WrongUsage{concat("--select: nothing is called \"", request.editor.selected, '"')};
  }
  for (const std::string& title : request.editor.panels) {
    std::vector<std::string_view> titles;
    for (const auto& panel : desk.tabs.panels()) titles.emplace_back(panel->title);
    if (!desk.tabs.show(title))
      throw app::WrongUsage{concat("--panel: there is no \"", title, '"', did_you_mean(title, titles))};
  }
}

}  // namespace orrery::editor
