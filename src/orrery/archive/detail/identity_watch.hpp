#pragma once

#include <unordered_set>

#include "orrery/archive/identity.hpp"

namespace orrery {
class World;
}

namespace orrery::archive {

/// Gathers the parts of a game's identity as they come into play: each type once a world holds it, and each piece of
/// content once the simulation has read it. So nothing is loaded for the sake of a hash.
class IdentityWatch {
 public:
  /// It starts with the rules and the types that the game has been told of.
  explicit IdentityWatch(const Game& game);

  /// With those that it is made of.
  void see(const TypeInfo& type);
  void see(const World& world);
  /// What has been seen or read since the last call.
  List<Fingerprint> take();

 private:
  const Game& game_;
  List<Fingerprint> fresh_;
  std::unordered_set<const TypeInfo*> types_;
  const World* world_ = nullptr;
  std::size_t tables_seen_ = 0, reads_seen_ = 0;
};

/// As `check_identity`, in words that suit both ends of a match.
Errors check_host_identity(const Identity& host, const Game& game);

}  // namespace orrery::archive
