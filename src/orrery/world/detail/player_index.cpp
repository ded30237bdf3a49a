#include "orrery/world/detail/player_index.hpp"

#include <optional>
#include <vector>

#include "orrery/world/input.hpp"

namespace orrery::detail {
namespace {

/// A cache of chains through the entities that have a Player. Indexes past `max_players` share the last chain.
struct PlayerIndex {
  static constexpr std::uint32_t end = UINT32_MAX;

  struct Link {
    Entity entity;
    std::uint32_t next = end;
  };
  struct Chain {
    std::uint32_t first = end, last = end;
  };

  static std::size_t chain_of(Player player) { return std::min<std::size_t>(player.index, max_players); }

  void add(Entity entity, Player player) {
    if (chain_of(player) >= chains.size()) chains.resize(chain_of(player) + 1);
    Chain& chain = chains[chain_of(player)];
    const auto added = static_cast<std::uint32_t>(links.size());
    (chain.last == end ? chain.first : links[chain.last].next) = added;
    chain.last = added;
    links.push_back({entity});
  }

  std::optional<std::uint64_t> version;
  std::vector<Chain> chains;
  std::vector<Link> links;
};

}  // namespace

Entity first_of_player(const World& world, Player player, Delegate<bool(Entity)> wanted) {
  auto& index = world.cache<PlayerIndex>();
  const auto all = world.query<Entity, const Player>().everywhere();
  if (const std::uint64_t version = all.version(); std::exchange(index.version, version) != version) {
    index.chains.clear();
    index.links.clear();
    all.each([&index](Entity entity, const Player& owner) { index.add(entity, owner); });
  }
  const std::size_t chain = PlayerIndex::chain_of(player);
  if (chain >= index.chains.size()) return {};
  for (std::uint32_t at = index.chains[chain].first; at != PlayerIndex::end; at = index.links[at].next) {
    // What a running loop has destroyed or removed may still be listed.
    const Entity entity = index.links[at].entity;
    if (const auto* owner = world.find<Player>(entity); owner && *owner == player && wanted(entity)) return entity;
  }
  return {};
}

}  // namespace orrery::detail
