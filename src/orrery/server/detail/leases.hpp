#pragma once

#include "orrery/server/detail/database/sql.hpp"

// A server owns levels, logins and characters through its row in `servers`. Each transaction in which it saves begins
// by changing that row, so deleting the row shuts it out for good, and frees all that it had.

namespace orrery::serving {

/// Deletes the row of a server that has been silent for a lease, and returns whether it is gone. An outage silences
/// all servers alike, so it does nothing unless this connection has lasted that long too.
bool evict_if_silent(Sql& sql, std::int64_t server, double lease_seconds);

}  // namespace orrery::serving
