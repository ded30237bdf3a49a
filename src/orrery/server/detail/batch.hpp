#pragma once

#include <map>
#include <optional>
#include <unordered_set>

#include "orrery/server/detail/database/sql.hpp"
#include "orrery/server/detail/keepsake.hpp"
#include "orrery/world/detail/outbox.hpp"

// The database's side of the Ledger.

namespace orrery::serving {

/// All that a server writes in one transaction.
struct Batch {
  /// Frees the account's characters and, with `logs_out`, its login.
  struct Release {
    std::int64_t account = 0;
    bool logs_out = false;
    std::string ticket{};
  };

  std::int64_t number = 0;  ///< Of the server's batches, from 1.
  /// By id. A character with no keepsake has nothing, and a thing with none is gone.
  std::map<std::int64_t, std::optional<Keepsake>> characters, things;
  std::vector<std::int64_t> delivered;  ///< Parcels that are now part of those characters.
  detail::Outbox outbox;
  std::vector<Release> releases;
};

/// Commits it, unless that has been done. Returns false, and writes nothing, if the server has been evicted.
bool write_batch(Sql& sql, const Game& game, std::int64_t server, const Batch& batch);

/// What a server need not read again.
struct Seen {
  std::unordered_set<std::int64_t> parcels, lots;
  std::int64_t lots_version = -1;
};

/// What other servers, and this one's own batches, have changed.
struct News {
  struct Row {
    std::int64_t id = 0, recipient = 0;
    Unpacked state;
  };

  std::vector<Row> parcels, lots;  ///< The parcels are for this server's characters.
  std::vector<std::int64_t> lots_gone;
  std::int64_t lots_version = 0;
  std::map<std::string, std::string, std::less<>> addresses;  ///< Of the other live servers, by level.
};

News read_news(Sql& sql, const Game& game, std::int64_t server, double lease_seconds, const Seen& seen);

}  // namespace orrery::serving
