#include "audit.hpp"

#include "orrery/rpg/bazaar.hpp"
#include "orrery/server/detail/keepsake.hpp"

namespace orrery::test {

void Audit::Wealth::add(const List<rpg::Goods>& goods) {
  for (const rpg::Goods& each : goods) {
    if (each.item.name == rpg::coins) coins += each.count;
    if (each.item.name == "pebble") pebbles += each.count;
    for (std::int32_t i = 0; each.item.name == "gem" && i < each.count; ++i) gems.insert(each.wear);
  }
}

Audit audit(serving::Sql& sql, const Game& game) {
  Audit found;
  // One statement sees one moment, even while a server is writing.
  for (const serving::SqlRow& row :
       sql.rows("SELECT name, state FROM characters WHERE state IS NOT NULL "
                "UNION ALL SELECT name, parcels.state FROM parcels JOIN characters ON characters.id = recipient "
                "UNION ALL SELECT '', state FROM lots UNION ALL SELECT '', state FROM things")) {
    std::vector<Dropped> dropped;
    const serving::Keepsake kept = *serving::Unpacked{game, row.bytes(1)}.finish(dropped);
    const auto* listing = kept.find<rpg::Listing>();
    for (const BundledEntity& entity : kept.bundle.entities) {
      for (const Any& component : entity.components) {
        const auto* inventory = component.as<rpg::Inventory>();
        if (!inventory) continue;
        found.all.add(inventory->items);
        if (!row.text(0).empty()) found.held[row.text(0)].add(inventory->items);
        if (listing) found.listed[std::string{listing->seller.name.view()}].add(inventory->items);
      }
    }
  }
  return found;
}

Audit audit(const std::string& database, const Game& game) {
  return audit(**serving::open_sql(database, game.name), game);
}

}  // namespace orrery::test
