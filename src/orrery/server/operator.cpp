#include "orrery/server/operator.hpp"

#include <chrono>
#include <thread>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/server/detail/accounts/account_rows.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/accounts/names.hpp"
#include "orrery/server/detail/database/connection.hpp"
#include "orrery/server/detail/orders.hpp"

namespace orrery {
namespace {

using namespace serving;

constexpr std::size_t most_text_bytes = 400;

/// Returns what `work` does, or the error that it throws.
template <class Returned, class Work>
Returned guarded(const Work& work) {
  try {
    return work();
  } catch (const SqlError& error) {
    return Errors{{.message = concat("the database failed: ", error.what())}};
  } catch (const Fault& fault) {
    return Errors{{.message = fault.what()}};
  }
}

std::string in_quotes(std::string_view name) { return concat('"', archive::printable(name), '"'); }

std::string as_one_line(const std::string& text) {
  if (text.size() > most_text_bytes)
    fail(concat("the text has ", text.size(), " bytes, and the limit is ", most_text_bytes));
  return archive::printable(text, most_text_bytes);
}

StoredAccount account_of(Sql& sql, std::string_view who) {
  const auto takes = [&who](std::string_view prefix) {
    return who.starts_with(prefix) && (who.remove_prefix(prefix.size()), true);
  };
  const bool is_account = takes("account:"), is_character = !is_account && takes("character:");
  const std::optional<StoredAccount> named = is_character ? std::nullopt : find_account(sql, who);
  const std::vector<SqlRow> owners = sql.rows(
      "SELECT accounts.id, accounts.name FROM characters JOIN accounts ON accounts.id = account "
      "WHERE characters.name_key = $1",
      {name_key(who)});
  if (is_account || owners.empty()) {
    if (named) return *named;
    fail(concat("there is no ",
                is_account     ? "account"
                : is_character ? "character"
                               : "account or character",
                " called ", in_quotes(who)));
  }
  if (named && named->id != owners[0].integer(0)) {
    fail(concat(in_quotes(who), " is an account, and also a character of the account ", in_quotes(owners[0].text(1)),
                "; put account: or character: before the name"));
  }
  return {owners[0].integer(0), owners[0].text(1)};
}

/// Returns whether it was logged in, or on its way between two servers.
bool throw_out(Sql& sql, std::int64_t account, const std::string& notice) {
  const std::size_t tickets =
      sql.change("UPDATE accounts SET ticket = NULL WHERE id = $1 AND ticket IS NOT NULL AND ticket_until > $2",
                 {account, sql.now()});
  for (const SqlRow& row : sql.rows("SELECT server FROM accounts WHERE id = $1 AND server IS NOT NULL", {account})) {
    return leave_order(sql, row.integer(0), {.kind = Order::kick, .target = concat(account), .words = notice});
  }
  return tickets > 0;
}

ServerListing listing_of(Sql& sql, const SqlRow& server, std::int64_t now) {
  ServerListing listing{.address = server.text(1),
                        .seconds_silent = static_cast<double>(now - server.integer(3)) / 1000};
  if (server.integer(2) == 0) {
    for (const SqlRow& row : sql.rows("SELECT name FROM levels WHERE server = $1 ORDER BY name", {server.integer(0)})) {
      listing.levels.push_back(row.text(0));
    }
  }
  for (const SqlRow& row :
       sql.rows("SELECT accounts.name, origin, characters.name, level FROM accounts LEFT JOIN characters "
                "ON account = accounts.id AND characters.server = $1 WHERE accounts.server = $1 ORDER BY accounts.name",
                {server.integer(0)})) {
    listing.logins.push_back({row.text(0), row.text(1), row.text(2), row.text(3)});
  }
  return listing;
}

std::vector<SqlRow> servers_of(Sql& sql) {
  return sql.rows("SELECT id, address, runs_all, seen_at FROM servers ORDER BY address, id");
}

bool is_silent(const SqlRow& server, std::int64_t now) {
  return ServerListing{.seconds_silent = static_cast<double>(now - server.integer(3)) / 1000}.is_silent();
}

/// Returns those that were told. One that is silent is told too, in case it wakes, but does not count.
std::vector<SqlRow> tell_servers(Sql& sql, const std::string& address, const Order& order) {
  const std::int64_t now = sql.now();
  std::vector<SqlRow> told;
  for (const SqlRow& server : servers_of(sql)) {
    if (!address.empty() && server.text(1) != address) continue;
    if (leave_order(sql, server.integer(0), order) && !is_silent(server, now)) told.push_back(server);
  }
  if (told.empty()) fail(address.empty() ? "no server is running" : "no server is running at " + in_quotes(address));
  return told;
}

}  // namespace

Result<Operator> Operator::open(const std::string& database, const std::string& game) {
  Result<std::unique_ptr<Connection>> connection = open_connection(database, game, IfMissing::refuse);
  if (!connection) return connection.errors();
  return Operator{std::move(*connection)};
}

Result<std::vector<ServerListing>> Operator::list() const {
  return guarded<Result<std::vector<ServerListing>>>([this] {
    std::vector<ServerListing> listings;
    for (const SqlRow& server : servers_of(*sql_)) listings.push_back(listing_of(*sql_, server, sql_->now()));
    return listings;
  });
}

Result<std::string> Operator::kick(const std::string& who, const std::string& reason) const {
  return guarded<Result<std::string>>([&] {
    const StoredAccount account = account_of(*sql_, who);
    const std::string notice = concat("an operator has removed you", reason.empty() ? "" : ": ", as_one_line(reason));
    if (!throw_out(*sql_, account.id, notice))
      fail(concat("the account ", in_quotes(account.name), " is not logged in"));
    return account.name;
  });
}

Result<std::string> Operator::ban(const std::string& who, const std::string& reason,
                                  std::optional<double> seconds) const {
  return guarded<Result<std::string>>([&] {
    require(!seconds || (*seconds > 0 && *seconds < 1e10), "a ban lasts more than no time, and less than 300 years");
    const StoredAccount account = account_of(*sql_, who);
    const std::string line = as_one_line(reason);
    const std::int64_t now = sql_->now(), until = seconds ? now + static_cast<std::int64_t>(*seconds * 1000) : for_ever;
    sql_->transaction([&] {
      sql_->change("UPDATE accounts SET banned_until = $2, banned_for = $3 WHERE id = $1", {account.id, until, line});
      throw_out(*sql_, account.id, ban_notice(until, now, line));
    });
    return account.name;
  });
}

Result<std::string> Operator::unban(const std::string& who) const {
  return guarded<Result<std::string>>([&] {
    const StoredAccount account = account_of(*sql_, who);
    if (sql_->change("UPDATE accounts SET banned_until = 0, banned_for = '' WHERE id = $1 AND banned_until > $2",
                     {account.id, sql_->now()}) == 0) {
      fail(concat("the account ", in_quotes(account.name), " is not banned"));
    }
    return account.name;
  });
}

Result<std::size_t> Operator::announce(const std::string& text) const {
  return guarded<Result<std::size_t>>([&] {
    const std::string line = as_one_line(text);
    require(line.find_first_not_of(' ') != line.npos, "there is nothing to announce");
    return tell_servers(*sql_, "", {.kind = Order::announce, .words = line}).size();
  });
}

Errors Operator::undelete(const std::string& account, const std::string& character, const std::string& new_name) const {
  return guarded<Errors>([&]() -> Errors {
    const StoredAccount owner = account_of(*sql_, "account:" + account);
    std::string others;
    for (const SqlRow& row : sql_->rows(
             "SELECT id, name FROM characters WHERE account = $1 AND deleted_at IS NOT NULL ORDER BY deleted_at DESC",
             {owner.id})) {
      others += concat(others.empty() ? "; it has deleted " : ", ", in_quotes(row.text(1)));
      if (name_key(row.text(1)) != name_key(character)) continue;
      const std::string name = new_name.empty() ? row.text(1) : tidy_name(new_name);
      if (const std::string fault = new_name.empty() ? "" : fault_of_name(name, {}); !fault.empty()) fail(fault);
      if (sql_->change("UPDATE characters SET name = $2, name_key = $3, deleted_at = NULL "
                       "WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM characters WHERE name_key = $3)",
                       {row.integer(0), name, name_key(name)}) == 0) {
        fail(concat("another character is called ", in_quotes(name), " now; give this one a new name"));
      }
      return {};
    }
    fail(concat("the account ", in_quotes(owner.name), " has no deleted character called ", in_quotes(character),
                others));
  });
}

Result<std::size_t> Operator::shut_down(const std::string& address, double most_seconds) const {
  return guarded<Result<std::size_t>>([&] {
    const std::vector<SqlRow> told = tell_servers(*sql_, address, {Order::stop});
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>{most_seconds};
    for (const SqlRow& server : told) {
      // A server deletes its row once it has saved everything.
      while (!sql_->rows("SELECT 1 FROM servers WHERE id = $1", {server.integer(0)}).empty()) {
        if (std::chrono::steady_clock::now() > deadline) {
          fail(concat("the server at ", in_quotes(server.text(1)), " has not stopped after ", most_seconds,
                      " seconds. If it is alive it still will; see its log"));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
      }
    }
    return told.size();
  });
}

}  // namespace orrery
