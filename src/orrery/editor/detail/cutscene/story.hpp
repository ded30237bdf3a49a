#pragma once

#include <map>

#include "orrery/edit/yarn_file.hpp"
#include "orrery/editor/detail/logic/forms.hpp"
#include "orrery/editor/detail/logic/open_file.hpp"
#include "orrery/logic/datum.hpp"

namespace orrery::editor::cutscene {

using edit::YarnFile;
using edit::YarnStep;
using Script = OpenFile<YarnFile>;

/// All of the project's scripts, and what their forms offer. Each list is sorted.
struct Story {
  void refresh(Desk& desk);
  /// Those of booleans, or else all the others.
  std::vector<std::string> variable_names(bool are_flags) const;

  std::vector<Script> scripts;
  std::vector<std::string> files, titles, speakers, sounds;
  std::map<std::string, DatumKind, std::less<>> variables;  ///< A kind that is not known yet is none.

 private:
  std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions_;
};

/// The kind of an expression that is one plain value; otherwise none.
DatumKind kind_of_value(std::string_view expression);

}  // namespace orrery::editor::cutscene
