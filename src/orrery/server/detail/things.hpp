#pragma once

#include "orrery/server/detail/ledger.hpp"
#include "orrery/server/detail/territory.hpp"

namespace orrery::serving {

/// The Stored entities of a server's levels, such as what players have dropped.
class Things {
 public:
  Things(World& world, Ledger& ledger, const Territory& territory)
      : world_(world), ledger_(ledger), territory_(territory) {}

  /// Puts them back as the server starts. One that came from a map takes the place of that map's object.
  void restore(Sql& sql, const Log& log);
  /// Writes it if it has changed.
  void save(Entity thing);
  /// Looks at one in every `turns` of them.
  void save_some(std::uint64_t turn, std::uint64_t turns);

 private:
  struct Thing {
    Entity entity;
    std::uint64_t hash = 0;
  };

  World& world_;
  Ledger& ledger_;
  const Territory& territory_;
  std::map<std::int64_t, Thing> things_;
};

}  // namespace orrery::serving
