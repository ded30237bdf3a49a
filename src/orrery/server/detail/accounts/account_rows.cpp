#include "orrery/server/detail/accounts/account_rows.hpp"

#include <array>

#include "orrery/net/detail/sodium.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/leases.hpp"
#include "orrery/server/detail/refusals.hpp"

namespace orrery::serving {
namespace {

constexpr std::int64_t ticket_milliseconds = 30'000, day_milliseconds = 86'400'000;
/// Deleted characters are kept, so making them is limited too: to this many times a full roster, each day.
constexpr std::int64_t rosters_a_day = 4;
constexpr const char* login_has_ended = "this login has ended; connect again";

using Token = std::array<unsigned char, 24>;

std::string to_hex(const Token& token) {
  std::array<char, 2 * sizeof token + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), token.data(), token.size());
}

std::string hash_of_ticket(std::string_view ticket) {
  Token hash{};
  crypto_generichash(hash.data(), hash.size(), net::raw(ticket.data()), ticket.size(), nullptr, 0);
  return to_hex(hash);
}

Verdict granted(Sql& sql, std::int64_t account, const std::string& name = {}) {
  Verdict verdict{.account = account, .account_name = name};
  for (const SqlRow& row :
       sql.rows("SELECT name, choices FROM characters WHERE account = $1 AND deleted_at IS NULL ORDER BY made_at, id",
                {account})) {
    verdict.characters.push_back({row.text(0), row.bytes(1)});
  }
  return verdict;
}

Verdict in_transaction(Sql& sql, const std::function<Verdict()>& work) {
  Verdict verdict;
  sql.transaction([&] { verdict = work(); });
  return verdict;
}

/// It keeps the account's row locked until the transaction ends.
bool is_logged_in(Sql& sql, std::int64_t account, std::int64_t server) {
  return sql.change("UPDATE accounts SET login = login WHERE id = $1 AND server = $2", {account, server}) == 1;
}

/// `ticket` is the hash that the account must still have, or empty.
Verdict take_login(Sql& sql, const Claim& claim, std::int64_t account, const std::string& ticket) {
  const std::int64_t now = sql.now();
  const std::vector<SqlRow> taken = sql.rows(
      "UPDATE accounts SET server = $2, login = $3, origin = $4, ticket = NULL "
      "WHERE id = $1 AND server IS NULL AND banned_until <= $5 AND ($6 = '' OR ticket = $6) RETURNING name",
      {account, claim.server, claim.id, claim.origin, now, ticket});
  if (!taken.empty()) return granted(sql, account, taken[0].text(0));
  const std::vector<SqlRow> bans =
      sql.rows("SELECT banned_until, banned_for FROM accounts WHERE id = $1 AND banned_until > $2", {account, now});
  if (!bans.empty()) return {ban_notice(bans[0].integer(0), now, bans[0].text(1))};
  return {"that account is already logged in; if it has just left, try again in a few seconds"};
}

}  // namespace

std::string new_ticket() {
  net::start_sodium();
  Token token{};
  randombytes_buf(token.data(), token.size());
  return to_hex(token);
}

void release_account(Sql& sql, std::int64_t account, std::int64_t server, const std::string& ticket) {
  sql.change("UPDATE accounts SET server = NULL, ticket = $3, ticket_until = $4 WHERE id = $1 AND server = $2",
             {account, server, ticket.empty() ? SqlValue{} : hash_of_ticket(ticket),
              ticket.empty() ? 0 : sql.now() + ticket_milliseconds});
}

std::optional<StoredAccount> find_account(Sql& sql, std::string_view name) {
  const std::vector<SqlRow> rows =
      sql.rows("SELECT id, name, password, origin FROM accounts WHERE name_key = $1", {name_key(name)});
  if (rows.empty()) return std::nullopt;
  return StoredAccount{rows[0].integer(0), rows[0].text(1), rows[0].text(2), rows[0].text(3)};
}

Verdict make_account(Sql& sql, const Claim& claim, const std::string& name, const std::string& password_hash) {
  const std::int64_t account = new_id();
  const std::size_t made = sql.change(
      "INSERT INTO accounts (id, name, name_key, password, made_at, origin, login, server) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
      {account, name, name_key(name), password_hash, sql.now(), claim.origin, claim.id, claim.server});
  return made == 1 ? Verdict{.account = account, .account_name = name} : Verdict{name_is_taken};
}

Verdict claim_account(Sql& sql, const Claim& claim, std::int64_t account, const std::string& new_hash) {
  for (const SqlRow& row :
       sql.rows("SELECT server FROM accounts WHERE id = $1 AND server <> $2", {account, claim.server})) {
    evict_if_silent(sql, row.integer(0), claim.lease_seconds);
  }
  return in_transaction(sql, [&] {
    if (!new_hash.empty()) sql.change("UPDATE accounts SET password = $2 WHERE id = $1", {account, new_hash});
    return take_login(sql, claim, account, "");
  });
}

Verdict claim_by_ticket(Sql& sql, const Claim& claim, std::string_view ticket) {
  const std::string hash = hash_of_ticket(ticket);
  const std::vector<SqlRow> rows =
      sql.rows("SELECT id FROM accounts WHERE ticket = $1 AND ticket_until > $2", {hash, sql.now()});
  if (rows.empty()) return {"that ticket has been used, or has run out; log in again"};
  return in_transaction(sql, [&] { return take_login(sql, claim, rows[0].integer(0), hash); });
}

void withdraw(Sql& sql, const Claim& claim) {
  sql.change("UPDATE accounts SET server = NULL WHERE server = $1 AND login = $2", {claim.server, claim.id});
}

Verdict add_character(Sql& sql, std::int64_t account, std::int64_t server, const StoredCharacter& character,
                      std::uint32_t most_characters) {
  return in_transaction(sql, [&]() -> Verdict {
    if (!is_logged_in(sql, account, server)) return {login_has_ended};
    const std::int64_t now = sql.now();
    const SqlRow counts = sql.rows(
        "SELECT count(*) - count(deleted_at), count(CASE WHEN made_at > $2 THEN 1 END), max(made_at) "
        "FROM characters WHERE account = $1",
        {account, now - day_milliseconds})[0];
    if (counts.integer(0) >= most_characters) {
      return {concat("an account may have ", most_characters, " characters; delete one first")};
    }
    if (counts.integer(1) >= rosters_a_day * most_characters) {
      return {"this account has made too many characters today; try again tomorrow"};
    }
    const std::int64_t made_at = std::max(now, counts.integer(2) + 1);  // It gives the roster its order.
    const std::size_t made = sql.change(
        "INSERT INTO characters (id, account, name, name_key, choices, made_at) VALUES ($1, $2, $3, $4, $5, $6) "
        "ON CONFLICT DO NOTHING",
        {new_id(), account, character.name, name_key(character.name), character.choices, made_at});
    return made == 1 ? granted(sql, account) : Verdict{name_is_taken};
  });
}

Verdict hide_character(Sql& sql, std::int64_t account, std::int64_t server, std::string_view name) {
  return in_transaction(sql, [&]() -> Verdict {
    if (!is_logged_in(sql, account, server)) return {login_has_ended};
    const std::vector<SqlRow> rows =
        sql.rows("SELECT id FROM characters WHERE account = $1 AND name_key = $2", {account, name_key(name)});
    if (rows.empty()) return {"this account has no character of that name"};
    const std::int64_t id = rows[0].integer(0);
    // No name's key has a space.
    const std::size_t hidden =
        sql.change("UPDATE characters SET name_key = $2, deleted_at = $3 WHERE id = $1 AND server IS NULL",
                   {id, concat("deleted ", id), sql.now()});
    return hidden == 1 ? granted(sql, account) : Verdict{"that character is in the world; log off first"};
  });
}

std::string ban_notice(std::int64_t until, std::int64_t now, std::string_view reason) {
  const std::string lasting =
      until == for_ever ? "" : concat(" for ", span_of_time(static_cast<double>(until - now) / 1000));
  return concat("this account is banned", lasting, reason.empty() ? "" : ": ", reason);
}

}  // namespace orrery::serving
