#include "orrery/app/user_data.hpp"

namespace orrery {

const std::vector<SaveSlot>& UserData::slots() {
  if (!listed_) listed_ = slots_ ? slots_->list() : std::vector<SaveSlot>{};
  return *listed_;
}

void UserData::ask(Wish wish) {
  // A held button asks on every tick.
  if (!is_closing_ && (waiting_.empty() || waiting_.back() != wish)) waiting_.push_back(std::move(wish));
}

}  // namespace orrery
