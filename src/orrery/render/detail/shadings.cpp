#include "orrery/render/detail/shadings.hpp"

#include <algorithm>

#include "orrery/scene/zone.hpp"

namespace orrery::detail {
namespace {

bool is_seen(const World& world, Entity entity, std::span<const Player> players) {
  if (const auto* owner = world.find<Player>(entity)) return std::ranges::count(players, *owner) != 0;
  return !world.has<Zone>(entity) || std::ranges::any_of(players, [&](Player player) {
    return static_cast<bool>(zone_of(world, player, [entity](Entity zone) { return zone == entity; }));
  });
}

}  // namespace

void Shadings::advance(const World& world, Level level, std::span<const Player> players, float seconds) {
  for (auto& [entity, running] : running_) running.holds = false;
  for (const auto [entity, shading] : world.query<Entity, const Shading>().in(level)) {
    if (shading.on == Shading::On::sprite || !is_seen(world, entity, players)) continue;
    Running& running = running_[entity];
    running.shading = shading;
    running.holds = true;
  }
  for (auto& [entity, running] : running_) {
    const float step = has_begun_ && running.shading.fade_seconds > 0 ? seconds / running.shading.fade_seconds : 1;
    running.share = math::move_toward(running.share, running.holds ? 1 : 0, step);
  }
  std::erase_if(running_, [](const auto& entry) { return !entry.second.holds && entry.second.share <= 0; });
  has_begun_ = true;
}

FrameChains Shadings::chains(const Content& content, std::span<const RunningPulse> pulses,
                             std::span<const Shading> always) const {
  FrameChains chains;
  const auto add = [&](const Shading& shading, float share) {
    Chain& chain = shading.on == Shading::On::layer ? chains.layers[shading.layer] : chains.screen;
    chain.add(content, shading.chain, shading.passes, shading.strength * share);
  };
  for (const auto& [entity, running] : running_) add(running.shading, running.share);
  for (const RunningPulse& running : pulses) {
    chains.screen.add(content, running.pulse.chain, running.pulse.passes, running.strength());
  }
  for (const Shading& shading : always) add(shading, 1);
  std::erase_if(chains.layers, [](const auto& entry) { return entry.second.empty(); });
  return chains;
}

}  // namespace orrery::detail
