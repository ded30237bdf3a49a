#pragma once

#include "orrery/server/detail/database/sql.hpp"

// What the rest of a server asks of accounts. These block, so they are for a Database's jobs. Each may be run twice.

namespace orrery::serving {

/// Ends the account's login, if it is at that server. A ticket then logs it in once, at any server, for half a minute.
void release_account(Sql& sql, std::int64_t account, std::int64_t server, const std::string& ticket = {});
/// It does not block.
std::string new_ticket();

/// What two names must not share: it sees through capitals and the like. It does not block.
std::string name_key(std::string_view name);

/// Leaves it for the server that the character is on. Returns false if it is on none.
bool forward_whisper(Sql& sql, const std::string& from, const std::string& to, const std::string& text);

}  // namespace orrery::serving
