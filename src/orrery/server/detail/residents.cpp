#include "orrery/server/detail/residents.hpp"

#include <algorithm>

#include "orrery/scene/lifetime.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/belongings.hpp"
#include "orrery/world/detail/belongings.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

using Stage = Resident::Stage;

constexpr std::size_t most_waiting_commands = 256, most_joins_a_tick = 4;
/// For one that something keeps moving.
constexpr double longest_log_off_seconds = 60;

bool is_idle(const InputFrame& frame) { return frame.buttons == 0 && frame.axes == InputFrame{}.axes; }

}  // namespace

Residents::Residents(Reception& hub, World& world, Ledger& ledger, const Territory& territory)
    : hub_(hub),
      world_(world),
      ledger_(ledger),
      territory_(territory),
      replicator_(hub.game, hub.options.bytes_per_second, hub.header_bytes(), hub.options.most_at_full_rate),
      command_types_(hub.game.command_types()) {
  listen();
}

void Residents::listen() {
  ledger_.deliver = [this](auto character, auto parcel, const auto& kept) { return deliver(character, parcel, kept); };
  hub_.on_gone = [this](const Caller& caller) { lose(caller); };
  hub_.on_replication = [this](Caller& caller, ByteView bytes) {
    if (const Resident* resident = played_by(caller)) replicator_.receive(resident->player, bytes);
  };
  hub_.on_sent = [this](const Caller& caller, std::size_t bytes) {
    if (const Resident* resident = played_by(caller)) replicator_.charge(resident->player, bytes);
  };
  hub_.on_request<EnterWorld>([this](Caller& caller, const EnterWorld& request) { fetch(caller, request); });
  hub_.on_message<SendCommand>([this](Caller& caller, const SendCommand& sent) {
    if (Resident* resident = played_by(caller)) take_command(*resident, sent.command);
  });
  hub_.on_message<ShowName>([this](Caller& caller, const ShowName& asked) {
    Resident* resident = played_by(caller);
    if (!resident) return;
    resident->shows_name = asked.shows;
    mark_body(*resident);
  });
  hub_.on_message<AskToLogOff>([this](Caller& caller, const AskToLogOff&) {
    Resident* resident = played_by(caller);
    if (!resident || resident->log_off_asked_at) return;
    resident->log_off_asked_at = resident->still_since = hub_.now;
    hub_.send(caller.connection, Any{LoggingOff{hub_.options.log_off_seconds}});
  });
}

Resident* Residents::played_by(const Caller& caller) {
  const auto found = residents_.find(caller.account);
  const bool plays = found != residents_.end() && found->second.stage == Stage::playing;
  return plays && found->second.connection == caller.connection ? &found->second : nullptr;
}

void Residents::tell(Resident& resident, std::string_view notice) {
  if (resident.being_told.spend(hub_.now)) hub_.send(resident.connection, Any{ChatLine{ChatKind::notice, {}, notice}});
}

void Residents::take_command(Resident& resident, const Any& command) {
  require(std::ranges::count(command_types_, command.type()) > 0, "you sent a command that the game does not have");
  require(resident.commands.size() < most_waiting_commands, "you sent too many commands");
  resident.commands.push_back(command);
}

void Residents::lose(const Caller& caller) {
  if (caller.account == 0) return;
  const auto found = residents_.find(caller.account);
  if (found == residents_.end() || found->second.stage == Stage::leaving) {
    if (found == residents_.end() || !found->second.is_cut_off) ledger_.release({caller.account, true});
    return;
  }
  Resident& resident = found->second;
  resident.is_cut_off = true;
  resident.commands.clear();
  if (!resident.log_off_asked_at) resident.log_off_asked_at = resident.still_since = hub_.now;
}

void Residents::blame(Player player, std::string_view fault) {
  const Resident* resident = player.index < seats_.size() ? seats_[player.index] : nullptr;
  if (!resident) return;
  hub_.log.warn("fault", {{"character", resident->name}, {"what", fault}});
  hub_.dismiss(resident->connection, "the game could not take what you sent");
}

void Residents::gather(TickInput& input) {
  input.players.clear();
  input.players.resize(seats_.size());
  for (Resident* resident : seats_) {
    if (!resident || resident->is_cut_off) continue;
    PlayerInput& own = input.of(resident->player);
    own.frame = replicator_.next_frame(resident->player);
    for (; !resident->commands.empty() && resident->commanding.spend(hub_.now); resident->commands.pop_front()) {
      replicator_.translate(resident->player, own.commands.push_back(std::move(resident->commands.front())));
    }
    // The press that chose to log off may still be on its way.
    if (!resident->log_off_asked_at || (is_idle(own.frame) && own.commands.empty())) continue;
    resident->still_since = hub_.now;
    if (hub_.now - *resident->log_off_asked_at < 0.5) continue;
    resident->log_off_asked_at.reset();
    hub_.send(resident->connection, Any{LoggingOff{}});
  }
  for (const Player player : leavers_) input.of(player).leave = true;
  for (std::size_t joins = 0; joins < most_joins_a_tick && !queue_.empty() && find_seat(*queue_.front()); ++joins) {
    Resident& resident = *queue_.front();
    queue_.pop_front();
    resident.stage = Stage::joining;
    input.of(resident.player) = {.join = true, .brings = resident.choices};
  }
}

void Residents::settle_in() {
  for (const Player player : std::exchange(leavers_, {})) destroy_owned(world_, player);
  find_bodies();
  for (Resident* resident : seats_) {
    if (resident && resident->stage == Stage::joining) embody(*resident);
  }
}

/// A game may give a player another body at any time. One with a place is preferred.
void Residents::find_bodies() {
  std::vector<Resident*> bodiless;
  for (Resident* resident : seats_) {
    const auto* player = resident ? world_.find<Player>(resident->body) : nullptr;
    if (resident && (!player || *player != resident->player)) bodiless.push_back(resident);
  }
  if (bodiless.empty()) return;
  std::vector<Entity> bodies(seats_.size());
  for (const auto [entity, player, place] : world_.query<Entity, const Player, const Transform*>().everywhere()) {
    if (player.index >= bodies.size()) continue;
    Entity& body = bodies[player.index];
    if (!body || (place && !world_.has<Transform>(body))) body = entity;
  }
  // All leave their bodies before any takes one, since two may have swapped.
  std::vector<Resident*> moved;
  for (Resident* resident : bodiless) {
    const Entity former = std::exchange(resident->body, bodies[resident->player.index]);
    if (resident->stage != Stage::playing || former == resident->body) continue;
    detail::set_belongings_aside(world_, former);
    world_.remove<Persona>(former);
    moved.push_back(resident);
  }
  for (Resident* resident : moved) {
    mark_body(*resident);
    hand_down_belongings(world_, *resident);
    // What the old one held may have gone to others, so its save must not outlive this tick.
    save(*resident);
  }
}

void Residents::mark_body(const Resident& resident) {
  if (!world_.alive(resident.body)) return;
  world_.add(resident.body, Persona{static_cast<std::uint64_t>(resident.id), resident.name});
  if (resident.shows_name) {
    world_.add(resident.body, NameTag{resident.name});
  } else {
    world_.remove<NameTag>(resident.body);
  }
}

bool Residents::deliver(std::int64_t character, std::int64_t parcel, const Keepsake& contents) {
  const auto found = std::ranges::find_if(seats_, [&](const Resident* each) { return each && each->id == character; });
  if (found == seats_.end() || !world_.alive((*found)->body)) return false;
  Resident& resident = **found;
  world_.set_parent(put_into(world_, contents, world_.level_of(resident.body)), resident.body);
  resident.delivered.push_back(parcel);
  return true;
}

void Residents::save(Entity body) {
  const auto* bodiless = world_.find<Bodiless>(body);
  const Player* player = bodiless ? &bodiless->player : world_.find<Player>(body);
  if (player && player->index < seats_.size() && seats_[player->index]) save(*seats_[player->index]);
}

void Residents::save(Resident& resident) {
  std::optional<Keepsake> keepsake;
  const Entity root = world_.alive(resident.body) ? resident.body : resident.holder;
  if (world_.alive(root)) keepsake = keepsake_of(world_, root);
  const std::uint64_t hash = keepsake ? keepsake->hash() : 1;
  if (std::exchange(resident.saved_hash, hash) == hash && resident.delivered.empty()) return;
  ledger_.write_character(resident.id, std::move(keepsake), std::exchange(resident.delivered, {}));
}

void Residents::review(std::uint64_t turn, std::uint64_t turns) {
  find_bodies();
  for (Resident* resident : seats_) {
    if (!resident) continue;
    keep_within_territory(*resident);
    if (resident->stage != Stage::playing) continue;
    if (has_stood_long_enough(*resident)) {
      leave(*resident);
    } else if (resident->player.index % turns == turn % turns) {
      save(*resident);
    }
  }
  hub_.metrics.players = seats_.size() - static_cast<std::size_t>(std::ranges::count(seats_, nullptr));
}

void Residents::keep_within_territory(Resident& resident) {
  if (!world_.alive(resident.body)) return;
  const Level level = world_.level_of(resident.body);
  const auto* place = world_.find<Transform>(resident.body);
  if (territory_.has(level)) {
    const Vec2 position = place ? place->position : Vec2{};
    if (level != resident.level || distance(position, resident.position) > 0.01F) resident.still_since = hub_.now;
    resident.level = level;
    resident.position = position;
    return;
  }
  // It goes by what the rules were told as the tick began.
  const std::string address = hub_.metrics.is_database_away ? "" : ledger_.address_for(world_.name_of(level));
  // Pulling the cable on the way through a portal must not be a quick way out.
  if (!address.empty() && (!resident.is_cut_off || !resident.level)) return leave(resident, address);
  if (!resident.level || !world_.exists(resident.level)) {
    hub_.dismiss(resident.connection, "the part of the world that your character is in is closed just now");
    return leave(resident);
  }
  world_.move_to(resident.body, resident.level);
  if (place) world_.edit<Transform>(resident.body).position = resident.position;
  tell(resident, "That way is closed just now.");
}

bool Residents::has_stood_long_enough(Resident& resident) {
  if (!resident.log_off_asked_at) return false;
  return hub_.now - resident.still_since >= hub_.options.log_off_seconds ||
         hub_.now - *resident.log_off_asked_at >= longest_log_off_seconds;
}

void Residents::leave(Resident& resident, const std::string& address) {
  save(resident);
  if (auto* persona = world_.try_edit<Persona>(resident.body)) persona->has_left = true;
  world_.destroy(resident.holder);
  replicator_.remove(resident.player);
  seats_[resident.player.index] = nullptr;
  vacated_at_[resident.player.index] = hub_.now;
  leavers_.push_back(resident.player);
  hub_.log.info(address.empty() ? "left" : "handed_over", {{"character", resident.name}, {"to", address}});
  if (!address.empty()) ++hub_.metrics.hand_overs;
  release(resident, address);
}

void Residents::release(Resident& resident, const std::string& address) {
  resident.stage = Stage::leaving;
  const std::int64_t account = resident.account;
  const ConnectionId connection = resident.connection;
  const GoElsewhere onwards{address, address.empty() ? "" : new_ticket(), resident.name};
  if (!address.empty()) resident.is_cut_off = true;
  ledger_.release({account, resident.is_cut_off, std::string{onwards.ticket.view()}}, [=, this] {
    residents_.erase(account);
    Caller* caller = hub_.find(connection);
    if (!caller) return;
    caller->character.clear();
    if (onwards.address.empty()) return hub_.send(connection, Any{LoggedOff{}});
    caller->account = 0;
    hub_.answer(connection, Any{onwards});
  });
}

void Residents::empty() {
  for (Resident* resident : std::exchange(queue_, {})) turn_away(*resident, "the server is shutting down");
  for (Resident* resident : seats_) {
    if (resident) leave(*resident);
  }
}

void Residents::show_world() {
  replicator_.send(world_, [this](Player player, ByteView bytes, Delivery delivery) {
    hub_.send_replication(seats_[player.index]->connection, bytes, delivery);
  });
}

}  // namespace orrery::serving
