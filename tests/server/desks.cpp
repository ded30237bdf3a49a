#include "desks.hpp"

#include "orrery/server/detail/accounts/logins.hpp"

namespace orrery::test {
namespace {

using namespace serving;

struct Unreliable : Sql {
  Unreliable(std::unique_ptr<Sql> sql, std::atomic<bool>& flag) : inner(std::move(sql)), loses_answer(flag) {}

  std::vector<SqlRow> rows(const char* text, const SqlValues& values) override { return inner->rows(text, values); }
  std::size_t change(const char* text, const SqlValues& values) override { return inner->change(text, values); }
  void transaction(const std::function<void()>& work) override {
    inner->transaction(work);
    if (loses_answer.exchange(false)) throw SqlError{"the connection broke"};
  }
  std::int64_t now() override { return inner->now(); }
  double seconds_connected() const override { return 1000; }

  std::unique_ptr<Sql> inner;
  std::atomic<bool>& loses_answer;
};

ServerOptions cheapened(ServerOptions options) {
  options.accounts.password_memory_bytes = 8192;
  options.lease_seconds = 600;
  return options;
}

}  // namespace

Desks::Desks(const Game& played, const TestDatabase& stored, ServerOptions given)
    : Hub(played, cheapened(std::move(given))), sql(*open_sql(stored.url(), played.name)) {
  server = new_id();
  sql->change("INSERT INTO servers VALUES ($1, $2, 1, 0, $3)", {server, options.address, sql->now()});
  database = std::make_unique<Database>(std::make_unique<Unreliable>(*open_sql(stored.url(), game.name), loses_answer));
  for (const auto open : {open_accounts, open_leaderboards, open_orders}) desks_.push_back(open(*this));
}

Desks::~Desks() { database.reset(); }

ConnectionId Desks::connect(const std::string& origin) {
  ++last_connection_;
  callers_[last_connection_] = {last_connection_, origin};
  return last_connection_;
}

void Desks::hang_up(ConnectionId connection) {
  const auto gone = callers_.extract(connection);
  if (!gone) return;
  database->insist([account = gone.mapped().account, own = server](Sql& on) {
    return release_account(on, account, own), Database::Sequel{};
  });
  database->settle();
}

void Desks::tell(ConnectionId connection, const Any& request) {
  answers.erase(connection);
  handlers_.at(request.type())(callers_.at(connection), request);
}

std::string Desks::wait(ConnectionId connection) {
  for (int turns = 0; !answers.contains(connection); ++turns) {
    require(turns < 100'000, "there was no answer");
    turn();
  }
  const auto* denied = answers[connection].as<Denied>();
  return denied != nullptr ? std::string{denied->why} : "";
}

ConnectionId Desks::member(const std::string& account, const std::string& origin) {
  const ConnectionId connection = connect(origin);
  EXPECT_EQ(ask(connection, SignUp{account, password}), "");
  return connection;
}

void Desks::turn() {
  for (const auto& desk : desks_) desk->update();
  for (const auto& desk : desks_) desk->settle();
  database->settle();
  database->poll();
}

Caller* Desks::find(ConnectionId connection) {
  const auto found = callers_.find(connection);
  return found != callers_.end() ? &found->second : nullptr;
}

std::vector<Caller*> Desks::callers() {
  std::vector<Caller*> all;
  all.reserve(callers_.size());
  for (auto& [connection, caller] : callers_) all.push_back(&caller);
  return all;
}

void Desks::answer(ConnectionId connection, const Any& message) {
  EXPECT_TRUE(answers.emplace(connection, message).second) << "a request was answered twice";
}

void Desks::dismiss(ConnectionId connection, std::string_view why) {
  dismissed[connection] = why;
  hang_up(connection);
}

}  // namespace orrery::test
