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

void SaveRules::on_load(Hook hook, LoadStage stage) {
  checks_.insert(std::ranges::upper_bound(checks_, stage, {}, &Check::stage), {stage, std::move(hook)});
}

std::string SaveRules::renamed(std::string_view name) const {
  std::string now{name};
  for (const auto& [old_name, new_name] : renames_) {
    const bool is_named = now.starts_with(old_name) && (now.size() == old_name.size() || now[old_name.size()] == '#');
    if (is_named) now.replace(0, old_name.size(), new_name);
  }
  return now;
}

}  // namespace orrery
