#pragma once

#include "orrery/editor/detail/logic/forms.hpp"

namespace orrery::editor::cutscene {

/// The form that has the selected object of the map start a node.
class Starter {
 public:
  void draw(Desk& desk, const std::string& title);

 private:
  Entity asked_for_;
  std::string when_;
};

}  // namespace orrery::editor::cutscene
