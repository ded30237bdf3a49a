#include "orrery/world/schedule.hpp"

#include <algorithm>

namespace orrery {

SystemOptions& SystemOptions::named(std::string name) {
  (*systems_)[index_].name = std::move(name);
  return *this;
}

SystemOptions& SystemOptions::before(std::string_view other) {
  const auto found = std::ranges::find(*systems_, other, &detail::System::name);
  if (found == systems_->end()) {
    std::vector<std::string_view> names(systems_->size());
    std::ranges::transform(*systems_, names.begin(), &detail::System::name);
    fail(concat("no system called \"", other, "\" has been added to this phase", did_you_mean(other, names)));
  }
  const auto own = systems_->begin() + static_cast<std::ptrdiff_t>(index_);
  if (found < own) {
    std::rotate(found, own, own + 1);
    index_ = static_cast<std::size_t>(found - systems_->begin());
  }
  return *this;
}

SystemOptions& SystemOptions::when(std::function<bool(const World&)> condition) {
  (*systems_)[index_].conditions.push_back(std::move(condition));
  return *this;
}

}  // namespace orrery
