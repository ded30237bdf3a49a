#pragma once

#include <string>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::editor {

/// Where a widget was in the latest frame, in the window's units.
struct Mark {
  std::string name;  ///< Without any symbol that leads its label.
  Box area;
  Box clip;  ///< What could be seen of the panel or the list that holds it.
};

const std::vector<Mark>& marks();
void forget_marks();

}  // namespace orrery::editor
