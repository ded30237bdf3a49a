#pragma once

#include <functional>
#include <string>

#include "orrery/net/detail/allowance.hpp"
#include "orrery/server/detail/database/database.hpp"
#include "orrery/server/detail/log.hpp"
#include "orrery/server/detail/messages.hpp"
#include "orrery/server/detail/metrics.hpp"
#include "orrery/server/options.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {
class Game;
}

namespace orrery::serving {

/// A client that has greeted the server.
struct Caller {
  ConnectionId connection = 0;
  std::string origin;
  /// 0 until it has logged in. While it is set, the account's row names this server.
  std::int64_t account = 0;
  std::string account_name{};
  /// Of the character that is entering, playing or leaving; otherwise empty.
  std::string character{};
  net::Allowance hearing_whispers{2, 10};
};

/// What the parts of a server share. It is for the tick's thread, so a job takes copies of what it needs.
class Hub {
 public:
  Hub(const Game& played, ServerOptions given) : game(played), options(std::move(given)), log(options.log) {}
  virtual ~Hub() = default;

  /// Has `handle(Caller&, const Message&)` take a request. It must `answer` once, now or later; until then the client
  /// can make no other.
  template <class Message, class Handler>
  void on_request(Handler handle) {
    listen(type_of<Message>(), true, [handle](Caller& caller, const Any& any) { handle(caller, *any.as<Message>()); });
  }
  template <class Message, class Handler>
  void on_message(Handler handle) {
    listen(type_of<Message>(), false, [handle](Caller& caller, const Any& any) { handle(caller, *any.as<Message>()); });
  }

  /// Null once it has gone. The rest do nothing for one that has.
  virtual Caller* find(ConnectionId connection) = 0;
  virtual std::vector<Caller*> callers() = 0;
  virtual void send(ConnectionId connection, const Any& message) = 0;
  virtual void answer(ConnectionId connection, const Any& message) = 0;
  void deny(ConnectionId connection, std::string_view why) { answer(connection, Any{Denied{why}}); }
  /// Tells it why, and closes the connection. Its character then logs off, and its account is released.
  virtual void dismiss(ConnectionId connection, std::string_view why) = 0;

  const Game& game;
  const ServerOptions options;
  const Log log;
  Metrics metrics;
  std::unique_ptr<Database> database;
  std::int64_t server = 0;  ///< The id of this one's row.
  double now = 0;
  bool is_stopping = false;  ///< Setting it stops the server cleanly.

 private:
  virtual void listen(const TypeInfo& type, bool is_request, std::function<void(Caller&, const Any&)> handle) = 0;
};

/// A part of a server that needs no world.
class Desk {
 public:
  virtual ~Desk() = default;
  /// Once a tick.
  virtual void update() = 0;
  /// Waits for any thread of its own.
  virtual void settle() {}
};

/// Takes SignUp, LogIn, ShowTicket, MakeCharacter and DeleteCharacter.
std::unique_ptr<Desk> open_accounts(Hub& hub);
/// Takes SubmitReplay and AskForBoard.
std::unique_ptr<Desk> open_leaderboards(Hub& hub);
/// Carries out what operators, and other servers, leave in the database for this one.
std::unique_ptr<Desk> open_orders(Hub& hub);

}  // namespace orrery::serving
