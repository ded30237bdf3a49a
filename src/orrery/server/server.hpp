#pragma once

#include <memory>

#include "orrery/core/error.hpp"
#include "orrery/server/options.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

class Game;
class World;

/// A persistent world: it alone runs the game, and shows each client their surroundings. Only `open`, `settle` and the
/// destructor wait for the database.
class Server {
 public:
  /// `transport` is a host's, with no encryption. The game must outlive the result. It raises the game's `max_players`.
  static Result<std::unique_ptr<Server>> open(Game& game, std::unique_ptr<Transport> transport, ServerOptions options);
  Server(const Server&) = delete;
  /// Without `stop` and the updates that follow it, this is as a crash.
  ~Server();

  /// Takes in what has come, and runs a tick if one is due. `now` is in seconds since some fixed time.
  void update(double now);
  double next_tick_at() const;
  /// Waits until the other threads have nothing left that they can do. It is for tests that pass their own time.
  void settle();

  /// Tells the players, saves everything and gives its levels up. Go on updating until it has stopped.
  void stop();
  bool has_stopped() const;
  /// Why it has stopped, unless it was asked to.
  const Errors& errors() const;

  /// What clients pin. All servers of one database have the same.
  std::string key() const;
  /// Of the Prometheus page, with the port that was picked.
  std::string metrics_address() const;
  /// Between updates it may be changed, as a system would.
  World& world();

 private:
  struct Parts;
  explicit Server(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace orrery
