#include "orrery/server/detail/database/migrations.hpp"

#include <gmock/gmock.h>

#include <future>
#include <sstream>

#include "archive/scratch_folder.hpp"
#include "databases.hpp"
#include "orrery/server/detail/accounts/account_rows.hpp"
#include "orrery/server/detail/accounts/hasher.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::HasSubstr;

struct Migrations : testing::TestWithParam<Engine> {
  std::string refusal(const std::string& game = "game") const { return to_string(open_sql(database.url(), game).errors()); }
  std::int64_t version() const { return sql->rows("SELECT version FROM orrery_schema").at(0).integer(0); }

  /// The tables with their columns.
  static std::map<std::string, std::vector<std::string>> shape_of(Connection& connection) {
    std::map<std::string, std::vector<std::string>> shape;
    for (const std::string& table : connection.tables()) shape[table] = connection.columns_of(table);
    return shape;
  }

  void expect_latest() const {
    const TestDatabase fresh{GetParam()};
    EXPECT_EQ(shape_of(*sql), shape_of(**open_connection(fresh.url(), "game", IfMissing::make)));
    EXPECT_EQ(version(), std::ssize(migrations()));
  }

  void expect_refused_untouched(const char* why) const {
    const std::string before = contents_of(database.url());
    const auto shape = shape_of(*sql);
    EXPECT_THAT(refusal(), HasSubstr(why));
    EXPECT_EQ(shape_of(*sql), shape);
    EXPECT_EQ(contents_of(database.url()), before);
  }

  TestDatabase database{GetParam()};
  std::unique_ptr<Connection> sql = connection_to(database.url(), IfMissing::make);
};
ON_BOTH_DATABASES(Migrations);

TEST_P(Migrations, EachEarlierVersionOpensWithItsRows) {
  for (std::size_t count = 1; count < migrations().size(); ++count) {
    const TestDatabase old{GetParam()};
    sql = connection_to(old.url(), IfMissing::make);
    migrate(*sql, "game", migrations().first(count), IfMissing::make);
    sql->change("INSERT INTO things (id, level, state) VALUES (5, 'town', $1)", {Bytes{std::byte{7}}});
    EXPECT_EQ(version(), count);
    EXPECT_EQ((*open_sql(old.url(), "game"))->rows("SELECT state FROM things").at(0).bytes(0), Bytes{std::byte{7}});
    expect_latest();
  }
}

TEST_P(Migrations, TheFrozenDatabaseOpensAndItsAccountLogsIn) {
  std::istringstream statements{contents_of(ORRERY_FIXTURES "/v3-database.sql")};
  for (std::string statement; std::getline(statements, statement);) {
    if (!statement.starts_with("--")) sql->define(statement);
  }
  ASSERT_EQ(refusal(), "");
  expect_latest();

  const StoredAccount account = find_account(*sql, "ZOË O'NEILL").value();
  Hasher hasher{{.password_memory_bytes = 8192, .password_passes = 1}};
  const auto password = std::make_shared<const Password>("correct horse");
  bool matches = false;
  hasher.post({"", password, account.password_hash, [&](const Hashed& hashed) { matches = hashed.matches; }});
  hasher.settle();
  hasher.poll();
  EXPECT_TRUE(matches);
  EXPECT_EQ(claim_account(*sql, {.id = 1, .server = 9}, account.id, "").characters.at(0).name, "Zed");
}

TEST_P(Migrations, OneThatFailsLeavesAllAsItWas) {
  migrate(*sql, "game", migrations().first(1), IfMissing::make);
  const auto shape = shape_of(*sql);
  std::vector<Migration> steps{migrations().begin(), migrations().end()};
  steps.push_back({"UPDATE counters SET value = 9", "ALTER TABLE lots ADD COLUMN price BIGINT", "DROP TABLE nothing_here"});
  EXPECT_THROW(migrate(*sql, "game", steps, IfMissing::make), SqlError);
  EXPECT_EQ(shape_of(*sql), shape);
  EXPECT_EQ(version(), 1);
  EXPECT_EQ(sql->rows("SELECT value FROM counters")[0].integer(0), 0);
}

TEST_P(Migrations, SeveralServersMayStartAtOnce) {
  std::vector<std::future<std::string>> starts(4);
  for (auto& start : starts) start = std::async(std::launch::async, [this] { return refusal(); });
  for (auto& start : starts) EXPECT_EQ(start.get(), "");
  expect_latest();
}

TEST_P(Migrations, NoneRunsUnderAnOlderServer) {
  migrate(*sql, "game", migrations().first(1), IfMissing::make);
  sql->change("INSERT INTO servers VALUES (1, 'town', 1, 0, $1)", {sql->now()});
  expect_refused_untouched("stop that first");
  sql->change("UPDATE servers SET seen_at = 0");
  EXPECT_EQ(refusal(), "");
}

TEST_P(Migrations, AnotherProgramsIsRefused) {
  sql->define("CREATE TABLE recipes (name TEXT)");
  expect_refused_untouched("another program's");
}

TEST_P(Migrations, AnotherGamesIsRefused) {
  ASSERT_EQ(refusal("chess"), "");
  expect_refused_untouched("belongs to the game \"chess\"");
}

TEST_P(Migrations, ALaterReleasesIsRefused) {
  ASSERT_EQ(refusal(), "");
  sql->change("UPDATE orrery_schema SET version = version + 1");
  expect_refused_untouched("update the game");
}

}  // namespace
}  // namespace orrery::test
