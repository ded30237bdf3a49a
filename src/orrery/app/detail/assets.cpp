#include "orrery/app/detail/assets.hpp"

#include "orrery/app/detail/check_looks.hpp"
#include "orrery/content/project.hpp"

namespace orrery::app {

void use_assets(Game& game, const std::string& folder) {
  use_folder(game, folder);
  add_file_check(game, check_looks);
}

}  // namespace orrery::app
