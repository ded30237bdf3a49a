#include "timeline/party.hpp"

#include "orrery/timeline/bot.hpp"

namespace orrery::test {
namespace {

MatchOptions tidy(MatchOptions options) {
  if (options.folder == MatchOptions{}.folder) options.folder.clear();
  return options;
}

void fence(World& world, Query<Duellist, const Player> duellists, const Inputs& inputs) {
  for (auto [duellist, player] : duellists) {
    const PlayerControls controls = inputs.of(player);
    duellist.position += controls.axis("move");
    if (!controls.pressed("action")) continue;
    ++duellist.jabs;
    world.cue(Jab{player.index}, player.index);
    world.cue_when_confirmed(Laurel{});
  }
}

void burst(World& world, Query<Entity, Shell> shells) {
  for (auto [entity, shell] : shells) {
    if (--shell.fuse > 0) continue;
    world.edit<Tally>().noise += shell.position.x * world.random().range(-1, 1);
    world.destroy(entity);
  }
}

}  // namespace

Game duel(std::string version) {
  Game game{"duel", std::move(version)};
  game.on_join([](World& world, Player player, const Colours& colours) {
    world.spawn(player, Duellist{.name = colours.name});
    world.edit<Tally>().joins[player.index].push_back(world.tick());
  });
  game.on_leave([](World& world, Player player) {
    world.edit<Tally>().leaves[player.index].push_back(world.tick());
    for (const auto [entity, owner] : world.query<Entity, const Player>()) {
      if (owner == player) world.destroy(entity);
    }
  });
  game.on_command<Lob>([](World& world, Player, const Lob& lob) {
    world.spawn(Shell{lob.to, lob.fuse});
    ++world.edit<Tally>().lobs;
  });
  game.system(Phase::control, fence);
  game.system(Phase::react, burst);
  return game;
}

std::string Member::told(MatchEvent::Kind kind) const {
  std::string lines;
  for (const MatchEvent& event : events) lines += event.kind == kind ? event.text + "\n" : "";
  return lines;
}

Member& Party::host(World start, MatchOptions options, NetworkConditions conditions) {
  conditions.seed = seed_;
  return members.emplace_back(
      Member{OnlineMatch::host(std::move(start), network.host(conditions), tidy(std::move(options)))});
}

std::unique_ptr<Transport> Party::transport(NetworkConditions conditions) {
  conditions.seed = mix(seed_, ++guests_);
  return network.guest(conditions);
}

Member& Party::join(const Game& game, MatchOptions options, NetworkConditions conditions) {
  OnlineMatch match = OnlineMatch::join(game, transport(conditions), tidy(std::move(options)));
  return members.emplace_back(Member{std::move(match), guests_});
}

void Party::run_frame() {
  for (Member& member : members) {
    if (!member.match || member.is_frozen) continue;
    OnlineMatch& match = *member.match;
    match.update(frame * member.clock_rate, [&member](std::uint32_t, Player player, PlayerInput& input) {
      if (member.play) member.play(member.match->world(), player, input);
    });
    for (MatchEvent& event : match.take_events()) member.events.push_back(std::move(event));
    if (member.keeps_cues) member.cues.insert(member.cues.end(), match.cues().begin(), match.cues().end());
    match.clear_cues();

    // In lockstep, a guest's latest ticks may yet be withdrawn if it is cut off.
    if (!match.has_world() ||
        (match.lobby().mode == MatchMode::lockstep && !match.is_host() && match.status() == MatchStatus::playing))
      continue;
    const World& world = match.confirmed();
    const bool agrees = checksums_.emplace(world.tick(), world.checksum()).first->second == world.checksum();
    if (!agrees && !first_disagreement_) first_disagreement_ = world.tick();
  }
  if (each_frame) each_frame();
}

void Party::run(float seconds) {
  for (int frames = math::to_int(math::round(seconds / frame)); frames > 0; --frames) run_frame();
}

testing::AssertionResult Party::run_until(const std::function<bool()>& is_done, float most_seconds) {
  for (int frames = math::to_int(most_seconds / frame); frames > 0; --frames) {
    if (is_done()) return testing::AssertionSuccess();
    run_frame();
  }
  testing::AssertionResult failure = testing::AssertionFailure() << "it did not happen in time";
  for (const Member& member : members) {
    if (!member.match) continue;
    failure << "\nmachine " << member.machine << ": status " << static_cast<int>(member.match->status());
    if (member.match->has_world()) failure << ", tick " << member.match->confirmed().tick();
    for (const MatchEvent& event : member.events) failure << "\n  " << event.text;
  }
  return failure;
}

testing::AssertionResult Party::run_to_end(float most_seconds) {
  const auto is_over = [](const Member& member) { return !member.match || member.is(MatchStatus::ended); };
  return run_until([&] { return std::ranges::all_of(members, is_over); }, most_seconds);
}

testing::AssertionResult Party::agrees() const {
  if (first_disagreement_)
    return testing::AssertionFailure() << "confirmed worlds differ at tick " << *first_disagreement_;
  for (const Member& member : members) {
    if (member.match && member.match->stats().desyncs > 0)
      return testing::AssertionFailure() << member.told(MatchEvent::Kind::desync);
  }
  return testing::AssertionSuccess();
}

World solo(const Game& game, std::uint64_t seed, std::uint32_t players, std::uint64_t ticks) {
  World world = game.start({.seed = seed});
  while (world.tick() < ticks) game.step(world, bots_input(game, seed, players, world.tick()));
  return world;
}

}  // namespace orrery::test
