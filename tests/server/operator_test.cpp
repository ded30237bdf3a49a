#include "orrery/server/operator.hpp"

#include <future>

#include "archive/scratch_folder.hpp"
#include "desks.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/database/connection.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::ElementsAre;
using testing::HasSubstr;

struct Operating : testing::TestWithParam<Engine> {
  static ConnectionId play(Desks& at, const std::string& account, const std::string& character) {
    const ConnectionId connection = at.member(account, "192.0.2.1");
    EXPECT_EQ(at.ask(connection, MakeCharacter{character}), "");
    at.sql->change("UPDATE characters SET server = $1, level = 'inn' WHERE name = $2", {at.server, character});
    at.find(connection)->character = character;
    return connection;
  }

  void pass_time() {
    for (Desks* each : {&town, &wilds, &town, &wilds}) {
      each->now += 1;
      each->turn();
    }
  }

  static std::vector<std::string> heard(Desks& at, ConnectionId connection, ChatKind kind) {
    std::vector<std::string> lines;
    for (const Any& sent : at.sent[connection]) {
      const ChatLine& line = *sent.as<ChatLine>();
      if (line.kind == kind) lines.push_back(concat(line.name, ':', line.text));
    }
    return lines;
  }

  Game game{"game"};
  TestDatabase database{GetParam()};
  Desks town{game, database, {.address = "town"}}, wilds{game, database, {.address = "wilds"}};
  const ConnectionId ann = play(town, "Ann", "Zed"), bob = play(wilds, "Bob", "Yan"), idler = town.member("Cat");
  const Operator boss = *Operator::open(database.url(), "game");
  const ScratchFolder folder;
};
ON_BOTH_DATABASES(Operating);

TEST_P(Operating, ListsServersAndWhoIsOnThem) {
  std::vector<std::string> lines;
  for (const ServerListing& server : *boss.list()) {
    for (const auto& [account, origin, character, level] : server.logins) {
      lines.push_back(concat(server.address, ',', account, ',', origin, ',', character, ',', level));
    }
  }
  EXPECT_THAT(lines, ElementsAre("town,Ann,192.0.2.1,Zed,inn", "town,Cat,,,", "wilds,Bob,192.0.2.1,Yan,inn"));
}

TEST_P(Operating, AnnouncementsAndWhispersArriveOnceInOrderAndAsText) {
  const std::string text = "'); DROP TABLE orders; -- {\"a\": $1}";
  EXPECT_EQ(*boss.announce(text + "\x1b"), 2U);
  for (const char* words : {"one", "two", "three"}) EXPECT_TRUE(forward_whisper(*town.sql, "Zed", "YAN", words));
  EXPECT_FALSE(forward_whisper(*town.sql, "Zed", text, "hello"));
  pass_time();
  EXPECT_THAT(heard(town, ann, ChatKind::announcement), ElementsAre(":" + text + " "));
  EXPECT_THAT(heard(wilds, bob, ChatKind::announcement), ElementsAre(":" + text + " "));
  EXPECT_THAT(heard(wilds, bob, ChatKind::whisper), ElementsAre("Zed:one", "Zed:two", "Zed:three"));
  EXPECT_EQ(town.sent[ann].size() + town.sent[idler].size(), 1U);
  EXPECT_FALSE(boss.announce(" "));
  EXPECT_FALSE(boss.announce(std::string(401, 'a')));
}

TEST_P(Operating, KicksByEitherNameButNeverGuesses) {
  ASSERT_EQ(town.ask(idler, MakeCharacter{"Bob"}), "");
  EXPECT_THAT(to_string(boss.kick("Bob").errors()), HasSubstr("account: or character:"));
  EXPECT_THAT(to_string(boss.kick("Dan").errors()), HasSubstr("no account or character"));
  EXPECT_EQ(*boss.kick("zed", "cool off"), "Ann");
  EXPECT_EQ(*boss.kick("account:Bob"), "Bob");
  pass_time();
  EXPECT_EQ(town.dismissed, (std::map<ConnectionId, std::string>{{ann, "an operator has removed you: cool off"}}));
  EXPECT_EQ(wilds.dismissed.size(), 1U);
  EXPECT_THAT(to_string(boss.kick("Ann").errors()), HasSubstr("not logged in"));
  EXPECT_EQ(town.ask(town.connect(), LogIn{"Ann", Desks::password}), "");
}

TEST_P(Operating, ABanKicksAndLastsUntilItEndsOrIsLifted) {
  EXPECT_EQ(*boss.ban("Ann", "spam"), "Ann");
  EXPECT_EQ(*boss.ban("Yan", "", 7200), "Bob");
  pass_time();
  EXPECT_EQ(town.dismissed[ann], "this account is banned: spam");
  const ConnectionId first = town.connect(), second = town.connect();
  EXPECT_THAT(town.ask(first, LogIn{"Ann", "a guess"}), HasSubstr("wrong"));
  EXPECT_EQ(town.ask(first, LogIn{"Ann", Desks::password}), "this account is banned: spam");
  EXPECT_EQ(town.ask(second, LogIn{"Bob", Desks::password}), "this account is banned for 2 hours");

  EXPECT_EQ(*boss.unban("Ann"), "Ann");
  EXPECT_FALSE(boss.unban("Ann"));
  EXPECT_EQ(town.ask(first, LogIn{"Ann", Desks::password}), "");
  town.sql->change("UPDATE accounts SET banned_until = banned_until - 7200001");
  EXPECT_EQ(town.ask(second, LogIn{"Bob", Desks::password}), "");
}

TEST_P(Operating, ABanCatchesOneWhoIsBetweenServers) {
  const std::string ticket = new_ticket();
  release_account(*town.sql, town.find(ann)->account, town.server, ticket);
  ASSERT_TRUE(boss.ban("Ann"));
  EXPECT_NE(wilds.ask(wilds.connect(), ShowTicket{ticket}), "");
}

TEST_P(Operating, ADeletedCharacterComesBackWhole) {
  town.sql->change("UPDATE characters SET server = NULL");
  ASSERT_EQ(town.ask(ann, DeleteCharacter{"Zed"}), "");
  ASSERT_EQ(town.ask(idler, MakeCharacter{"Zed"}), "");
  EXPECT_THAT(to_string(boss.undelete("Ann", "Zod")), HasSubstr("it has deleted \"Zed\""));
  EXPECT_THAT(to_string(boss.undelete("Ann", "Zed")), HasSubstr("new name"));
  EXPECT_EQ(to_string(boss.undelete("Ann", "Zed", "Zara")), "");
  EXPECT_EQ(town.sql->rows("SELECT level FROM characters WHERE name_key = 'zara' AND deleted_at IS NULL").at(0).text(0), "inn");
}

TEST_P(Operating, ShuttingDownReachesOnlyThatServerAndSaysIfItHasNotStopped) {
  EXPECT_THAT(to_string(boss.shut_down("moon").errors()), HasSubstr("no server is running at"));
  EXPECT_THAT(to_string(boss.shut_down("wilds", 0).errors()), HasSubstr("has not stopped"));
  pass_time();
  EXPECT_TRUE(wilds.is_stopping);
  EXPECT_FALSE(town.is_stopping);
}

TEST_P(Operating, ABackupIsOfOneMomentWhileAServerWrites) {
  town.sql->transaction([&] {
    for (std::int64_t id = 1; id <= 300; ++id) town.sql->change("INSERT INTO things VALUES ($1, 'inn', $2)", {id, Bytes(99)});
  });
  std::atomic<bool> is_done = false;
  std::future<void> moving = std::async(std::launch::async, [&] {
    for (std::int64_t id = 300; !is_done && id > 0; --id) {
      town.sql->transaction([&] {
        town.sql->change("DELETE FROM things WHERE id = $1", {id});
        town.sql->change("INSERT INTO lots VALUES ($1, $2)", {id, Bytes(99)});
      });
    }
  });
  for (const char* name : {"a", "b", "c"}) EXPECT_EQ(to_string(back_up_database(database.url(), "game", folder / name)), "");
  is_done = true;
  moving.get();
  EXPECT_THAT(folder.names(), ElementsAre("a", "b", "c"));
  for (const char* name : {"a", "b", "c"}) {
    const std::unique_ptr<Sql> copy = *open_sql(folder / name, "game");
    EXPECT_EQ(copy->rows("SELECT id FROM things UNION ALL SELECT id FROM lots").size(), 300U);
  }
}

TEST_P(Operating, ABackupRestoresToEitherKindWithEveryLastingRow) {
  const std::unique_ptr<Connection> original = *open_connection(database.url(), "game", IfMissing::refuse);
  for (const char* insert : {"INSERT INTO settings VALUES ('secret', $1)", "INSERT INTO things VALUES (1, 'inn', $1)",
                             "INSERT INTO parcels VALUES (1, 2, $1)", "INSERT INTO lots VALUES (1, $1)",
                             "INSERT INTO runs SELECT name, id, $1 FROM accounts"}) {
    original->change(insert, {Bytes(3, std::byte{200})});
  }
  original->change("INSERT INTO scores SELECT id, 'lap', id, 0.1, 5, name FROM accounts");
  original->change("UPDATE counters SET value = 8");
  ASSERT_EQ(to_string(back_up_database(database.url(), "game", folder / "copy")), "");
  const std::string backup = contents_of(folder / "copy");
  original->change("DELETE FROM servers");

  for (const Engine engine : {Engine::sqlite, Engine::postgresql}) {
    const TestDatabase target{engine};
    ASSERT_EQ(to_string(restore_database(folder / "copy", "game", target.url())), "");
    const std::unique_ptr<Sql> restored = *open_sql(target.url(), "game");
    for (const std::string& table : original->tables()) {
      const std::string all = concat("SELECT * FROM ", table, " ORDER BY 1");
      const std::vector<SqlRow> rows = original->rows(all.c_str());
      EXPECT_EQ(rows.empty(), table == "servers" || table == "levels" || table == "orders") << table;
      EXPECT_TRUE(std::ranges::equal(rows, restored->rows(all.c_str()), {}, &SqlRow::values, &SqlRow::values)) << table;
    }
  }
  EXPECT_EQ(contents_of(folder / "copy"), backup);
}

TEST_P(Operating, NothingIsReplacedOrMadeByMistake) {
  set_contents(folder / "notes", "mine");
  EXPECT_THAT(to_string(back_up_database(database.url(), "game", folder / "notes")), HasSubstr("replaces nothing"));
  EXPECT_THAT(to_string(back_up_database(database.url(), "chess", folder / "copy")), HasSubstr("belongs to"));
  EXPECT_THAT(to_string(restore_database(folder / "notes", "game", folder / "new")), HasSubstr("notes: it is not a database"));
  EXPECT_THAT(to_string(Operator::open(folder / "typo", "game").errors()), HasSubstr("no such file"));
  EXPECT_THAT(folder.names(), ElementsAre("notes"));

  ASSERT_EQ(to_string(back_up_database(database.url(), "game", folder / "copy")), "");
  EXPECT_THAT(to_string(restore_database(folder / "copy", "game", database.url())), HasSubstr("not empty"));
  EXPECT_THAT(to_string(restore_database(folder / "copy", "game", folder / "notes")), HasSubstr("not a database"));
  EXPECT_EQ(contents_of(folder / "notes"), "mine");
}

}  // namespace
}  // namespace orrery::test
