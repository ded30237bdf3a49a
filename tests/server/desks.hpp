#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <map>

#include "databases.hpp"
#include "orrery/server/detail/hub.hpp"
#include "orrery/world/game.hpp"

namespace orrery::test {

/// A server's desks with no world or network behind them, so that a test can choose each caller's origin.
class Desks : public serving::Hub {
 public:
  /// The game must outlive it. Passwords are cheap.
  Desks(const Game& played, const TestDatabase& stored, ServerOptions given = {});
  Desks(const Desks&) = delete;
  ~Desks() override;

  ConnectionId connect(const std::string& origin = {});
  /// As a server does, it releases the account.
  void hang_up(ConnectionId connection);
  void tell(ConnectionId connection, const Any& request);
  /// Waits for the answer, which is then `answers[connection]`. Returns why it was denied, or an empty string.
  std::string wait(ConnectionId connection);
  template <class Request>
  std::string ask(ConnectionId connection, const Request& request) {
    tell(connection, Any{request});
    return wait(connection);
  }
  /// A caller who has signed up.
  ConnectionId member(const std::string& account, const std::string& origin = {});
  /// A tick that takes no time on the desks' clock.
  void turn();

  serving::Caller* find(ConnectionId connection) override;
  std::vector<serving::Caller*> callers() override;
  void send(ConnectionId connection, const Any& message) override { sent[connection].push_back(message); }
  void answer(ConnectionId connection, const Any& message) override;
  void dismiss(ConnectionId connection, std::string_view why) override;

  static constexpr const char* password = "correct horse";

  std::unique_ptr<serving::Sql> sql;  ///< The test's own.
  std::map<ConnectionId, Any> answers;
  std::map<ConnectionId, std::vector<Any>> sent;
  std::map<ConnectionId, std::string> dismissed;
  /// The next transaction is committed, and then throws as if the connection had broken.
  std::atomic<bool> loses_answer = false;

 private:
  using Handler = std::function<void(serving::Caller&, const Any&)>;

  void listen(const TypeInfo& type, bool /*is_request*/, Handler handle) override {
    handlers_[&type] = std::move(handle);
  }

  std::map<const TypeInfo*, Handler> handlers_;
  std::map<ConnectionId, serving::Caller> callers_;
  ConnectionId last_connection_ = 0;
  std::vector<std::unique_ptr<serving::Desk>> desks_;
};

}  // namespace orrery::test
