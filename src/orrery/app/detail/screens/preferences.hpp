#pragma once

#include <cstdint>

#include "orrery/core/describe.hpp"
#include "orrery/core/text.hpp"

namespace orrery::app {

/// What the ready screens keep in the profile, besides Volumes and Rebindings.
struct MenuPreferences {
  Text name;
  bool fullscreen = false;
  float scale = 1;

  Text port = "7777", relay;
  bool uses_relay = false, is_lockstep = false;
  std::uint32_t players = 2;

  Text server, account;  ///< The latest to be played on.
  bool shows_names = true;
};
ORRERY_DESCRIBE(MenuPreferences, name, fullscreen, (scale, range(0.5, 2)), port, relay, uses_relay, is_lockstep,
                players, server, account, shows_names);

}  // namespace orrery::app
