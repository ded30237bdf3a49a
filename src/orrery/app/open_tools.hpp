#pragma once

#include <memory>

namespace orrery::app {
class Station;
class Tools;
using OpenTools = std::unique_ptr<Tools> (*)(Station&);
}  // namespace orrery::app

namespace orrery::editor {
std::unique_ptr<app::Tools> open_tools(app::Station& station);
}

// Only a program that refers to the editor holds it. The CMake target defines this, unless it is told NO_EDITOR.
#ifdef ORRERY_EDITOR
#define ORRERY_OPEN_TOOLS ::orrery::editor::open_tools
#else
#define ORRERY_OPEN_TOOLS nullptr
#endif
