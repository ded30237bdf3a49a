#include "orrery/server/detail/build.hpp"

#include <algorithm>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/server/detail/replication/protocol.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::serving {
namespace {

/// A map's own fingerprint has its objects too, which may be made of the server's prefabs. 0 if it does not load.
std::uint64_t hash_of_tiles(const Content& content, Name name) {
  // Unlike `load`, this counts as no read by the simulation.
  const TileMap* map = content.fingerprints("map", name).empty() ? nullptr : content.find<TileMap>(name);
  if (!map) return 0;
  std::uint64_t hash = mix(hash_value(map->grid), hash_value(map->cells));
  for (const TilesetUse& use : map->tilesets) hash = mix(hash, hash_value(use));
  for (const MapLayer& layer : map->layers) {
    hash = mix(hash, hash_value(layer.style));
    for (const auto& [place, tiles] : layer.chunks)
      hash = mix(mix(hash, hash_value(Int2{place.second, place.first})), hash_value(tiles));
  }
  return hash;
}

}  // namespace

Greet greeting_of(const Game& game) {
  Identity identity = identity_of(game);
  // Either program may have types that the other lacks. Those that are replicated are compared as each is first sent.
  identity.parts.erase_if([](const Fingerprint& part) { return part.kind != "rules" || part.name != "controls"; });
  identity.parts.push_back({"rules", "tick rate", game.settings.tick_rate});
  for (const TypeInfo* type : game.command_types())
    identity.parts.push_back({"command", type->name, replication::fingerprint_of(*type)});
  return {game.name, game.version, identity.hash()};
}

std::string why_incompatible(const Greet& client, const Greet& server) {
  if (client.game != server.game) {
    return concat("this is a server of ", server.game, ", not of ", archive::printable(client.game, 64));
  }
  if (client.game_version != server.game_version) {
    return concat("the server has version ", server.game_version, " of the game, and you have ",
                  archive::printable(client.game_version, 64));
  }
  return client.build == server.build
             ? ""
             : "the server has another build of the game, with other controls, commands or tick rate";
}

List<Fingerprint> shared_maps(const Game& game) {
  List<Fingerprint> maps = identity_of(game).parts;
  maps.erase_if([](const Fingerprint& part) {
    return (part.kind != "map" && part.kind != "tileset") || is_server_only(part.name);
  });
  for (Fingerprint& part : maps) {
    if (part.kind == "map") part.hash = hash_of_tiles(game.content, part.name.view());
  }
  return maps;
}

std::string why_maps_differ(const Game& game, const List<Fingerprint>& maps) {
  for (const Fingerprint& map : maps) {
    const Name name = map.name.view();
    if (map.kind == "map" ? hash_of_tiles(game.content, name) != map.hash
                          : std::ranges::count(game.content.fingerprints(map.kind, name), map.hash) == 0) {
      return concat("your copy of ", archive::printable(map.name, 200), " is not the server's; update the game");
    }
  }
  return {};
}

}  // namespace orrery::serving
