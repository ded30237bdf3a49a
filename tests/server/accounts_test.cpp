#include <thread>

#include "desks.hpp"
#include "orrery/server/detail/accounts/hasher.hpp"
#include "orrery/server/detail/accounts/logins.hpp"

namespace orrery::test {

struct Looks {
  Text motto;
};
ORRERY_DESCRIBE(Looks, motto);

namespace {

using namespace serving;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* password = Desks::password;

struct Accounts : testing::TestWithParam<Engine> {
  /// On a connection of its own, which then goes.
  std::string try_login(const std::string& account, const std::string& guess, const std::string& origin = {}) {
    const ConnectionId connection = town.connect(origin);
    std::string why = town.ask(connection, LogIn{account, guess});
    town.hang_up(connection);
    return why;
  }

  std::vector<std::string> roster(ConnectionId connection) {
    std::vector<std::string> names;
    for (const CharacterListing& each : town.answers[connection].as<Roster>()->characters)
      names.emplace_back(each.name);
    return names;
  }

  SqlRow row(const char* statement) const { return town.sql->rows(statement).at(0); }

  void wait_for_database() const {
    while (town.database->is_away()) std::this_thread::sleep_for(std::chrono::milliseconds{5});
    town.database->settle();
  }

  Game game{"game"};
  TestDatabase database{GetParam()};
  std::string log;
  Desks town{game,
             database,
             {.accounts = {.reserved_names = {"Baker"}, .most_characters = 2},
              .log = [this](std::string_view line) { log += line; }}};
};
ON_BOTH_DATABASES(Accounts);

TEST_P(Accounts, OnlyThePasswordLogsInAndOnlyItsHashIsKept) {
  const ConnectionId first = town.connect();
  ASSERT_EQ(town.ask(first, SignUp{" Ann O'Dea", "caf\u00e9 au lait"}), "");
  town.hang_up(first);
  EXPECT_EQ(try_login("Ann O'Dea", "cafe au lait"), "wrong account name or password");
  EXPECT_EQ(try_login("Nobody", "caf\u00e9 au lait"), "wrong account name or password");
  EXPECT_EQ(try_login(std::string{"' OR 1=1 --\0\xff", 13}, ""), "wrong account name or password");

  const ConnectionId second = town.connect();
  EXPECT_EQ(town.ask(second, LogIn{"ann odea", "cafe\u0301 au lait"}), "");
  EXPECT_EQ(town.find(second)->account_name, "Ann O'Dea");
  EXPECT_THAT(row("SELECT password FROM accounts").text(0), testing::StartsWith("$argon2id$"));
  EXPECT_THAT(log, Not(HasSubstr("au lait")));
  EXPECT_EQ(town.metrics.logins, 2U);
  EXPECT_EQ(town.metrics.logins_refused, 3U);
}

TEST_P(Accounts, SigningUpSaysWhatIsWrong) {
  const ConnectionId ann = town.member("Ann"), other = town.connect();
  EXPECT_THAT(town.ask(other, SignUp{"ANN", password}), HasSubstr("taken"));
  EXPECT_THAT(town.ask(other, SignUp{"b4ker", password}), HasSubstr("reserved"));
  EXPECT_THAT(town.ask(other, SignUp{"Bob", "short"}), HasSubstr("at least 8"));
  EXPECT_THAT(town.ask(ann, SignUp{"Bob", password}), HasSubstr("logged in already"));
  EXPECT_EQ(row("SELECT count(*) FROM accounts").integer(0), 1);
}

TEST_P(Accounts, OfTwoAtOnceOneGetsTheNameAndOneTheLogin) {
  for (const Any& request : {Any{SignUp{"Ann", password}}, Any{LogIn{"Ann", password}}}) {
    const ConnectionId first = town.connect(), second = town.connect();
    town.tell(first, request);
    town.tell(second, request);
    EXPECT_EQ(town.wait(first), "");
    EXPECT_NE(town.wait(second), "");
    town.hang_up(first);
  }
}

TEST_P(Accounts, AHashOfAnOlderCostIsRenewed) {
  town.hang_up(town.member("Ann"));
  Desks later{game, database, {.accounts = {.password_passes = 3}}};
  const ConnectionId ann = later.connect();
  EXPECT_EQ(later.ask(ann, LogIn{"Ann", password}), "");
  EXPECT_THAT(row("SELECT password FROM accounts").text(0), HasSubstr("t=3"));
  later.hang_up(ann);
  EXPECT_EQ(try_login("Ann", password), "");
}

TEST_P(Accounts, OneLoginAtATimeUntilItsServerFallsSilent) {
  Desks wilds{game, database};
  wilds.member("Ann");
  EXPECT_THAT(try_login("Ann", password), HasSubstr("already logged in"));
  town.sql->change("UPDATE servers SET seen_at = 0 WHERE id = $1", {wilds.server});
  EXPECT_EQ(try_login("Ann", password), "");
}

TEST_P(Accounts, AConnectionThatGoesAtAnyStepLeavesNoLogin) {
  town.hang_up(town.member("Ann"));
  for (int turns = 0; turns < 5; ++turns) {
    const ConnectionId leaver = town.connect();
    town.tell(leaver, Any{LogIn{"Ann", password}});
    for (int turn = 0; turn < turns; ++turn) town.turn();
    town.hang_up(leaver);
    for (int turn = 0; turn < 5; ++turn) town.turn();
    EXPECT_EQ(try_login("Ann", password), "") << turns;
  }
}

TEST_P(Accounts, ALostAnswerTakesBackThatLoginAndNoOther) {
  const ConnectionId ann = town.member("Ann");
  town.loses_answer = true;
  EXPECT_THAT(try_login("Ann", password), HasSubstr("database"));
  wait_for_database();
  EXPECT_EQ(row("SELECT server FROM accounts").integer(0), town.server);

  town.hang_up(ann);
  town.loses_answer = true;
  EXPECT_THAT(try_login("Ann", password), HasSubstr("database"));
  wait_for_database();
  EXPECT_EQ(try_login("Ann", password), "");
}

TEST_P(Accounts, ATicketWorksOnceAndNotForLong) {
  Desks wilds{game, database};
  const std::int64_t account = wilds.find(wilds.member("Ann"))->account;
  const std::string ticket = new_ticket(), stale = new_ticket();
  release_account(*wilds.sql, account, wilds.server, ticket);
  EXPECT_NE(row("SELECT ticket FROM accounts").text(0), ticket);
  const ConnectionId ann = town.connect(), thief = town.connect();
  EXPECT_THAT(town.ask(thief, ShowTicket{""}), HasSubstr("ticket"));
  EXPECT_EQ(town.ask(ann, ShowTicket{ticket}), "");
  EXPECT_EQ(town.find(ann)->account, account);
  release_account(*wilds.sql, account, wilds.server, ticket);  // As when it is run twice.
  town.hang_up(ann);
  EXPECT_THAT(town.ask(thief, ShowTicket{ticket}), HasSubstr("ticket"));

  ASSERT_EQ(town.ask(town.connect(), LogIn{"Ann", password}), "");
  release_account(*town.sql, account, town.server, stale);
  town.sql->change("UPDATE accounts SET ticket_until = ticket_until - 30001");
  EXPECT_THAT(town.ask(thief, ShowTicket{stale}), HasSubstr("ticket"));
}

TEST_P(Accounts, FiveWrongPasswordsEndAConnectionAndPauseTheGuesser) {
  town.hang_up(town.member("Ann"));
  for (const char* account : {"Ann", "Nobody"}) {
    const ConnectionId guesser = town.connect("192.0.2.1");
    for (int guess = 0; guess < 5; ++guess)
      EXPECT_THAT(town.ask(guesser, LogIn{account, "guess"}), HasSubstr("wrong account"));
    EXPECT_EQ(town.dismissed[guesser], "too many wrong passwords");
    EXPECT_EQ(try_login(account, password, "192.0.2.1"),
              "too many wrong passwords for that account; try again in 30 seconds");
  }
  EXPECT_EQ(try_login("Ann", password, "192.0.2.2"), "");
  town.now += 30;
  for (int login = 0; login < 10; ++login) EXPECT_EQ(try_login("Ann", password, "192.0.2.1"), "");
}

TEST_P(Accounts, GuessesFromEverywhereAreLimitedButDoNotLockTheOwnerOut) {
  town.hang_up(town.member("Ann", "198.51.100.1"));
  for (int guess = 0; guess < 20; ++guess)
    EXPECT_THAT(try_login("Ann", "guess", concat("192.0.2.", guess)), HasSubstr("wrong account"));
  EXPECT_THAT(try_login("Ann", "guess", "192.0.2.99"), HasSubstr("try again in 5 seconds"));
  EXPECT_EQ(try_login("Ann", password, "198.51.100.1"), "");
}

TEST_P(Accounts, AnOriginHasLimitsUnlessItIsThisMachine) {
  for (int count = 0; count < 10; ++count) town.member(concat("far", count), "192.0.2.1");
  EXPECT_THAT(town.ask(town.connect("192.0.2.1"), SignUp{"Bob", password}), HasSubstr("too many new accounts"));
  for (int count = 0; count < 60; ++count)
    EXPECT_THAT(try_login(concat("x", count), "guess", "192.0.2.2"), HasSubstr("wrong"));
  EXPECT_THAT(try_login("Bob", "guess", "192.0.2.2"), HasSubstr("attempts from your address"));
  for (int count = 0; count < 16; ++count)
    town.tell(town.connect("192.0.2.3"), Any{LogIn{concat("x", count), "guess"}});
  EXPECT_THAT(try_login("Bob", "guess", "192.0.2.3"), HasSubstr("busy"));
  for (int count = 0; count < 70; ++count) town.member(concat("near", count), "127.0.0.1");
}

TEST_P(Accounts, CharactersAreMadeListedAndHidden) {
  const ConnectionId ann = town.member("Ann"), bob = town.member("Bob");
  const std::string motto = "\"}'); DELETE FROM characters; --\n";
  EXPECT_EQ(town.ask(town.connect(), MakeCharacter{"Zed"}), "log in first");
  EXPECT_EQ(town.ask(ann, MakeCharacter{"Zed", Any{Looks{motto}}}), "");
  EXPECT_THAT(town.ask(ann, MakeCharacter{"Big", Any{Looks{std::string(9000, 'x')}}}), HasSubstr("8192 bytes"));
  EXPECT_THAT(town.ask(ann, MakeCharacter{"GM Zed"}), HasSubstr("reserved"));
  EXPECT_EQ(town.ask(ann, MakeCharacter{"Abe"}), "");
  ASSERT_THAT(roster(ann), ElementsAre("Zed", "Abe"));
  EXPECT_EQ(town.answers[ann].as<Roster>()->characters[0].choices.as<Looks>()->motto.view(), motto);
  EXPECT_THAT(town.ask(ann, MakeCharacter{"Third"}), HasSubstr("may have 2"));
  EXPECT_THAT(town.ask(bob, MakeCharacter{"zed"}), HasSubstr("taken"));
  EXPECT_THAT(town.ask(bob, DeleteCharacter{"Zed"}), HasSubstr("no character"));

  town.sql->change("UPDATE characters SET server = $1 WHERE name = 'Abe'", {town.server});
  EXPECT_THAT(town.ask(ann, DeleteCharacter{"Abe"}), HasSubstr("in the world"));
  EXPECT_EQ(town.ask(ann, DeleteCharacter{"Zed"}), "");
  EXPECT_THAT(roster(ann), ElementsAre("Abe"));
  EXPECT_EQ(town.ask(bob, MakeCharacter{"zed"}), "");
  EXPECT_EQ(row("SELECT count(*) FROM characters").integer(0), 3);
}

TEST_P(Accounts, MakingAndDeletingCannotFillTheDatabase) {
  const ConnectionId ann = town.member("Ann");
  for (int count = 0; count < 8; ++count) {
    EXPECT_EQ(town.ask(ann, MakeCharacter{"Zed"}), "");
    EXPECT_EQ(town.ask(ann, DeleteCharacter{"Zed"}), "");
  }
  EXPECT_THAT(town.ask(ann, MakeCharacter{"Zed"}), HasSubstr("tomorrow"));
}

TEST_P(Accounts, AllIsDeniedWhileTheDatabaseIsAway) {
  const ConnectionId ann = town.member("Ann"), other = town.connect();
  database.go_away();
  EXPECT_THAT(town.ask(ann, MakeCharacter{"Zed"}), HasSubstr("cannot reach its database"));
  EXPECT_THAT(town.ask(ann, DeleteCharacter{"Zed"}), HasSubstr("cannot reach its database"));
  EXPECT_THAT(town.ask(other, SignUp{"Bob", password}), HasSubstr("cannot reach its database"));
  EXPECT_THAT(town.ask(other, LogIn{"Ann", password}), HasSubstr("cannot reach its database"));
  EXPECT_THAT(town.ask(other, ShowTicket{"x"}), HasSubstr("cannot reach its database"));
  database.come_back();
  wait_for_database();
  EXPECT_EQ(town.ask(other, SignUp{"Bob", password}), "");
}

TEST(Hasher, OriginsTakeTurns) {
  Hasher hasher{{.password_memory_bytes = std::size_t{8} << 20}};
  const auto secret = std::make_shared<const Password>(password);
  std::string order;
  for (const char origin : std::string(40, 'a') + 'b') {
    hasher.post({{origin}, secret, "", [&order, origin](const Hashed&) { order += origin; }});
  }
  hasher.settle();
  hasher.poll();
  EXPECT_EQ(order.size(), 41U);
  EXPECT_EQ(order.back(), 'a');
}

}  // namespace
}  // namespace orrery::test
