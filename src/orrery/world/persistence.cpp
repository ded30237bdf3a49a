#include "orrery/world/persistence.hpp"

#include "orrery/world/belonging.hpp"
#include "orrery/world/detail/outbox.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

detail::Outbox& outbox_of(World& world) {
  require(is_served(world), "store, post, publish and claim need a server's world; ask is_served first");
  return world.edit<detail::Outbox>();
}

}  // namespace

bool is_served(const World& world) { return world.find<Served>() != nullptr; }

const Player* owning_player(const World& world, Entity entity) {
  for (; world.alive(entity); entity = world.parent_of(entity)) {
    if (const auto* player = world.find<Player>(entity)) return player;
  }
  return nullptr;
}

Entity keeper_of(const World& world, Entity entity) {
  Entity set_aside;  // It is saved with its character, who has no body.
  for (; world.alive(entity); entity = world.parent_of(entity)) {
    if (world.has<Persona>(entity) || world.has<Stored>(entity)) return entity;
    const auto* belonging = world.find<Belonging>(entity);
    if (belonging && belonging->character != 0 && !world.level_of(entity)) set_aside = entity;
  }
  return set_aside;
}

void store(World& world, Entity entity) {
  detail::Outbox& outbox = outbox_of(world);
  if (!keeper_of(world, entity)) world.add<Stored>(entity);
  outbox.stored.push_back(keeper_of(world, entity));
}

void post(World& world, Parcel parcel) { outbox_of(world).parcels.push_back(std::move(parcel)); }

void publish(World& world, Bundle contents) { outbox_of(world).lots.push_back(std::move(contents)); }

void claim(World& world, Entity lot, List<Parcel> won, List<Parcel> lost) {
  outbox_of(world).claims.push_back({world.get<Lot>(lot).id, std::move(won), std::move(lost)});
  world.destroy(lot);
}

void reveal(World& world, Player player, Entity entity, const TypeInfo& component) {
  if (is_served(world)) world.edit<detail::Revelations>().all.push_back({player, entity, component.name});
}

}  // namespace orrery
