#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "orrery/core/describe.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/controls.hpp"

namespace orrery::app {

/// One thing that a player can rebind: a control, or one direction of it, on one device.
struct Bindable {
  enum class Kind : std::uint8_t { key, mouse, pad, stick };

  std::string control;
  Kind kind = Kind::key;
  std::size_t share = 0;  ///< Of the keyboard.
  int way = -1;           ///< Of an axis's keys: up, left, down or right.
  std::string bound{};    ///< Words of a Binding.

  /// Such as "keys 1 up". Profiles hold it.
  std::string part() const;
  /// Such as "Move up".
  std::string title() const;
};

struct Rebound {
  Text control, part, to;
};
ORRERY_DESCRIBE(Rebound, control, part, to);

/// A player's changes to a game's Controls. Those that fit none of its controls do nothing, and stay.
struct Rebindings {
  List<Rebound> changes;
};
ORRERY_DESCRIBE(Rebindings, changes);

std::vector<Bindable> bindables_of(const Controls& controls);
Controls rebound(Controls controls, const Rebindings& rebindings);

/// Binds `what`, which is one of `all`, to `to` alone. Whatever had that gets what it had in exchange, and is returned.
std::vector<Bindable> rebind(Rebindings& rebindings, const std::vector<Bindable>& all, const Bindable& what,
                             const std::string& to);

std::vector<std::string> words_in(const std::string& text);

}  // namespace orrery::app
