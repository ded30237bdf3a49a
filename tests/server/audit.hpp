#pragma once

#include <map>
#include <set>

#include "market/market_game.hpp"
#include "orrery/server/detail/database/sql.hpp"

namespace orrery::test {

/// All the goods of the market game that a database holds at one moment.
struct Audit {
  struct Wealth {
    std::int64_t coins = 0, pebbles = 0;
    std::multiset<std::int32_t> gems;

    void add(const List<rpg::Goods>& goods);
  };

  /// By character: its bag, lockers and post; and apart from those, its listings.
  std::map<std::string, Wealth> held, listed;
  Wealth all;  ///< With what lies in the world.
};

Audit audit(serving::Sql& sql, const Game& game);
Audit audit(const std::string& database, const Game& game);

}  // namespace orrery::test
