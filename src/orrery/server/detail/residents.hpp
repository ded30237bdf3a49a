#pragma once

#include "orrery/server/detail/ledger.hpp"
#include "orrery/server/detail/reception.hpp"
#include "orrery/server/detail/replication/replicator.hpp"
#include "orrery/server/detail/resident.hpp"
#include "orrery/server/detail/territory.hpp"

namespace orrery::serving {

/// Takes characters out of the database and into the world, plays them, saves them, and lets them go.
class Residents {
 public:
  Residents(Reception& hub, World& world, Ledger& ledger, const Territory& territory);

  // The parts of a tick, in order.
  void gather(TickInput& input);
  /// As soon as the game's `on_join` and `on_leave` have run.
  void settle_in();
  /// Logs off and hands over those who are due to go, and saves those whose turn it is, one in every `turns`.
  void review(std::uint64_t turn, std::uint64_t turns);
  void show_world();

  /// Writes the character of that body, if it has changed.
  void save(Entity body);
  /// Dismisses one whose input the game has thrown a Fault on.
  void blame(Player player, std::string_view fault);
  /// Each leaves at once, with all saved.
  void empty();
  bool is_empty() const { return residents_.empty(); }

  /// Those in the world, by seat. An empty seat is null.
  const std::vector<Resident*>& seated() const { return seats_; }
  /// Null unless its character is in the world.
  Resident* played_by(const Caller& caller);
  void tell(Resident& resident, std::string_view notice);

 private:
  // In entering.cpp.
  void fetch(Caller& caller, const EnterWorld& request);
  void admit(Resident& resident, const SqlRow& row, const std::optional<Unpacked>& state);
  void turn_away(Resident& resident, std::string_view why);
  bool find_seat(Resident& resident);
  void embody(Resident& resident);

  void listen();
  void take_command(Resident& resident, const Any& command);
  void lose(const Caller& caller);
  bool deliver(std::int64_t character, std::int64_t parcel, const Keepsake& contents);
  void find_bodies();
  void mark_body(const Resident& resident);
  void save(Resident& resident);
  void keep_within_territory(Resident& resident);
  bool has_stood_long_enough(Resident& resident);
  /// With an address, its client is sent there.
  void leave(Resident& resident, const std::string& address = {});
  void release(Resident& resident, const std::string& address = {});

  Reception& hub_;
  World& world_;
  Ledger& ledger_;
  const Territory& territory_;
  Replicator replicator_;
  std::vector<const TypeInfo*> command_types_;
  std::map<std::int64_t, Resident> residents_;  ///< By account.
  std::deque<Resident*> queue_;
  std::vector<Resident*> seats_;
  std::vector<double> vacated_at_;
  std::vector<Player> leavers_;  ///< For the next tick.
};

}  // namespace orrery::serving
