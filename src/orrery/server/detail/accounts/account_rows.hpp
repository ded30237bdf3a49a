#pragma once

#include <optional>

#include "orrery/server/detail/database/sql.hpp"

// Accounts and characters as the database holds them. These block, so they are for a Database's jobs.

namespace orrery::serving {

struct StoredAccount {
  std::int64_t id = 0;
  std::string name{}, password_hash{};
  std::string origin{};  ///< Of its latest login.
};

struct StoredCharacter {
  std::string name;
  Bytes choices;
};

/// One try at logging in to one server.
struct Claim {
  std::int64_t id = 0, server = 0;
  std::string origin;
  double lease_seconds = 0;
};

struct Verdict {
  std::string refusal{};  ///< Empty if it was done.
  std::int64_t account = 0;
  std::string account_name{};
  std::vector<StoredCharacter> characters{};
};

inline constexpr const char* name_is_taken = "that name, or one much like it, is taken";
inline constexpr std::int64_t for_ever = INT64_MAX;

std::optional<StoredAccount> find_account(Sql& sql, std::string_view name);

// Each of these logs the account in.
Verdict make_account(Sql& sql, const Claim& claim, const std::string& name, const std::string& password_hash);
Verdict claim_account(Sql& sql, const Claim& claim, std::int64_t account, const std::string& new_hash);
Verdict claim_by_ticket(Sql& sql, const Claim& claim, std::string_view ticket);
/// Ends the login that the claim made, if it made one, and no other.
void withdraw(Sql& sql, const Claim& claim);

Verdict add_character(Sql& sql, std::int64_t account, std::int64_t server, const StoredCharacter& character,
                      std::uint32_t most_characters);
/// It keeps the row, under a key that no name has.
Verdict hide_character(Sql& sql, std::int64_t account, std::int64_t server, std::string_view name);

/// What a banned player is told.
std::string ban_notice(std::int64_t until, std::int64_t now, std::string_view reason);

}  // namespace orrery::serving
