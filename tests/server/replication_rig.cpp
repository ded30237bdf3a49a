#include "replication_rig.hpp"

#include "orrery/physics/physics.hpp"
#include "orrery/world/detail/outbox.hpp"

namespace orrery::test {

Replicated::Replicated(std::uint32_t tick_rate, std::size_t bytes_per_second) : bytes_per_second_(bytes_per_second) {
  game.settings.tick_rate = tick_rate;
  game.add(physics);
}

World& Replicated::world() {
  if (!world_) {
    world_.emplace(game.start()).edit<Served>();
    replicator = std::make_unique<serving::Replicator>(game, bytes_per_second_, header_bytes, most_at_full_rate);
  }
  return *world_;
}

Entity Replicated::place(std::int32_t badge, Vec2 position, Level level) {
  return world().spawn_in(level, Badge{badge}, Transform{position});
}

Entity Replicated::join(Vec2 position, const ReplicaOptions& options) {
  const Player player{static_cast<std::uint32_t>(guests.size())};
  const Entity body = place(1000 + static_cast<std::int32_t>(player.index), position);
  world().add(body, player);
  replicator->add(player);
  guests.push_back({std::make_unique<Replica>(game, player, options)});
  return body;
}

Entity Replicated::seen(std::int32_t badge, std::uint32_t player) const {
  for (const auto [entity, own] : seen_by(player).query<Entity, const Badge>().everywhere()) {
    if (own.number == badge) return entity;
  }
  return {};
}

void Replicated::post(std::uint32_t player, bool is_for_server, ByteView bytes) {
  EXPECT_LE(bytes.size(), Transport::most_bytes);
  for (int copies = random.chance(line.loss) ? 0 : random.chance(line.duplication) ? 2 : 1; copies > 0; --copies) {
    flying_.emplace(now_ + line.lag + line.jitter * random.range(0.0F, 1.0F),
                    Flying{player, is_for_server, {bytes.begin(), bytes.end()}});
  }
}

void Replicated::deliver() {
  for (; !flying_.empty() && flying_.begin()->first <= now_; flying_.erase(flying_.begin())) {
    const auto& [player, is_for_server, bytes] = flying_.begin()->second;
    if (is_for_server) {
      replicator->receive({player}, bytes);
    } else {
      guests[player].replica->receive(bytes, Delivery::unreliable, now_ * guests[player].clock_rate);
    }
  }
}

void Replicated::run(int ticks, const std::function<void()>& each_tick) {
  constexpr int frames_a_tick = 3;
  for (World& server = world(); ticks > 0; --ticks) {
    TickInput input;
    for (int frame = 0; frame < frames_a_tick; ++frame) {
      now_ += 1.0 / game.settings.tick_rate / frames_a_tick;
      deliver();
      for (std::uint32_t player = 0; player < guests.size(); ++player) {
        Guest& guest = guests[player];
        guest.replica->update(
            now_ * guest.clock_rate, [&guest](PlayerInput& made) { guest.play ? guest.play(made) : void(); },
            [this, player](ByteView bytes, Delivery) { post(player, true, bytes); });
        guest.cues.insert(guest.cues.end(), guest.replica->cues().begin(), guest.replica->cues().end());
        guest.replica->clear_cues();
      }
    }
    deliver();
    for (std::uint32_t player = 0; player < guests.size(); ++player) {
      PlayerInput& own = input.of({player}) = {replicator->next_frame({player}), true};
      own.commands = guests[player].replica->take_commands();
      for (Any& command : own.commands) replicator->translate({player}, command);
      guests[player].bytes_by_tick.push_back(0);
    }
    game.step(server, input);
    if (each_tick) each_tick();
    replicator->send(server, [this](Player player, ByteView bytes, Delivery) {
      guests[player.index].traffic.emplace_back(bytes.begin(), bytes.end());
      guests[player.index].bytes_by_tick.back() += bytes.size() + header_bytes;
      post(player.index, false, bytes);
    });
    server.remove<detail::Revelations>();
  }
}

void Replicated::run_seconds(float seconds, const std::function<void()>& each_tick) {
  run(static_cast<int>(world().ticks(seconds)), each_tick);
}

}  // namespace orrery::test
