#include "orrery/world/save_rules.hpp"

#include <algorithm>

#include "orrery/core/error.hpp"

namespace orrery {

std::string to_string(const Dropped& dropped) {
  return concat(dropped.what, ": ", dropped.why, dropped.count > 1 ? concat(" (", dropped.count, " values)") : "");
}

void SaveRules::migrate(std::uint32_t revision, Hook hook) {
  require(revision >= 1, "migrations are numbered from 1");
  migrations_.insert(std::ranges::upper_bound(migrations_, revision, {}, &Migration::revision),
                     {revision, std::move(hook)});
}

void SaveRules::rename(std::string old_name, std::string new_name) {
  require(!old_name.empty(), "rename needs the old name");
  renames_.emplace_back(std::move(old_name), std::move(new_name));
}

std::string_view SaveRules::renamed(std::string_view name) const {
  for (const auto& [old_name, new_name] : renames_) {
    if (name == old_name) name = new_name;
  }
  return name;
}

}  // namespace orrery
