#include "orrery/rpg/visits.hpp"

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {
namespace visiting {
namespace {

constexpr float leeway = 32;

/// A host with no place is near everyone in its level.
float apart(const World& world, Entity visitor, Entity host) {
  const auto *here = world.find<Transform>(visitor), *there = world.find<Transform>(host);
  return here && there ? distance(here->position, there->position) : 0;
}

void end_lapsed(World& world, Query<Entity, const Visit> all) {
  for (const auto [visitor, visit] : all) {
    if (!host_of(world, visitor, visit.venue)) end_visit(world, visitor);
  }
}

}  // namespace
}  // namespace visiting

void begin_visit(World& world, Entity visitor, Entity host, Venue venue) {
  end_visit(world, visitor);
  world.add(visitor, Visit{host, venue, visiting::apart(world, visitor, host) + visiting::leeway});
  world.fire(VisitBegan{visitor, host, venue});
}

void end_visit(World& world, Entity visitor) {
  if (!world.has<Visit>(visitor)) return;
  const Visit visit = world.get<Visit>(visitor);
  world.remove<Visit>(visitor);
  world.fire(VisitEnded{visitor, visit.host, visit.venue});
}

Entity host_of(const World& world, Entity visitor, Venue venue) {
  const auto* visit = world.find<Visit>(visitor);
  if (!visit || visit->venue != venue || !world.alive(visit->host) || world.has<Dead>(visit->host)) return {};
  const Level level = world.level_of(visit->host);
  const bool is_near =
      (!level || level == world.level_of(visitor)) && visiting::apart(world, visitor, visit->host) <= visit->reach;
  return is_near && deals::is_able(world, visitor) ? visit->host : Entity{};
}

Status run_visit(const ActionCall& call, Venue venue) {
  World& world = call.world;
  const auto is_there = [&] { return host_of(world, call.activator, venue) == call.self; };
  if (call.first) {
    // Or each time that it was asked for would be one more action to run until they left.
    if (is_there()) return Status::success;
    if (!world.has<Player>(call.activator)) return Status::failure;
    if (!tell(world, call.activator, deals::is_able(world, call.activator) ? Refusal::none : Refusal::unable)) {
      return Status::failure;
    }
    begin_visit(world, call.activator, call.self, venue);
  }
  return is_there() ? Status::running : Status::success;
}

void visits(Game& game) {
  game.add(items);
  const auto end = [](World& world, Player player) { end_visit(world, body_of(world, player)); };
  game.on_leave(end);
  game.on_command<EndVisit>([end](World& world, Player player, const EndVisit&) { end(world, player); });
  game.system(Phase::late, visiting::end_lapsed).named("visits.end_lapsed");
}

}  // namespace orrery::rpg
