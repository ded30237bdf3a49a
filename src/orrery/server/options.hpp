#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

struct AccountRules {
  /// What no account or character may be called, besides "admin", "server" and the like.
  std::vector<std::string> reserved_names{};
  std::uint32_t most_characters = 8;
  /// Argon2id's. Lower them only for tests.
  std::size_t password_memory_bytes = std::size_t{64} << 20;
  std::uint32_t password_passes = 2;
};

/// A leaderboard that takes the `Scored` cues of that name.
struct BoardRule {
  std::string name;
  bool is_lowest_first = false;
  std::uint32_t length = 100;
  /// Whether a run counts if its player brought anything but the default. The server cannot tell how they came by it.
  bool allows_brings = false;
};

/// What one submitted replay may cost.
struct ReplayBudget {
  std::size_t most_bytes = std::size_t{2} << 20;
  double most_seconds_played = 7200;
  double most_seconds_of_work = 20;
};

struct ServerOptions {
  /// A SQLite file, which is made if it is missing, or a postgresql:// URL.
  std::string database;
  /// ADDRESS:PORT, as clients reach it. The database's other servers send them there.
  std::string address{};
  /// The maps, or names, of the levels that it runs. With none it runs them all, and must be the database's only
  /// server.
  std::vector<std::string> levels{};
  /// Whether it takes its levels from another server at once, rather than once that has been silent for a lease.
  bool takes_over = false;

  std::uint64_t seed = 0;
  std::uint32_t most_players = 2000;
  std::size_t bytes_per_second = 8000;  ///< To each client, with all headers.
  /// More players than this take turns at being sent to, in two rounds, three or four.
  std::uint32_t most_at_full_rate = 500;
  float save_seconds = 3;  ///< How far a character's saved progress may be behind.
  float log_off_seconds = 3;
  float silence_seconds = 10;  ///< After which a client counts as gone.
  float lease_seconds = 5;     ///< After which a server does.

  AccountRules accounts{};
  std::vector<BoardRule> boards{};
  ReplayBudget replays{};

  /// :PORT or 127.0.0.1:PORT for the Prometheus page, or empty for none.
  std::string metrics{};
  /// Gets each line of the log, which is one JSON object, on the thread that calls `update`. It must not block.
  std::function<void(std::string_view line)> log{};
};

}  // namespace orrery
