#pragma once

#include <cstdint>
#include <vector>

#include "orrery/scene/tile_map.hpp"

namespace orrery {
class Content;
class World;
}  // namespace orrery

namespace orrery::rpg {

/// Content, under the empty name, in a game that has swarms. Through it a tool uses the feature without linking its
/// components into games that lack it.
struct SwarmProbe {
  struct Layer {
    enum class Role : std::uint8_t { swarms, levels, points };

    std::size_t index = 0;  ///< Among the map's layers.
    Role role = Role::swarms;
    std::vector<Name> swarms{};  ///< None for a layer that only clears.
  };
  struct Member {
    Entity entity;
    Name prefab;
  };
  struct Hatched {
    Vec2 point;
    std::int32_t level = 1;
    Name swarm;  ///< Empty if none came up.
    std::vector<Member> members;
  };

  /// The swarms of the rules.
  std::vector<Name> (*swarms)(const World&);
  std::vector<Layer> (*layers)(const Content&, const TileMap&);
  /// Wakes each empty spawn point of a level as a player would, until they have so many members in all.
  std::vector<Hatched> (*hatch)(World&, Level, std::size_t most_members, bool ignores_conditions);
};

}  // namespace orrery::rpg
