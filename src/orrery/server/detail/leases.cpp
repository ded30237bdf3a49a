#include "orrery/server/detail/leases.hpp"

namespace orrery::serving {

bool evict_if_silent(Sql& sql, std::int64_t server, double lease_seconds) {
  if (sql.seconds_connected() >= lease_seconds) {
    sql.change("DELETE FROM servers WHERE id = $1 AND seen_at < $2",
               {server, sql.now() - static_cast<std::int64_t>(lease_seconds * 1000)});
  }
  return sql.rows("SELECT 1 FROM servers WHERE id = $1", {server}).empty();
}

}  // namespace orrery::serving
