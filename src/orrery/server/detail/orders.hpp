#pragma once

#include "orrery/server/detail/database/sql.hpp"

namespace orrery::serving {

/// What one server is to do. It waits in the database, and goes if that server's row does.
struct Order {
  static constexpr const char *kick = "kick", *announce = "announce", *whisper = "whisper", *stop = "stop";

  std::string kind;
  /// The id of the account to kick, or the name of the character to whisper to.
  std::string target{};
  std::string sender{}, words{};
};

/// Returns false if there is no such server.
bool leave_order(Sql& sql, std::int64_t server, const Order& order);

}  // namespace orrery::serving
