#pragma once

#include "orrery/core/name.hpp"
#include "orrery/server/detail/database/sql.hpp"
#include "orrery/server/options.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::serving {

/// The levels that one server runs. Its world may hold others too, which nobody stays in.
class Territory {
 public:
  /// It loads them. One that does not load is a Fault.
  Territory(World& world, const std::vector<std::string>& levels);

  /// Empty if it runs them all.
  const std::vector<Name>& levels() const { return levels_; }
  bool has(Name level) const;
  bool has(Level level) const;

  /// Adds the server's row, and returns its id. If another has any of its levels, this watches that one for up to a
  /// lease, and is a Fault if it is alive.
  std::int64_t claim(Sql& sql, const ServerOptions& options) const;

 private:
  struct Rival {
    std::int64_t id = 0, seen_at = 0;
    std::string address;
  };

  std::vector<Rival> rivals(Sql& sql) const;
  void outlast(Sql& sql, const Rival& rival, double lease_seconds) const;

  const World& world_;
  std::vector<Name> levels_;
};

}  // namespace orrery::serving
