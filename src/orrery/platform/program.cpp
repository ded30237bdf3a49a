#include "orrery/platform/program.hpp"

#include <SDL.h>

#include <memory>

namespace orrery {

std::string program_folder() {
  const std::unique_ptr<char, decltype(&SDL_free)> path{SDL_GetBasePath(), SDL_free};
  return path ? path.get() : "";
}

}  // namespace orrery
