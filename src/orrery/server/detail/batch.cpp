#include "orrery/server/detail/batch.hpp"

#include "orrery/server/detail/accounts/logins.hpp"

namespace orrery::serving {
namespace {

std::string level_of(const std::optional<Keepsake>& keepsake) {
  return keepsake ? std::string{keepsake->level().view()} : "";
}

void write_parcels(Sql& sql, const Game& game, const List<Parcel>& parcels) {
  for (const Parcel& parcel : parcels) {
    sql.change("INSERT INTO parcels (id, recipient, state) VALUES ($1, $2, $3)",
               {new_id(), static_cast<std::int64_t>(parcel.to), pack(game, {parcel.contents})});
  }
}

void write_lots(Sql& sql, const Game& game, const detail::Outbox& outbox) {
  if (outbox.lots.empty() && outbox.claims.empty()) return;
  // This also has servers that claim the same lots take turns.
  sql.change("UPDATE counters SET value = value + 1 WHERE name = 'lots'");
  for (const Bundle& lot : outbox.lots) {
    sql.change("INSERT INTO lots (id, state) VALUES ($1, $2)", {new_id(), pack(game, {lot})});
  }
  for (const detail::LotClaim& claim : outbox.claims) {
    const bool has_won = sql.change("DELETE FROM lots WHERE id = $1", {static_cast<std::int64_t>(claim.lot)}) == 1;
    write_parcels(sql, game, has_won ? claim.won : claim.lost);
  }
}

void write_rows(Sql& sql, const Game& game, std::int64_t server, const Batch& batch) {
  for (const auto& [id, keepsake] : batch.characters) {
    sql.change("UPDATE characters SET level = $2, state = $3 WHERE id = $1",
               {id, level_of(keepsake), keepsake ? SqlValue{pack(game, *keepsake)} : SqlValue{}});
  }
  for (const auto& [id, keepsake] : batch.things) {
    sql.change("DELETE FROM things WHERE id = $1", {id});
    if (!keepsake) continue;
    sql.change("INSERT INTO things (id, level, state) VALUES ($1, $2, $3)",
               {id, level_of(keepsake), pack(game, *keepsake)});
  }
  for (const std::int64_t id : batch.delivered) sql.change("DELETE FROM parcels WHERE id = $1", {id});
  write_parcels(sql, game, batch.outbox.parcels);
  write_lots(sql, game, batch.outbox);
  for (const Batch::Release& release : batch.releases) {
    sql.change("UPDATE characters SET server = NULL WHERE account = $1 AND server = $2", {release.account, server});
    if (release.logs_out) release_account(sql, release.account, server, release.ticket);
  }
}

void read_lots(Sql& sql, const Game& game, const Seen& seen, News& news) {
  news.lots_version = sql.rows("SELECT value FROM counters WHERE name = 'lots'").at(0).integer(0);
  if (news.lots_version == seen.lots_version) return;
  std::unordered_set<std::int64_t> gone = seen.lots;
  for (const SqlRow& lot : sql.rows("SELECT id FROM lots")) {
    if (gone.erase(lot.integer(0)) != 0) continue;
    for (const SqlRow& row : sql.rows("SELECT state FROM lots WHERE id = $1", {lot.integer(0)})) {
      news.lots.push_back({lot.integer(0), 0, {game, row.bytes(0)}});
    }
  }
  news.lots_gone.assign(gone.begin(), gone.end());
}

}  // namespace

bool write_batch(Sql& sql, const Game& game, std::int64_t server, const Batch& batch) {
  bool is_written = false;
  sql.transaction([&] {
    is_written = sql.change("UPDATE servers SET written = $2, seen_at = $3 WHERE id = $1 AND written = $4",
                            {server, batch.number, sql.now(), batch.number - 1}) == 1;
    if (is_written) return write_rows(sql, game, server, batch);
    // An earlier try may have committed without the answer getting back.
    is_written = !sql.rows("SELECT 1 FROM servers WHERE id = $1 AND written = $2", {server, batch.number}).empty();
  });
  return is_written;
}

News read_news(Sql& sql, const Game& game, std::int64_t server, double lease_seconds, const Seen& seen) {
  News news;
  for (const SqlRow& row : sql.rows("SELECT parcels.id, recipient, parcels.state FROM characters "
                                    "JOIN parcels ON recipient = characters.id WHERE server = $1",
                                    {server})) {
    if (!seen.parcels.contains(row.integer(0)))
      news.parcels.push_back({row.integer(0), row.integer(1), {game, row.bytes(2)}});
  }
  read_lots(sql, game, seen, news);
  for (const SqlRow& row : sql.rows("SELECT name, address FROM levels JOIN servers ON servers.id = server "
                                    "WHERE server <> $1 AND seen_at >= $2",
                                    {server, sql.now() - static_cast<std::int64_t>(lease_seconds * 1000)})) {
    news.addresses[row.text(0)] = row.text(1);
  }
  return news;
}

}  // namespace orrery::serving
