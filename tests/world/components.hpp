#pragma once

#include <gmock/gmock.h>

#include "orrery/core/text.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

struct Health {
  int points = 10;
};
ORRERY_DESCRIBE(Health, points);

struct Place {
  Vec2 at;
};
ORRERY_DESCRIBE(Place, at);

struct Pack {
  List<int> items;
  Text owner;
};
ORRERY_DESCRIBE(Pack, items, owner);

struct Stunned {};
ORRERY_DESCRIBE(Stunned);

struct Padded {
  std::uint8_t small = 0;
  std::uint64_t large = 0;
  bool flag = false;
};
ORRERY_DESCRIBE(Padded, small, large, flag);

struct Follower {
  using Needs = Components<Place>;

  Entity target;
};
ORRERY_DESCRIBE(Follower, target);

template <class Query>
std::vector<Entity> entities_in(const Query& query) {
  std::vector<Entity> entities;
  for (const auto& items : query) entities.push_back(std::get<0>(items));
  return entities;
}

}  // namespace orrery::test
