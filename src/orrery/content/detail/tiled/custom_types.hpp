#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orrery/content/detail/library.hpp"
#include "orrery/core/color.hpp"

namespace orrery::content::tiled {

/// What the names of the types that `update_tiled_project` lists start with.
inline constexpr std::string_view own_type_prefix = "orrery::";
/// Whether a class has that member only so that Tiled offers it. Its default then means nothing, so a file that is out
/// of date cannot overrule a prefab.
inline bool is_only_offered(std::string_view member, std::string_view custom_type, bool is_empty_text) {
  return custom_type.starts_with(own_type_prefix) || (member.starts_with("on_") && is_empty_text);
}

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
