#pragma once

#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/visits.hpp"
#include "orrery/world/persistence.hpp"

// What the item features share.

namespace orrery::rpg::deals {

void add_pickups(Game& game);
void add_keeping(Game& game);
void add_mail(Game& game);
void add_quest_words(Game& game);

/// One entity, with that component and an Inventory.
Bundle bundle_of(Any component, List<Goods> held);
Parcel mail_to(std::uint64_t character, List<Goods> sent);
/// False while a server's database is away.
bool can_record(const World& world);
/// On a server, has `show` reveal to each visitor of that venue what their screen needs.
void show_visitors(Game& game, Venue venue, const char* name, void (*show)(World&, Player, Entity body, Entity host));

/// Hands a player what has been kept for them, if they can take it now. On the tick of their return, whatever gives to
/// them or takes from them calls it first, since it replaces all that their new body holds.
void deliver_kept(World& world, Player player);
/// `give`, without that.
Refusal hand_over(World& world, Entity from, Entity to, const Goods& given);

/// Whether it has a bag, and as an actor is alive and can use items.
bool is_able(const World& world, Entity entity);

/// Obeys a command for the player's body if that is able, and tells them of a refusal.
template <class Command>
void on_deal(Game& game, Refusal (*obey)(World&, Entity body, const Command&)) {
  game.on_command<Command>([obey](World& world, Player player, const Command& command) {
    deliver_kept(world, player);
    const Entity body = body_of(world, player);
    tell(world, body, is_able(world, body) ? obey(world, body, command) : Refusal::unable);
  });
}

/// Actions' arguments.
struct OneItem {
  Ref<kind::item> item;
};
ORRERY_DESCRIBE(OneItem, item);

struct SomeItems {
  Ref<kind::item> item;
  std::int32_t count = 1;
};
ORRERY_DESCRIBE(SomeItems, item, (count, range(0, most_count)));

}  // namespace orrery::rpg::deals
