#include "orrery/server/detail/build.hpp"

#include <algorithm>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {

Greet greeting_of(const Game& game) {
  Identity identity = identity_of(game);
  // A server raises the limit on players.
  identity.parts.erase_if([](const Fingerprint& part) {
    return (part.kind != "type" && part.kind != "rules") || part.name == "player limit";
  });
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
  return client.build == server.build ? "" : "the server has another build of the game, with other types or controls";
}

List<Fingerprint> shared_maps(const Game& game) {
  List<Fingerprint> maps = identity_of(game).parts;
  maps.erase_if([](const Fingerprint& part) {
    return (part.kind != "map" && part.kind != "tileset") ||
           concat('/', part.name).find("/server/") != std::string::npos;
  });
  return maps;
}

std::string why_maps_differ(const Game& game, const List<Fingerprint>& maps) {
  for (const Fingerprint& map : maps) {
    if (std::ranges::count(game.content.fingerprints(map.kind, map.name.view()), map.hash) == 0) {
      return concat("your copy of ", archive::printable(map.name, 200), " is not the server's; update the game");
    }
  }
  return {};
}

}  // namespace orrery::serving
