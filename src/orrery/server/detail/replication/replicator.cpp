#include "orrery/server/detail/replication/replicator.hpp"

#include "orrery/scene/transform.hpp"
#include "orrery/server/detail/replication/frames.hpp"
#include "orrery/server/detail/replication/viewer.hpp"
#include "orrery/world/detail/seats.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {

using namespace replication;

struct Replicator::State {
  struct Guest {
    Guest(Viewer::Shared& shared, Player player, std::uint32_t tick_rate) : viewer(shared, player), frames(tick_rate) {}

    Viewer viewer;
    FrameBuffer frames;
    Outlook outlook;
    Entity former_body;
  };

  Guest* find(Player player) const { return player.index < guests.size() ? guests[player.index].get() : nullptr; }

  void add_descendants(const World& world, std::vector<Entity>& own, Entity root) {
    family.assign(1, root);
    for (std::size_t i = 0; i < family.size(); ++i) {
      if (shared.survey.has_anything_for_owner(family[i])) own.push_back(family[i]);
      const auto* links = world.find<Family>(family[i]);
      for (Entity child = links ? links->first_child : Entity{}; child; child = world.get<Family>(child).next_sibling) {
        if (!world.has<Player>(child)) family.push_back(child);
      }
    }
  }

  /// The body is the one with a Persona, or else the one that it was, or else the first with a Transform.
  void find_bodies(const World& world) {
    for (const auto& guest : guests) {
      if (guest) guest->former_body = std::exchange(guest->outlook.body, {});
    }
    for (const auto [entity, player, persona] :
         world.query<Entity, const Player, const Persona*, With<Transform>>().everywhere()) {
      Guest* guest = find(player);
      if (!guest || !world.level_of(entity)) continue;
      Entity& body = guest->outlook.body;
      if (!body || persona || (entity == guest->former_body && !world.has<Persona>(body))) body = entity;
    }
  }

  void find_levels(const World& world) {
    const List<detail::Seat>& seats = world.get<detail::PlayerSeats>().seats;
    is_watched.assign(world.get<detail::WorldLevels>().entries.size(), false);
    for (std::uint32_t index = 0; index < guests.size(); ++index) {
      if (!guests[index]) continue;
      Outlook& outlook = guests[index]->outlook;
      outlook.is_seated = index < seats.size() && seats[index].present;
      outlook.level = outlook.body                                            ? world.level_of(outlook.body)
                      : outlook.is_seated && world.exists(seats[index].level) ? seats[index].level
                                                                              : main_level;
      outlook.consumed = guests[index]->frames.consumed();
      outlook.own.clear();
      outlook.revealed = {};
      is_watched[outlook.level.index] = true;
    }
  }

  void find_private(const World& world) {
    for (const auto [entity, player] : world.query<Entity, const Player>().everywhere()) {
      if (Guest* guest = find_due(player)) add_descendants(world, guest->outlook.own, entity);
    }
    const List<detail::Revelation>& all = world.get<detail::Revelations>().all;
    const auto key = [](const detail::Revelation& each) {
      return std::tuple{each.player, each.entity, each.component};
    };
    revealed.assign(all.begin(), all.end());
    std::ranges::sort(revealed, {}, key);
    revealed.erase(std::ranges::unique(revealed, {}, key).begin(), revealed.end());
    for (auto first = revealed.begin(); first != revealed.end();) {
      const auto end = std::ranges::upper_bound(first, revealed.end(), first->player, {}, &detail::Revelation::player);
      if (Guest* guest = find(first->player)) guest->outlook.revealed = {first, end};
      first = end;
    }
  }

  /// Only if it is to be sent to in this round.
  Guest* find_due(Player player) const {
    return (player.index + shared.survey.round()) % shared.turns == 0 ? find(player) : nullptr;
  }

  /// Neighbours see the same things, which are then still in the processor's cache.
  void line_up() {
    const auto count =
        static_cast<std::uint32_t>(guests.size() - std::ranges::count(guests, nullptr, &std::unique_ptr<Guest>::get));
    shared.turns = std::clamp<Round>((count + most_at_full_rate - 1) / most_at_full_rate, 1, most_turns);
    line.clear();
    for (std::uint32_t index = 0; index < guests.size(); ++index) {
      if (!find_due({index})) continue;
      const Outlook& outlook = guests[index]->outlook;
      const Vec2 at = outlook.body ? shared.survey.world().get<Transform>(outlook.body).position : Vec2{};
      const float strip = at.x / (4 * shared.survey.sight().x);
      const bool is_sound = math::is_finite(strip + at.y);
      line.push_back({{outlook.level.index, is_sound ? math::floor(strip) : 0, is_sound ? at.y : 0}, index});
    }
    std::ranges::sort(line);
  }

  std::uint32_t tick_rate = 0, ticks = 0, most_at_full_rate = 1;
  Viewer::Shared shared;
  std::vector<std::unique_ptr<Guest>> guests;
  std::vector<std::pair<std::tuple<std::uint32_t, float, float>, std::uint32_t>> line;
  std::vector<bool> is_watched;
  std::vector<Entity> family;
  std::vector<detail::Revelation> revealed;
  ClientPacket packet;
};

Replicator::Replicator(const Game& game, std::size_t bytes_per_second, std::size_t header_bytes,
                       std::uint32_t most_at_full_rate)
    : state_(std::make_unique<State>()) {
  const std::uint32_t rate = state_->tick_rate = game.settings.tick_rate;
  state_->shared.bytes_a_round = static_cast<double>(bytes_per_second) * ticks_a_round(rate) / rate;
  state_->shared.header_bytes = header_bytes;
  state_->most_at_full_rate = std::max(most_at_full_rate, 1U);
}

Replicator::~Replicator() = default;

void Replicator::add(Player player) {
  require(player.index < max_players, "a player's index must be below max_players");
  if (player.index >= state_->guests.size()) state_->guests.resize(player.index + 1);
  state_->guests[player.index] = std::make_unique<State::Guest>(state_->shared, player, state_->tick_rate);
}

void Replicator::remove(Player player) {
  if (state_->find(player)) state_->guests[player.index].reset();
}

void Replicator::receive(Player player, ByteView bytes) {
  State::Guest* guest = state_->find(player);
  if (!guest) return;
  require(!guest->viewer.is_swamped(), "the client does not keep up with what is sent to it");
  ClientPacket& packet = state_->packet;
  BitReader in{bytes};
  packet.take(in, guest->viewer.latest_packet(), guest->frames.newest());

  // Each Replica of a program has a higher number than the one before, whose packets may still be on their way.
  const std::uint32_t visit = guest->viewer.visit;
  if (packet.receipt) {
    if (visit == 0 || packet.visit != static_cast<std::uint8_t>(visit)) return;
    guest->viewer.note(*packet.receipt);
  } else if (packet.visit > visit) {
    if (visit != 0) {
      add(player);
      return receive(player, bytes);
    }
    guest->viewer.visit = packet.visit;
  } else if (packet.visit < visit) {
    return;
  }
  for (std::size_t i = 0; i < packet.frame_count; ++i)
    guest->frames.add(packet.first_frame + static_cast<std::int64_t>(i), packet.frames[i]);
}

InputFrame Replicator::next_frame(Player player) {
  State::Guest* guest = state_->find(player);
  return guest ? guest->frames.take() : InputFrame{};
}

void Replicator::translate(Player player, Any& command) const {
  const State::Guest* guest = state_->find(player);
  guest ? guest->viewer.translate(command) : Viewer{state_->shared, player}.translate(command);
}

void Replicator::charge(Player player, std::size_t bytes) {
  if (State::Guest* guest = state_->find(player)) guest->viewer.charge(bytes);
}

void Replicator::send(const World& world, Sender send) {
  State& state = *state_;
  state.shared.cues.collect(world, [&state](Player player, const Any& cue) {
    if (State::Guest* guest = state.find(player)) guest->viewer.give(cue);
  });
  if (++state.ticks < ticks_a_round(state.tick_rate)) return;
  state.ticks = 0;

  state.find_bodies(world);
  state.find_levels(world);
  state.shared.survey.take(world, state.is_watched);
  state.line_up();
  state.shared.cues.sort(state.shared.survey, state.shared.turns);
  state.find_private(world);
  for (const auto& entry : state.line) {
    const Player player{entry.second};
    State::Guest* guest = state.find(player);
    guest->viewer.send(guest->outlook, [&send, player](ByteView bytes) { send(player, bytes, Delivery::unreliable); });
  }
}

}  // namespace orrery::serving
