// A client's packets: its budget, which records go in each, and what has become of them.

#include "orrery/server/detail/replication/viewer.hpp"

#include <numeric>

#include "orrery/core/reflect.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery::replication {
namespace {

constexpr std::size_t least_room = 64, heading_bytes = 16, usual_record_bytes = 5;
constexpr std::size_t most_waiting_cues = 10'000, most_waiting_bytes = std::size_t{4} << 20;

/// How much of a packet the stream may have. Movement keeps half, if it needs that.
std::size_t stream_share(std::size_t room, std::size_t movers) {
  return room - std::min(room / 2, heading_bytes + (movers + 4) * usual_record_bytes);
}

}  // namespace

Viewer::Viewer(Shared& shared, Player player)
    : shared_(shared),
      survey_(shared.survey),
      bench_(shared.bench),
      player_(player),
      known_(first_entity_slot),
      told_(first_entity_slot) {}

void Viewer::give(const Any& cue) {
  is_swamped_ = is_swamped_ || own_cues_.size() >= most_waiting_cues;
  if (!is_swamped_) own_cues_.push_back(cue);
}

void Viewer::translate(Any& command) const {
  if (command.empty()) return;
  visit_each(*command.type(), command.data(), type_of<Entity>(), [this](void* found) {
    Entity& id = *static_cast<Entity*>(found);
    id = id.index < known_.size() && told_[id.index].generation == id.generation ? known_[id.index].entity : Entity{};
  });
  visit_each(*command.type(), command.data(), type_of<Level>(), [this](void* found) {
    Level& level = *static_cast<Level*>(found);
    level = level == main_level ? level_ : Level{};
  });
}

void Viewer::close_flight(std::int64_t packet, bool was_received) {
  const std::size_t index = static_cast<std::size_t>(packet) % flight_count;
  if (!std::exchange(flights_[index].is_open, false)) return;
  (was_received ? received_ : lost_) |= std::uint64_t{1} << index;
  was_received ? stream_.note_received(packet) : stream_.note_lost(packet);
}

void Viewer::note(const Receipt& receipt) {
  if (receipt.latest > packets_) refuse("a receipt for a packet that was never sent");
  // One that has been overtaken by just one other may yet come.
  for (std::int64_t packet = oldest_open_; packet <= receipt.latest; ++packet) {
    if (receipt.has(packet) || packet + 2 <= receipt.latest) close_flight(packet, receipt.has(packet));
  }
  oldest_open_ = std::max(oldest_open_, receipt.latest - 1);
}

void Viewer::rank_movers() {
  std::array<std::uint32_t, 65> starts{};
  for (const Workbench::Mover& mover : bench_.movers) ++starts[mover.rank + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  bench_.ranked.resize(bench_.movers.size());
  for (const Workbench::Mover& mover : bench_.movers) bench_.ranked[starts[mover.rank]++] = mover;
}

std::size_t Viewer::choose_records(std::size_t bits) {
  const auto slots = static_cast<std::uint32_t>(known_.size());
  bench_.chosen.assign(slots / 64 + 1, 0);
  std::uint32_t count = 0;
  std::size_t used = 0, left = 0;
  bool is_full = false;
  for (const Workbench::Mover mover : bench_.ranked) {
    Known& known = known_[mover.slot];
    if (!is_full && known.told_at <= stream_.sent()) {
      const std::size_t size = known.packed->record(known.base, bench_.record).size + 1;
      // The gaps between slots take the most bits when they are even.
      if (used + size + (count + 1) * (count_bits(slots / (count + 1)) + 1) <= bits) {
        used += size;
        ++count;
        bench_.chosen[mover.slot / 64] |= std::uint64_t{1} << mover.slot % 64;
        continue;
      }
      // One that would crowd out the rest goes by the stream, over several packets.
      const bool is_long = size > Record::most_kept_bits && 2 * size > bits;
      known.needs_telling = known.needs_telling || is_long;
      is_full = !is_long;
    }
    bench_.ranked[left++] = mover;
  }
  bench_.ranked.resize(left);
  return count;
}

void Viewer::put_records(std::size_t count) {
  BitWriter& out = bench_.packet;
  out.put_count(count);
  std::size_t next = 0;
  for (std::size_t word = 0; word < bench_.chosen.size(); ++word) {
    for (std::uint64_t bits = bench_.chosen[word]; bits != 0; bits &= bits - 1) {
      const std::size_t slot = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
      Known& known = known_[slot];
      out.put_count(slot - std::exchange(next, slot + 1));
      // The client passes over such a record if the stream has a gap, so its receipt would prove nothing.
      if (!out.put_flag(known.told_at > stream_.received()))
        known.in_flight |= std::uint64_t{1} << static_cast<std::size_t>(packets_) % flight_count;
      const Record& record = known.packed->record(known.base, bench_.record);
      if (record.size > Record::most_kept_bits) {
        known.packed->put_changes(out, known.base);
      } else {
        out.put(record.words[0], std::min(record.size, 64U));
        if (record.size > 64) out.put(record.words[1], record.size - 64);
      }
      known.sent = survey_.round();
      known.waiting_since = 0;
    }
  }
}

void Viewer::write_packet(std::size_t room) {
  flights_[static_cast<std::size_t>(++packets_) % flight_count] = {survey_.round(), true};
  bench_.pieces.clear();
  stream_.put(bench_.pieces, stream_share(room, bench_.ranked.size()), packets_);
  const std::size_t count = choose_records(8 * (room - heading_bytes + 3) - bench_.pieces.size());
  Round wait = longest_wait_;
  for (const Workbench::Mover& mover : bench_.ranked)
    wait = std::max(wait, survey_.round() - known_[mover.slot].waiting_since + 1);
  if (wait > 0) wait += shared_.turns - 1;

  bench_.packet.clear();
  Heading{static_cast<std::uint8_t>(visit), packets_, client_round(), outlook_->consumed, wait}.put(bench_.packet);
  bench_.packet.append(bench_.pieces);
  put_records(count);
}

void Viewer::send(const Outlook& outlook, Sender send) {
  // Credit is not saved up, so the budget holds over any stretch of time, unless it is too small for a packet a round.
  const auto header = static_cast<double>(shared_.header_bytes);
  const Round rounds = std::min(survey_.round() - std::exchange(credited_round_, survey_.round()), shared_.turns);
  credit_ = std::min(credit_ + shared_.bytes_a_round * rounds,
                     std::max(shared_.bytes_a_round * shared_.turns, header + 2 * least_room));
  const auto room = [&] { return static_cast<std::size_t>(std::clamp(credit_ - header, 0.0, 1e6)); };
  is_swamped_ = is_swamped_ || stream_.end() - stream_.received() > most_waiting_bytes;
  if (visit == 0 || room() < least_room || is_swamped_) return;

  outlook_ = &outlook;
  if (first_round_ == 0) first_round_ = survey_.round();
  for (; oldest_open_ + std::int64_t{flight_count} <= packets_ + std::int64_t{most_packets_a_round}; ++oldest_open_)
    close_flight(oldest_open_, false);
  look();
  const std::size_t all_room = std::min(room(), most_packets_a_round * Transport::most_bytes);
  write_messages(stream_share(all_room, bench_.movers.size()), all_room);
  for (const Workbench::Wish& wish : bench_.wishes) survey_.spot(wish.entity.index).wish = 0;
  rank_movers();
  served_round_ = survey_.round();

  std::size_t packets = 0;
  do {
    write_packet(std::min(room(), Transport::most_bytes));
    charge(bench_.packet.bytes().size() + shared_.header_bytes);
    send(bench_.packet.bytes());
  } while (++packets < most_packets_a_round && room() >= 2 * least_room &&
           (stream_.waiting() > 0 || !bench_.ranked.empty()));
}

}  // namespace orrery::replication
