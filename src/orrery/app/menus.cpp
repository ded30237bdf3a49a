#include "orrery/app/menus.hpp"

#include <algorithm>

namespace orrery {

void Menus::extend(std::string name, Page controls) {
  require(name == "title" || name == "pause" || name == "settings",
          R"(only "title", "pause" and "settings" can be extended; replace any other screen)");
  extensions_.emplace_back(std::move(name), std::move(controls));
}

void Menus::open(std::string name) {
  open_.erase(std::ranges::find(open_, name), open_.end());
  open_.push_back(std::move(name));
}

void Menus::close() {
  if (!open_.empty()) open_.pop_back();
}

}  // namespace orrery
