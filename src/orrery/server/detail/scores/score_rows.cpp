#include "orrery/server/detail/scores/score_rows.hpp"

namespace orrery::serving {
namespace {

struct RunIsAnothers {};

/// Scores times this are in rising order from the best.
double sign_of(const BoardRule& board) { return board.is_lowest_first ? 1 : -1; }

void keep_if_best(Sql& sql, std::int64_t account, const Earned& earned, const Bytes& replay) {
  sql.change("INSERT INTO runs (id, account) VALUES ($1, $2) ON CONFLICT DO NOTHING", {earned.run, account});
  if (sql.rows("SELECT 1 FROM runs WHERE id = $1 AND account = $2", {earned.run, account}).empty())
    throw RunIsAnothers{};
  const std::size_t kept = sql.change(
      "INSERT INTO scores (id, board, account, score, made_at, run) VALUES ($1, $2, $3, $4, $5, $6) "
      "ON CONFLICT (account, board) DO UPDATE SET score = $4, made_at = $5, run = $6 WHERE $4 * $7 < scores.score * $7",
      {new_id(), earned.board.name, account, earned.score, sql.now(), earned.run, sign_of(earned.board)});
  if (kept == 0) return;
  sql.change("UPDATE runs SET replay = $2 WHERE id = $1", {earned.run, replay});
  sql.change(
      "UPDATE runs SET replay = NULL WHERE account = $1 AND replay IS NOT NULL "
      "AND id NOT IN (SELECT run FROM scores WHERE account = $1)",
      {account});
}

std::uint32_t place_of(Sql& sql, std::int64_t account, const BoardRule& board) {
  return static_cast<std::uint32_t>(
      1 + sql.rows("SELECT count(*) FROM scores AS own JOIN scores AS other ON other.board = own.board "
                   "JOIN accounts ON accounts.id = other.account "
                   "WHERE own.account = $1 AND own.board = $2 AND banned_until <= $4 "
                   "AND (other.score * $3, other.made_at, other.id) < (own.score * $3, own.made_at, own.id)",
                   {account, board.name, sign_of(board), sql.now()})[0]
              .integer(0));
}

}  // namespace

std::optional<List<VerifiedScore>> keep_scores(Sql& sql, std::int64_t account, std::span<const Earned> earned,
                                               const Bytes& replay) {
  try {
    sql.transaction([&] {
      for (const Earned& each : earned) keep_if_best(sql, account, each, replay);
    });
  } catch (const RunIsAnothers&) {
    return std::nullopt;
  }
  List<VerifiedScore> scores;
  for (const Earned& each : earned) scores.push_back({each.board.name, each.score, place_of(sql, account, each.board)});
  return scores;
}

Leaderboard read_board(Sql& sql, const BoardRule& board) {
  const std::string statement = concat(
      "SELECT name, score FROM scores JOIN accounts ON accounts.id = account WHERE board = $1 AND banned_until <= $2 ",
      "ORDER BY score", board.is_lowest_first ? "" : " DESC", ", scores.made_at, scores.id LIMIT $3");
  Leaderboard read{board.name};
  for (const SqlRow& row : sql.rows(statement.c_str(), {board.name, sql.now(), std::int64_t{board.length}})) {
    read.standings.push_back({row.text(0), row.real(1)});
  }
  return read;
}

}  // namespace orrery::serving
