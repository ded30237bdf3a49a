#include <gmock/gmock.h>

#include <barrier>
#include <future>
#include <thread>

#include "archive/scratch_folder.hpp"
#include "databases.hpp"
#include "orrery/server/detail/database/database.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::ElementsAre;
using testing::HasSubstr;

struct Statements : testing::TestWithParam<Engine> {
  std::unique_ptr<Sql> connect() const { return *open_sql(database.url(), "game"); }
  static void count(Sql& on, const std::string& name) {
    on.change("INSERT INTO counters VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET value = counters.value + 1",
              {name});
  }
  std::int64_t counted(const std::string& name) const {
    return sql->rows("SELECT sum(value) FROM counters WHERE name = $1", {name})[0].integer(0);
  }

  TestDatabase database{GetParam()};
  std::unique_ptr<Sql> sql = connect();
};
ON_BOTH_DATABASES(Statements);

TEST_P(Statements, ValuesComeBackAsTheyWentWhateverTheirOrder) {
  Bytes every_byte;
  for (int byte = 0; byte < 256; ++byte) every_byte.push_back(static_cast<std::byte>(byte));
  for (const SqlValue& value :
       SqlValues{{}, INT64_MIN, INT64_MAX, 0.1, -1e300, "", "'); DROP TABLE lots; -- \\ $2 é\n", Bytes{}, every_byte}) {
    EXPECT_EQ(sql->rows("SELECT $2, $1, $2", {value, std::int64_t{7}})[0].values,
              (SqlValues{std::int64_t{7}, value, std::int64_t{7}}));
  }
}

TEST_P(Statements, WhatIsNoTextIsMendedAlikeAndFailsNothing) {
  EXPECT_EQ(sql->rows("SELECT $1", {std::string{"a\0b\xff\xed\xa0", 6}})[0].text(0), "a�b���");
}

TEST_P(Statements, ATransactionIsAllOrNothing) {
  const auto twice = [&](const std::function<void()>& between) {
    sql->transaction([&] {
      count(*sql, "a");
      between();
      sql->transaction([&] { count(*sql, "a"); });
    });
  };
  EXPECT_THROW(twice([] { fail("no"); }), Fault);
  EXPECT_THROW(twice([&] { EXPECT_THROW(sql->change("INSERT INTO levels VALUES ('town', 1)"), SqlError); }), SqlError);
  EXPECT_EQ(counted("a"), 0);
  twice([&] { EXPECT_THAT(connect()->rows("SELECT 1 FROM counters WHERE name = 'a'"), testing::IsEmpty()); });
  EXPECT_EQ(counted("a"), 2);
  EXPECT_EQ(sql->change("UPDATE counters SET value = 0"), 2U);
}

TEST_P(Statements, ADeadlockIsRunAgain) {
  count(*sql, "a");
  count(*sql, "b");
  std::barrier both{2};
  const auto cross = [&](const char* first, const char* second) {
    const std::unique_ptr<Sql> own = connect();
    bool waits = GetParam() == Engine::postgresql;  // SQLite has one writer at a time.
    own->transaction([&] {
      count(*own, first);
      if (std::exchange(waits, false)) both.arrive_and_wait();
      count(*own, second);
    });
  };
  std::future<void> other = std::async(std::launch::async, cross, "a", "b");
  cross("b", "a");
  other.get();
  EXPECT_EQ(counted("a"), 3);
  EXPECT_EQ(counted("b"), 3);
}

TEST_P(Statements, ItConnectsAgainAfterAnOutage) {
  count(*sql, "a");
  database.go_away();
  EXPECT_THROW(count(*sql, "a"), SqlError);
  database.come_back();
  count(*sql, "a");
  EXPECT_EQ(counted("a"), 2);
}

TEST_P(Statements, ItsClockIsInMillisecondsSince1970) {
  const std::int64_t before = std::time(nullptr), now = sql->now();
  EXPECT_GE(now / 1000, before - 1);
  EXPECT_LE(now / 1000, std::time(nullptr) + 1);
}

TEST_P(Statements, InsistedJobsOutlastAnOutageInOrderAndQuestionsDoNot) {
  Database worker{connect()};
  std::vector<std::string> done;
  const auto job = [&](const std::string& name) {
    return [&done, name](Sql& on) -> Database::Sequel {
      count(on, name);
      return [&done, name] { done.push_back(name); };
    };
  };
  database.go_away();
  worker.insist(job("first"));
  worker.ask(job("asked"), [&] { done.emplace_back("failed"); });
  worker.insist(job("second"));
  worker.settle();
  worker.poll();
  EXPECT_TRUE(worker.is_away());
  EXPECT_NE(worker.last_error(), "");
  EXPECT_THAT(done, ElementsAre("failed"));

  database.come_back();
  while (worker.is_away()) std::this_thread::sleep_for(std::chrono::milliseconds{5});
  worker.ask(job("later"));
  worker.settle();
  worker.poll();
  EXPECT_THAT(done, ElementsAre("failed", "first", "second", "later"));
  EXPECT_EQ(worker.jobs_waiting(), 0U);
  EXPECT_EQ(counted("first") + counted("second") + counted("asked"), 2);
}

TEST_P(Statements, AJobsFaultIsThrownOnTheTicksThread) {
  Database worker{connect()};
  worker.insist([](Sql&) -> Database::Sequel { fail("a mistake"); });
  worker.settle();
  EXPECT_THROW(worker.poll(), Fault);
}

TEST(Sqlite, ItsFilesArePrivateAndItsCommitsDurable) {
  const ScratchFolder folder;
  const std::unique_ptr<Sql> sql = *open_sql(folder / "world", "game");
  EXPECT_THAT(folder.names(), ElementsAre("world", "world-shm", "world-wal"));
  using std::filesystem::perms;
  for (const std::string& name : folder.names()) {
    EXPECT_EQ(std::filesystem::status(folder / name).permissions(), perms::owner_read | perms::owner_write);
  }
  EXPECT_EQ(sql->rows("PRAGMA synchronous")[0].integer(0), 2);
}

TEST(Sqlite, AFileThatIsNoDatabaseIsLeftAlone) {
  const ScratchFolder folder;
  for (const std::string& contents : {std::string{"x"}, std::string{"my notes\n"}, std::string(9000, 'x')}) {
    set_contents(folder / "notes", contents);
    EXPECT_THAT(to_string(open_sql(folder / "notes", "game").errors()), HasSubstr("notes: it is not a database"));
    EXPECT_EQ(contents_of(folder / "notes"), contents);
  }
  EXPECT_THAT(to_string(open_sql(folder.path(), "game").errors()), HasSubstr("folder"));
  EXPECT_THAT(folder.names(), ElementsAre("notes"));
}

TEST(Postgresql, NoMessageHasThePassword) {
  const TestDatabase database{Engine::postgresql};
  const std::string url = database.url(), place = url.substr(url.find('@'));
  for (const char* start :
       {"postgresql://orrery:hunter2", "postgresql://orrery:hunter2%zz", "postgresql://orrery:x@hunter2",
        "postgresql://orrery:hunter2/hunter2", "mysql://orrery:hunter2", "password=hunter2 "}) {
    const std::string said = to_string(open_sql(start + place, "game").errors());
    EXPECT_THAT(said, testing::AnyOf(HasSubstr("authentication failed"), HasSubstr("URL")));
    EXPECT_THAT(said, Not(HasSubstr("hunter2")));
  }
}

}  // namespace
}  // namespace orrery::test
