#include "orrery/world/schedule.hpp"

#include <algorithm>

namespace orrery {

void detail::fail_on_component_as_singleton(const TypeInfo& type) {
  fail(concat("the parameter ", type.name, "& asks for a singleton, but entities have that component; take a Query<",
              type.name, ">, or make the singleton first with world.edit<", type.name, ">()"));
}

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
  (*systems_)[index_].is_early = found->is_early;
  move_up_to(found);
  return *this;
}

SystemOptions& SystemOptions::early() {
  (*systems_)[index_].is_early = true;
  move_up_to(std::ranges::find(*systems_, false, &detail::System::is_early));
  return *this;
}

SystemOptions& SystemOptions::predicted() {
  (*systems_)[index_].is_predicted = true;
  return *this;
}

void SystemOptions::move_up_to(std::vector<detail::System>::iterator place) {
  const auto own = systems_->begin() + static_cast<std::ptrdiff_t>(index_);
  if (place >= own) return;
  std::rotate(place, own, own + 1);
  index_ = static_cast<std::size_t>(place - systems_->begin());
}

SystemOptions& SystemOptions::when(std::function<bool(const World&)> condition) {
  (*systems_)[index_].conditions.push_back(std::move(condition));
  return *this;
}

}  // namespace orrery
