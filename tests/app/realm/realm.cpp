#include "realm.hpp"

#include "orrery/app/detail/assets.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::test {

namespace fs = std::filesystem;

ProjectGame::ProjectGame(const std::string& folder, bool is_players_copy) {
  game.add(app::project_features);
  app::use_assets(game, folder);
  if (is_players_copy) game.content.add({}, PlayersCopy{});
  app::set_up_project(game, *open_project(folder), view, menus);
  game.add(scene);
  EXPECT_THAT(load_dialogue(game), testing::IsEmpty());
}

void copy_for_players(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::directory_iterator{from}) {
    const fs::path name = entry.path().filename();
    if (!entry.is_directory()) {
      fs::copy_file(entry.path(), to / name);
    } else if (name != "server") {
      copy_for_players(entry.path(), to / name);
    }
  }
}

}  // namespace orrery::test
