#pragma once

#include "orrery/server/detail/residents.hpp"

namespace orrery::serving {

/// Has the hub pass on what characters say, to those within sight or to one. Both must outlive the hub's listening.
void open_chat(Hub& hub, Residents& residents);

}  // namespace orrery::serving
