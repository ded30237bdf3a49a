#include "orrery/app/detail/assets.hpp"

#include "orrery/content/project.hpp"

namespace orrery::app {

void use_assets(Game& game, const std::string& folder) { use_folder(game, folder); }

}  // namespace orrery::app
