#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orrery/content/detail/library.hpp"
#include "orrery/core/color.hpp"

namespace orrery::content::tiled {

/// Content: the classes and enums of a .tiled-project, or of all those in a folder such as "maps/".
struct CustomTypes {
  struct Enum {
    std::vector<std::string_view> values;
    bool is_flags = false;
  };
  struct Class {
    Node members;
    std::map<std::string_view, Node> member_by_name;
    Value defaults;  ///< Nothing until they have been worked out.
    std::int64_t bytes = 0;
  };

  std::vector<std::shared_ptr<const Value>> documents;  ///< The rest points into these.
  std::map<std::string_view, Enum> enums;
  std::map<std::string_view, Class> classes;
};

CustomTypes load_custom_types(const Content& content, Name name);
/// Those of orrery.toml's `tiled_project`, or else of the nearest project file at or above this file.
const CustomTypes& types_for(const Content& content, Name file);

}  // namespace orrery::content::tiled
