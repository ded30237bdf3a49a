// How a character gets from the database into the world.

#include <algorithm>

#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/belongings.hpp"
#include "orrery/server/detail/leases.hpp"
#include "orrery/server/detail/refusals.hpp"
#include "orrery/server/detail/residents.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

using Stage = Resident::Stage;

/// The rules may go on naming a player for a moment after they have left.
constexpr double seconds_before_reseating = 5;

/// The columns of a character's row, as they are asked for.
enum Column : std::uint8_t { id_column, name_column, choices_column, level_column, state_column, server_column };

struct Fetched {
  std::optional<SqlRow> row{};
  std::string address{}, refusal{};
};

/// Makes the character this server's, unless another runs its level.
Fetched take_character(Sql& sql, const Hub& hub, std::int64_t server, std::int64_t account, const std::string& key) {
  const double lease = hub.options.lease_seconds;
  const auto select = [&] {
    return sql.rows(
        "SELECT id, name, choices, level, state, server FROM characters WHERE account = $1 AND name_key = $2",
        {account, key});
  };
  const std::vector<SqlRow> found = select();
  if (found.empty()) return {.refusal = "you have no character of that name"};
  const std::vector<SqlRow> others =
      sql.rows("SELECT address FROM levels JOIN servers ON id = server WHERE name = $1 AND id <> $2 AND seen_at >= $3",
               {hub.game.saves.renamed(found[0].text(level_column)), server,
                sql.now() - static_cast<std::int64_t>(lease * 1000)});
  if (!others.empty()) return {found[0], others[0].text(0)};

  const std::int64_t owner = found[0].integer(server_column);
  if (owner != 0 && owner != server) evict_if_silent(sql, owner, lease);
  if (sql.change("UPDATE characters SET server = $2 WHERE id = $1 AND (server IS NULL OR server = $2)",
                 {found[0].integer(id_column), server}) == 0) {
    return {.refusal = "that character is still in the world; try again in a moment"};
  }
  // Its last owner may have written it since it was read.
  const std::vector<SqlRow> owned = select();
  return owned.empty() ? Fetched{.refusal = "that character has been deleted"} : Fetched{owned[0]};
}

/// Puts right the fields that name the seat which it had when it was saved.
void reseat(Keepsake& saved, Player player) {
  const auto* bodiless = saved.find<Bodiless>();
  const Player* found = bodiless ? &bodiless->player : saved.find<Player>();
  if (!found) return;
  visit_each(type_of<Bundle>(), &saved.bundle, type_of<Player>(), [former = *found, player](void* field) {
    if (*static_cast<Player*>(field) == former) *static_cast<Player*>(field) = player;
  });
}

}  // namespace

void Residents::fetch(Caller& caller, const EnterWorld& request) {
  const ConnectionId connection = caller.connection;
  const std::int64_t account = caller.account;
  if (account == 0) return hub_.deny(connection, not_logged_in);
  if (residents_.contains(account)) return hub_.deny(connection, "your last character has not left the world yet");
  if (residents_.size() >= hub_.options.most_players) return hub_.deny(connection, "the server is full");
  Resident& resident = residents_[account] = {account, connection};
  caller.character = request.name.empty() ? "?" : request.name.view();

  hub_.database->ask(
      [this, &resident, account, server = hub_.server, key = name_key(request.name)](Sql& sql) -> Database::Sequel {
        Fetched fetched = take_character(sql, hub_, server, account, key);
        std::optional<Unpacked> state;
        if (fetched.row && fetched.address.empty() && !fetched.row->is_null(state_column)) {
          state.emplace(hub_.game, fetched.row->bytes(state_column));
        }
        return [this, &resident, fetched = std::move(fetched), state] {
          if (!fetched.row) return turn_away(resident, fetched.refusal);
          resident.name = fetched.row->text(name_column);
          fetched.address.empty() ? admit(resident, *fetched.row, state) : release(resident, fetched.address);
        };
      },
      [this, &resident] { turn_away(resident, database_is_away); });
}

void Residents::admit(Resident& resident, const SqlRow& row, const std::optional<Unpacked>& state) {
  if (resident.is_cut_off || hub_.is_stopping) return turn_away(resident, "the server is shutting down");
  resident.id = row.integer(id_column);
  resident.key = name_key(resident.name);
  if (const Result<Any> choices = deserialize<Any>(row.bytes(choices_column))) resident.choices = *choices;
  if (state) {
    resident.saved = ledger_.read(*state, concat("character ", resident.name));
    if (!resident.saved) return turn_away(resident, "this version of the game cannot load that character");
    const Level level = level_called(world_, resident.saved->level());
    if (!territory_.has(level)) return turn_away(resident, "the part of the world that it is in is closed just now");
  }
  resident.stage = Stage::queued;
  queue_.push_back(&resident);
}

void Residents::turn_away(Resident& resident, std::string_view why) {
  resident.stage = Stage::leaving;
  const std::int64_t account = resident.account;
  const ConnectionId connection = resident.connection;
  // It is told once it may ask again, unless that could take long.
  const bool tells_now = hub_.database->is_away();
  if (tells_now) hub_.deny(connection, why);
  ledger_.release({account, resident.is_cut_off}, [=, this, words = std::string{why}] {
    residents_.erase(account);
    if (Caller* caller = hub_.find(connection)) caller->character.clear();
    if (!tells_now) hub_.deny(connection, words);
  });
}

bool Residents::find_seat(Resident& resident) {
  const auto first_free = [this](double vacated_by) {
    std::size_t seat = 0;
    while (seat < seats_.size() && (seats_[seat] || vacated_at_[seat] > vacated_by)) ++seat;
    return seat;
  };
  std::size_t seat = first_free(hub_.now - seconds_before_reseating);
  if (seat >= hub_.options.most_players) seat = first_free(hub_.now);
  resident.player = {static_cast<std::uint32_t>(seat)};
  if (seat >= hub_.options.most_players || std::ranges::count(leavers_, resident.player) > 0) return false;
  seats_.resize(std::max(seats_.size(), seat + 1));
  vacated_at_.resize(seats_.size());
  seats_[seat] = &resident;
  return true;
}

void Residents::embody(Resident& resident) {
  if (resident.saved) reseat(*resident.saved, resident.player);
  if (resident.saved && resident.saved->find<Bodiless>()) {
    resident.holder = put_into(world_, *resident.saved, Level{});
    resident.saved.reset();
    hand_down_belongings(world_, resident);
  }
  const bool is_new = !resident.saved;
  if (!is_new) {
    Keepsake& saved = *resident.saved;
    // If its level has gone from the game, it stays where `on_join` has put it.
    const Level level = level_called(world_, saved.level());
    const bool is_lost = !level && !saved.level().empty();
    const auto* start = world_.find<Transform>(resident.body);
    const std::optional<Transform> start_place = is_lost && start ? std::optional{*start} : std::nullopt;
    const Level start_level = world_.alive(resident.body) ? world_.level_of(resident.body) : main_level;
    resident.body = put_into(world_, saved, is_lost ? start_level : level, resident.body);
    if (start_place) world_.add(resident.body, *start_place);
    resident.shows_name = saved.find<NameTag>() != nullptr;
    resident.saved.reset();
  }
  resident.stage = Stage::playing;
  mark_body(resident);
  replicator_.add(resident.player);
  if (Caller* caller = hub_.find(resident.connection)) caller->character = resident.name;
  hub_.answer(resident.connection, Any{Entered{resident.player}});
  hub_.log.info("entered", {{"character", resident.name}});
  if (!world_.alive(resident.body)) return;
  try {
    world_.fire(CharacterArrived{resident.body, is_new, resident.choices});
  } catch (const Fault& fault) {
    blame(resident.player, fault.what());
  }
}

}  // namespace orrery::serving
