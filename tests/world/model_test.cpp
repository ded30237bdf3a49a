// Random edits, loops and rollbacks, held against a model that is too simple to be wrong.

#include <rapidcheck.h>

#include <algorithm>
#include <map>
#include <set>

#include "components.hpp"
#include "orrery/world/diff.hpp"
#include "orrery/world/history.hpp"

namespace orrery::test {
namespace {

struct Thing {
  std::optional<int> health;
  std::optional<std::pair<std::vector<int>, std::string>> pack;
  bool stunned = false;
  bool in_cave = false;
  Entity parent;

  bool operator==(const Thing&) const = default;
};

using Model = std::map<Entity, Thing>;

/// Makes each edit to both a world and its model.
struct Editor {
  World& world;
  Model& model;
  Random random;

  Level cave() const { return world.find_level("cave"); }

  Entity any_entity() {
    const auto found = model.lower_bound({random.below(model.rbegin()->first.index + 1), 0});
    return found->first;
  }

  std::vector<Entity> family(Entity root) const {
    std::vector<Entity> members{root};
    if (!world.has<Family>(root)) return members;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const auto& [entity, thing] : model) {
        if (thing.parent == members[i]) members.push_back(entity);
      }
    }
    return members;
  }

  void spawn() {
    const int points = random.between(0, 99);
    const bool in_cave = random.chance(0.2F), with_pack = random.chance(0.5F);
    const Level level = in_cave ? cave() : main_level;
    const Entity entity = with_pack ? world.spawn_in(level, Pack{{points}, "new"}, Health{points})
                                    : world.spawn_in(level, Health{points});
    RC_ASSERT(!model.contains(entity));
    model[entity] = {.health = points, .in_cave = in_cave};
    if (with_pack) model[entity].pack = {{points}, "new"};
  }

  void grow_pack(Entity entity) {
    if (!model[entity].pack) {
      world.add<Pack>(entity);
      model[entity].pack.emplace();
    }
    const int item = random.between(0, 9);
    world.edit<Pack>(entity).items.push_back(item);
    world.edit<Pack>(entity).owner += "é";
    model[entity].pack->first.push_back(item);
    model[entity].pack->second += "é";
  }

  void adopt(Entity child, Entity parent) {
    const std::vector<Entity> members = family(child);
    if (std::ranges::count(members, parent) > 0) return;
    world.set_parent(child, parent);
    model[child].parent = parent;
    for (const Entity member : members) model[member].in_cave = model[parent].in_cave;
  }

  void change_level(Entity entity) {
    const bool to_cave = !model[entity].in_cave;
    for (const Entity member : family(entity)) model[member].in_cave = to_cave;
    model[entity].parent = {};
    world.move_to(entity, to_cave ? cave() : main_level);
  }

  /// Edits at random from within a loop, and writes through the loop's reference afterwards.
  void loop(int depth) {
    std::set<Entity> seen, due;
    for (const auto& [entity, thing] : model) {
      if (thing.health && !thing.stunned) due.insert(entity);
    }
    bool edited = false;
    for (auto [entity, health] : world.query<Entity, Health, Without<Stunned>>().everywhere()) {
      RC_ASSERT(seen.insert(entity).second);
      RC_ASSERT(model.contains(entity) && model[entity].health == health.points && !model[entity].stunned);
      RC_ASSERT(due.contains(entity) || depth > 0);
      if (random.below(static_cast<std::uint32_t>(model.size())) < 4) {
        edit(depth + 1);
        edited = true;
      }
      ++health.points;
      if (model.contains(entity) && model[entity].health) ++*model[entity].health;
    }
    RC_ASSERT(edited || depth > 0 || seen == due);
  }

  void edit(int depth = 0) {
    if (model.empty()) return spawn();
    const Entity entity = any_entity();
    switch (random.below(13)) {
      case 0: return spawn();
      case 1:
        for (std::uint32_t left = depth == 0 ? random.below(300) : 2; left > 0; --left) spawn();
        return;
      case 2:
        for (std::uint32_t left = depth == 0 ? random.below(300) : 1; left > 0 && !model.empty(); --left) {
          const Entity doomed = any_entity();
          for (const Entity member : family(doomed)) model.erase(member);
          RC_ASSERT(world.destroy(doomed) && !world.destroy(doomed));
        }
        return;
      case 3: model[entity].health = world.add(entity, Health{random.between(0, 99)}).points; return;
      case 4: RC_ASSERT(world.remove<Health>(entity) == std::exchange(model[entity].health, {}).has_value()); return;
      case 5: return grow_pack(entity);
      case 6: RC_ASSERT(world.remove<Pack>(entity) == std::exchange(model[entity].pack, {}).has_value()); return;
      case 7:
        world.add<Stunned>(entity);
        model[entity].stunned = true;
        return;
      case 8: RC_ASSERT(world.remove<Stunned>(entity) == std::exchange(model[entity].stunned, false)); return;
      case 9: return adopt(entity, any_entity());
      case 10: return change_level(entity);
      case 11: return depth < 2 ? loop(depth) : void();
      default: return check(world, model, depth == 0);
    }
  }

  static void check(const World& world, const Model& model, bool settled = true) {
    RC_ASSERT(world.entity_count() == model.size());
    const Level cave = world.find_level("cave");
    std::size_t healthy_in_cave = 0;
    for (const auto& [entity, expected] : model) {
      Thing found{.stunned = world.has<Stunned>(entity),
                  .in_cave = world.level_of(entity) == cave,
                  .parent = world.parent_of(entity)};
      if (const auto* health = world.find<Health>(entity)) found.health = health->points;
      if (const auto* pack = world.find<Pack>(entity))
        found.pack = {{pack->items.begin(), pack->items.end()}, std::string{pack->owner.view()}};
      if (found != expected) RC_FAIL(to_string(entity) + " is not as the model has it");
      healthy_in_cave += expected.health && expected.in_cave ? 1 : 0;
    }
    if (settled) RC_ASSERT(world.query<const Health>().in(cave).size() == healthy_in_cave);
  }
};

World world_with_cave(const Game& game) {
  World world{game};
  world.add_level("cave");
  return world;
}

TEST(Model, EditsAndRollbacksAgreeWithIt) {
  struct Past {
    Model model;
    World world;
  };
  const Game game{"model"};
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    World world = world_with_cave(game);
    Model model;
    Editor editor{world, model, Random::seeded(seed)};
    History history{world, {.snapshots = 6}};
    std::map<std::uint64_t, Past> past{{0, {model, world}}};

    for (int round = 0; round < 12; ++round) {
      for (std::uint32_t edits = editor.random.below(8); edits > 0; --edits) editor.edit();
      // A copy has no cached hashes, so this holds the incremental checksum against one from scratch.
      if (editor.random.chance(0.5F)) RC_ASSERT(world.checksum() == World{world}.checksum());

      if (editor.random.chance(0.7F)) {
        game.step(world);
        history.save();
        past.insert_or_assign(world.tick(), Past{model, world});
      } else {
        const auto held = static_cast<std::uint32_t>(history.newest_tick() - history.oldest_tick());
        const std::uint64_t tick = history.oldest_tick() + editor.random.below(held + 1);
        RC_ASSERT(history.restore(tick));
        model = past.at(tick).model;
        RC_ASSERT(diff(world, past.at(tick).world).empty());
      }
      RC_ASSERT(world.checksum() == past.at(world.tick()).world.checksum());
      RC_ASSERT(history.newest().checksum() == world.checksum());
      Editor::check(world, model);
      Editor::check(history.newest(), model);
    }
  }));
}

TEST(Model, WhatWasRolledBackLeavesNoTrace) {
  const Game game{"model"};
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    World mistaken = world_with_cave(game), steady = world_with_cave(game);
    Model mistaken_model, steady_model;
    History history{mistaken};
    for (std::uint64_t round = 0; round < 4; ++round) {
      Model undone = mistaken_model;
      Editor wrong{mistaken, undone, Random::seeded(seed + round, "wrong")};
      for (int i = 0; i < 6; ++i) wrong.edit();
      RC_ASSERT(history.restore(mistaken.tick()));

      for (Editor right : {Editor{mistaken, mistaken_model, Random::seeded(seed + round)},
                           Editor{steady, steady_model, Random::seeded(seed + round)}}) {
        for (int i = 0; i < 6; ++i) right.edit();
        game.step(right.world);
      }
      history.save();
      RC_ASSERT(mistaken.checksum() == steady.checksum());
      RC_ASSERT(entities_in(mistaken.query<Entity>().everywhere()) == entities_in(steady.query<Entity>().everywhere()));
    }
  }));
}

TEST(Model, DiffIsEmptyExactlyWhenChecksumsAreEqual) {
  const Game game{"model"};
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    World world = world_with_cave(game);
    Model model;
    Editor editor{world, model, Random::seeded(seed)};
    for (int i = 0; i < 8; ++i) {
      const World before = editor.world;
      editor.edit();
      RC_ASSERT(diff(before, world, 1).empty() == (before.checksum() == world.checksum()));
    }
  }));
}

}  // namespace
}  // namespace orrery::test
