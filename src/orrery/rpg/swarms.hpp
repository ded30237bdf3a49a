#pragma once

#include "orrery/rpg/rules.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery::rpg {

/// The feature that spawns monsters where a map's layers say.
void swarms(Game& game);

struct SwarmKind {
  PrefabName prefab;
  float weight = 1;
};
ORRERY_DESCRIBE(SwarmKind, prefab, (weight, range(0.001, 1e6)));

struct SwarmRule {
  using Kind = kind::swarm;

  List<SwarmKind> kinds;
  WholeRange count{1, 1};
  WholeRange levels{1, 1'000'000};  ///< It appears only where the intended level is among these.
  float chance = 1;
  Test when;
  float radius = 24;          ///< Within which its members appear.
  float return_seconds = 60;  ///< From the death of its last. With 0 it never returns.
};
ORRERY_DESCRIBE(SwarmRule, kinds, (count, range(1, 1000)), (levels, range(1, 1e6)), (chance, range(0, 1)), when,
                (radius, range(0, 4096)), (return_seconds, range(0, 1e6)));

/// A spawn point. The feature makes one for each cell of a map's mask, and a map's object may be one too.
struct Nest {
  using Needs = Components<Transform>;

  List<Ref<kind::swarm>> swarms;  ///< Tried in this order.
  std::int32_t level = 1;
  float wakes_within = 240;  ///< Of a player,
  float keeps_away = 48;     ///< unless one is as near as this.
  List<Entity> members;
  Ref<kind::swarm> present;
  Timer rest;
  bool is_spent = false;
};
ORRERY_DESCRIBE(Nest, swarms, (level, range(1, 1e6)), (wakes_within, range(1, 1e6)), (keeps_away, range(0, 1e6)),
                members, present, rest, is_spent);

}  // namespace orrery::rpg
