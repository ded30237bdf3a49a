#include "orrery/server/detail/database/migrations.hpp"

#include <algorithm>

#include "orrery/archive/detail/printable.hpp"

namespace orrery::serving {
namespace {

constexpr std::int64_t running_milliseconds = 15'000;

}  // namespace

std::int64_t version_of(Connection& sql, const std::string& game, std::int64_t latest, IfMissing if_missing) {
  const std::vector<std::string> tables = sql.tables();
  if (tables.empty() && if_missing == IfMissing::refuse) throw SqlError{"it is empty: no server has used it"};
  if (tables.empty()) return 0;
  const bool is_ours = std::ranges::find(tables, "orrery_schema") != tables.end();
  const std::vector<SqlRow> rows =
      is_ours ? sql.rows("SELECT version, game FROM orrery_schema") : std::vector<SqlRow>{};
  if (rows.size() != 1 || rows[0].integer(0) < 1) {
    throw SqlError{"it holds another program's tables; give the server a database of its own"};
  }
  if (rows[0].text(1) != game) {
    throw SqlError{concat("it belongs to the game \"", archive::printable(rows[0].text(1)), "\", not \"", game, '"')};
  }
  if (rows[0].integer(0) > latest) {
    throw SqlError{concat("a later release has brought its tables to version ", rows[0].integer(0),
                          ", and this one knows only up to ", latest, "; update the game")};
  }
  return rows[0].integer(0);
}

// Each table's first column is its key, which a backup pages by. Times are milliseconds since 1970.
std::span<const Migration> migrations() {
  static const std::vector<Migration> all{
      // 1: the world and its accounts.
      {"CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
       R"(CREATE TABLE servers (id BIGINT PRIMARY KEY, address TEXT NOT NULL, runs_all BIGINT NOT NULL,
            written BIGINT NOT NULL, seen_at BIGINT NOT NULL))",
       "CREATE TABLE levels (name TEXT PRIMARY KEY, server BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE)",
       R"(CREATE TABLE accounts (id BIGINT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE,
            password TEXT NOT NULL, made_at BIGINT NOT NULL DEFAULT 0, origin TEXT NOT NULL DEFAULT '',
            banned_until BIGINT NOT NULL DEFAULT 0, banned_for TEXT NOT NULL DEFAULT '',
            ticket TEXT UNIQUE, ticket_until BIGINT NOT NULL DEFAULT 0, login BIGINT NOT NULL DEFAULT 0,
            server BIGINT REFERENCES servers ON DELETE SET NULL))",
       "CREATE INDEX accounts_by_server ON accounts (server)",
       R"(CREATE TABLE characters (id BIGINT PRIMARY KEY, account BIGINT NOT NULL REFERENCES accounts,
            name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE, choices BLOB, level TEXT NOT NULL DEFAULT '', state BLOB,
            made_at BIGINT NOT NULL DEFAULT 0, deleted_at BIGINT,
            server BIGINT REFERENCES servers ON DELETE SET NULL))",
       "CREATE INDEX characters_by_account ON characters (account)",
       "CREATE INDEX characters_by_server ON characters (server)",
       "CREATE TABLE things (id BIGINT PRIMARY KEY, level TEXT NOT NULL, state BLOB NOT NULL)",
       "CREATE INDEX things_by_level ON things (level)",
       "CREATE TABLE parcels (id BIGINT PRIMARY KEY, recipient BIGINT NOT NULL, state BLOB NOT NULL)",
       "CREATE INDEX parcels_by_recipient ON parcels (recipient)",
       "CREATE TABLE lots (id BIGINT PRIMARY KEY, state BLOB NOT NULL)",
       "CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",
       "INSERT INTO counters (name, value) VALUES ('lots', 0)"},
      // 2: orders for servers.
      {R"(CREATE TABLE orders (id BIGINT PRIMARY KEY, server BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
            place BIGINT NOT NULL, kind TEXT NOT NULL, target TEXT NOT NULL, sender TEXT NOT NULL, words TEXT NOT NULL))",
       "CREATE INDEX orders_by_server ON orders (server, place)"},
      // 3: leaderboards. A run outlives its replay, so that no other account can ever claim it.
      {"CREATE TABLE runs (id TEXT PRIMARY KEY, account BIGINT NOT NULL REFERENCES accounts, replay BLOB)",
       "CREATE INDEX runs_by_account ON runs (account)",
       R"(CREATE TABLE scores (id BIGINT PRIMARY KEY, board TEXT NOT NULL, account BIGINT NOT NULL REFERENCES accounts,
            score DOUBLE PRECISION NOT NULL, made_at BIGINT NOT NULL, run TEXT NOT NULL REFERENCES runs,
            UNIQUE (account, board)))",
       "CREATE INDEX scores_by_board ON scores (board, score)"},
  };
  return all;
}

void apply_steps(Connection& sql, const std::string& game, std::int64_t version, std::span<const Migration> steps) {
  if (version == 0) {
    sql.define("CREATE TABLE orrery_schema (version BIGINT NOT NULL, game TEXT NOT NULL)");
    sql.change("INSERT INTO orrery_schema (version, game) VALUES (0, $1)", {game});
  }
  for (const Migration& step : steps.subspan(version)) {
    for (const char* statement : step) sql.define(statement);
  }
  sql.change("UPDATE orrery_schema SET version = $1", {static_cast<std::int64_t>(steps.size())});
}

void migrate(Connection& sql, const std::string& game, std::span<const Migration> steps, IfMissing if_missing) {
  const std::int64_t latest = std::ssize(steps);
  const std::int64_t found = version_of(sql, game, latest, if_missing);
  sql.adopt();
  if (found == latest) return;
  sql.overhaul([&] {
    const std::int64_t version = version_of(sql, game, latest, if_missing);  // Another may have been quicker.
    if (version == latest) return;
    if (version > 0 &&
        !sql.rows("SELECT 1 FROM servers WHERE seen_at > $1", {sql.now() - running_milliseconds}).empty()) {
      throw SqlError{"its tables need updating, but a server of an earlier release is using them; stop that first"};
    }
    apply_steps(sql, game, version, steps);
  });
}

}  // namespace orrery::serving
