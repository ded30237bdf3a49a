#pragma once

#include <gmock/gmock.h>

#include <list>
#include <map>

#include "databases.hpp"
#include "market/market_game.hpp"
#include "orrery/server/client.hpp"
#include "orrery/server/server.hpp"
#include "orrery/timeline/memory_network.hpp"

namespace orrery::test {

inline constexpr const char* good_password = "correct horse";

/// A Client, and all that it has heard.
struct Guest {
  std::unique_ptr<Client> client;
  std::vector<ClientEvent> events{};
  std::vector<Any> cues{};
  PlayerInput input{};     ///< Its commands are sent once, and its frame on every tick.
  bool is_frozen = false;  ///< It is not updated, as if its cable were pulled.

  Client* operator->() const { return client.get(); }
  template <class Command>
  void send(const Command& command) {
    input.commands.push_back(Any{command});
  }
  const World& world() const { return client->replica()->world(); }
  Entity body() const;
  /// Of the latest event of that kind; for chat, "name: text".
  std::string last(ClientEvent::Kind kind) const;
};

/// Servers and clients of one game in one thread, with a time of their own.
class Rig {
 public:
  explicit Rig(Engine engine = Engine::sqlite, Game played = market_game());
  Rig(const Rig&) = delete;

  /// With `options`. It takes the place of any server at that address, which is then as if it had crashed.
  Server& start(const std::string& address = "town", const std::vector<std::string>& levels = {});
  void crash(const std::string& address = "town") { servers.erase(address); }
  /// Cleanly.
  void stop(const std::string& address = "town");
  Server& server(const std::string& address = "town") { return *servers.at(address); }

  /// Each of these goes on until it has got that far, or been refused. `sign_in` signs up first if it must.
  Guest& connect(const std::string& address = "town");
  Guest& sign_in(const std::string& account, const std::string& address = "town");
  /// With a character that has the account's name.
  Guest& enter(const std::string& name, const Any& choices = {}, const std::string& address = "town");
  void wait_for_answer(Guest& guest);
  /// Adds a bare transport to a server's network.
  std::unique_ptr<Transport> dial(const std::string& address = "town") { return networks_[address].guest(conditions); }

  void run(double seconds);
  /// Returns false if it has not come true in so long.
  bool run_until(const std::function<bool()>& is_done, double seconds = 10);
  /// The same for what takes real time, such as reconnecting to a database.
  bool run_until_really(const std::function<bool()>& is_done);
  /// The body of that character in a server's world, or none.
  Entity body_of(std::string_view name, const std::string& address = "town");
  /// The lines of the log that have that event.
  std::vector<std::string> logged(std::string_view event) const;

  Game game;
  TestDatabase database;
  ServerOptions options;
  NetworkConditions conditions;  ///< For transports that are made from now on.
  double now = 1000;
  std::vector<std::string> log;
  std::map<std::string, std::unique_ptr<Server>> servers;
  std::list<Guest> guests;

 private:
  void tick();

  std::map<std::string, MemoryNetwork> networks_;
};

/// For tests that run on each kind of database.
class OnEachDatabase : public testing::TestWithParam<Engine> {
 protected:
  Rig rig{GetParam()};
};

}  // namespace orrery::test
