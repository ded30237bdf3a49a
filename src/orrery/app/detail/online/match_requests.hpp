#pragma once

#include "orrery/app/detail/launch.hpp"
#include "orrery/app/online_play.hpp"

// What the commands `host` and `join` ask for. Each throws WrongUsage for what the game or the world does not allow.

namespace orrery::app {

HostRequest host_request_of(const Launch& launch, const World& start);
JoinRequest join_request_of(const Launch& launch);
NetworkConditions conditions_of(const OnlineRequest& asked);

}  // namespace orrery::app
