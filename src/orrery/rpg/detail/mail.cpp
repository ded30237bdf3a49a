// Goods on a server: those that are on their way to a character, and what a visitor is shown.

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/world/belonging.hpp"

namespace orrery::rpg::deals {
namespace {

void empty_mail(World& world, Query<Entity, With<Mail>> all) {
  for (const auto [mail] : all) {
    const Entity body = world.parent_of(mail);
    for (const Goods& each : List<Goods>{goods_of(world, mail)}) {
      const std::int32_t fitting = room_for(world, body, each);
      if (fitting > 0) transfer(world, {{mail, body, each.times(fitting)}});
    }
    if (goods_of(world, mail).empty()) world.destroy(mail);
  }
}

}  // namespace

Bundle bundle_of(Any component, List<Goods> held) {
  return {.entities = {{{0, 1}, {}, {std::move(component), Any{Inventory{std::move(held), endless_slots}}}}}};
}

Parcel mail_to(std::uint64_t character, List<Goods> sent) {
  Parcel parcel{character, bundle_of(Any{Mail{}}, std::move(sent))};
  parcel.contents.entities[0].components.push_back(Any{Belonging{}});
  return parcel;
}

bool can_record(const World& world) { return !world.get<Served>().is_database_away; }

void add_mail(Game& game) { game.system(Phase::control, empty_mail).named("items.empty_mail").early(); }

void show_visitors(Game& game, Venue venue, const char* name, void (*show)(World&, Player, Entity body, Entity host)) {
  game.system(Phase::late,
              [venue, show](World& world, Query<Entity, const Player, const Visit> visitors) {
                for (const auto [body, player, visit] : visitors) {
                  if (visit.venue == venue && world.alive(visit.host)) show(world, player, body, visit.host);
                }
              })
      .named(name)
      .when(is_served);
}

}  // namespace orrery::rpg::deals
