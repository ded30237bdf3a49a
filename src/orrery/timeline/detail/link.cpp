#include "orrery/timeline/detail/link.hpp"

#include <algorithm>

// A packet is the PathMeter's bytes; the quick bytes received; the host's clock; an offset, and quick bytes from there.
// A stream is records: a varint of twice the length, plus one for a message; then that message, or some inputs.

namespace orrery::online {

using namespace archive;

namespace {

constexpr std::size_t most_quick_record = 32 << 10, bytes_a_packet = Transport::most_bytes - 40;
constexpr std::size_t bulk_window = 256 << 10, bulk_report = 32 << 10;

/// Bytes a second. The first leaves room under 5,000 for what the transport says by itself.
constexpr double budget_for_one = 4600, budget_for_each_more = 2000;
/// The seconds between packets: with news, with something to repeat or acknowledge, and at most.
constexpr double news_gap = 0.008, repeat_gap = 0.025, longest_gap = 0.1;

/// A clock is sent in eighths of a tick, and may be below 0 before a match starts.
constexpr double clock_steps = 8, clock_base = 1024;

void put_record(Bytes& stream, const Message& message) {
  Bytes head;
  const std::size_t start = stream.size();
  put_varint(stream, message.index());
  std::visit([&stream](const auto& held) { put_value(stream, held); }, message);
  put_varint(head, 2 * (stream.size() - start) + 1);
  stream.insert(stream.begin() + static_cast<std::ptrdiff_t>(start), head.begin(), head.end());
}

template <std::size_t... index>
Message empty_message(std::size_t kind, std::index_sequence<index...> /*kinds*/) {
  Message message;
  ((kind == index ? void(message.emplace<index>()) : void()), ...);
  return message;
}

void drop_front(Bytes& bytes, std::size_t count) {
  bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(count));
  if (bytes.empty() && bytes.capacity() > bulk_window) bytes.shrink_to_fit();
}

}  // namespace

Link::Link(Transport& transport, ConnectionId connection, const Game& game, bool is_host, Traffic& traffic, double now)
    : transport_(transport),
      connection_(connection),
      is_host_(is_host),
      traffic_(traffic),
      writer_(game),
      transmitted_at_(now),
      reader_(game),
      values_(is_host ? 4096 : 1 << 20),
      heard_at_(now),
      answered_at_(now) {}

void Link::send_input(Player player, const PlayerInput& input) {
  writer_.put(batch_, player, input);
  ++inputs_sent_;
  if (batch_.size() > bytes_a_packet) end_batch();
}

void Link::end_batch() {
  if (batch_.empty()) return;
  put_varint(quick_, 2 * batch_.size());
  put_bytes(quick_, batch_);
  batch_.clear();
  marks_.push_back({acknowledged_ + quick_.size(), inputs_sent_});
}

void Link::send_quick(const Message& message) {
  end_batch();
  put_record(quick_, message);
}

void Link::send_bulk(const Message& message) { put_record(bulk_, message); }

void Link::send(ByteView bytes, Delivery delivery) {
  transport_.send(connection_, bytes, delivery);
  const std::size_t size = bytes.size() + transport_.header_bytes();
  traffic_.sent += size;
  budget_ -= static_cast<double>(size);
}

void Link::transmit(double now, std::uint32_t players, double clock) {
  const double rate = budget_for_one + budget_for_each_more * (std::max(players, 1U) - 1);
  const double saved_at_most = rate * repeat_gap, owed_at_most = rate * longest_gap;
  budget_ = std::clamp(budget_ + rate * (now - std::exchange(transmitted_at_, now)), -owed_at_most, saved_at_most);

  const bool has_news = !batch_.empty() || quick_sent_ < acknowledged_ + quick_.size();
  const double gap = has_news ? news_gap : !quick_.empty() || owes_acknowledgement_ ? repeat_gap : longest_gap;
  const double waited = now - sent_at_;
  if (waited >= longest_gap || (waited >= gap && budget_ >= 0)) {
    const double before = budget_;
    send_packets(now, clock);
    const auto affordable = static_cast<float>(std::clamp((before - budget_) / rate, 1 / 60.0, longest_gap));
    packet_seconds_ += (affordable - packet_seconds_) / (affordable > packet_seconds_ ? 8 : 32);
  }

  // A snapshot is not held to the budget, and must not starve the inputs.
  const double before = budget_;
  const bool is_large = bulk_bytes_waiting() > Transport::most_bytes;
  send_waiting_bulk();
  if (is_large) budget_ = before;
}

void Link::send_packets(double now, double clock) {
  end_batch();
  const std::size_t size = std::min(quick_.size(), RepeatedStream::window_bytes);
  std::size_t at = 0;
  do {
    packet_.clear();
    path_.put(packet_, now);
    put_varint(packet_, stream_.received());
    if (is_host_) put_varint(packet_, static_cast<std::uint64_t>(std::max(clock + clock_base, 0.0) * clock_steps));
    put_varint(packet_, acknowledged_ + at);
    put_bytes(packet_, ByteView{quick_}.subspan(at, std::min(size - at, bytes_a_packet)));
    send(packet_, Delivery::unreliable);
    at += bytes_a_packet;
  } while (at < size);
  quick_sent_ = acknowledged_ + size;
  sent_at_ = now;
  owes_acknowledgement_ = false;
}

void Link::send_waiting_bulk() {
  while (bulk_bytes_waiting() > 0 && bulk_sent_ + Transport::most_bytes <= bulk_delivered_ + bulk_window) {
    const std::size_t size = std::min(bulk_bytes_waiting(), Transport::most_bytes);
    send(ByteView{bulk_}.subspan(bulk_start_, size), Delivery::reliable);
    bulk_start_ += size;
    bulk_sent_ += size;
  }
  if (bulk_bytes_waiting() == 0) drop_front(bulk_, std::exchange(bulk_start_, 0));
}

void Link::close() {
  send_waiting_bulk();
  transport_.close(connection_);
}

void Link::count_against_flood() {
  constexpr double most_at_once = 4000;
  require(!is_host_ || ++flood_ <= most_at_once, "it sends far more than a game needs");
}

void Link::receive(const TransportEvent& event, double now, const Listener& listener) {
  constexpr double most_a_second = 2000;
  flood_ = std::max(flood_ - most_a_second * (now - std::exchange(heard_at_, now)), 0.0);
  traffic_.received += event.bytes.size() + transport_.header_bytes();
  require(event.bytes.size() <= Transport::most_bytes, "a packet is too long");
  if (event.delivery == Delivery::unreliable) {
    count_against_flood();
    take_packet(event.bytes, now);
    return take_records(quick_in_, true, listener);
  }

  if (event.bytes.size() < Transport::most_bytes) count_against_flood();
  put_bytes(bulk_in_, event.bytes);
  bulk_received_ += event.bytes.size();
  if (bulk_received_ - bulk_reported_ >= bulk_report) send_quick(BulkTaken{bulk_reported_ = bulk_received_});
  take_records(bulk_in_, false, listener);
}

void Link::take_packet(ByteView bytes, double now) {
  ByteReader packet{bytes};
  const bool is_newest = path_.take(packet, now);
  const std::uint64_t delivered = packet.varint();
  require(delivered <= quick_sent_, "it acknowledges what was never sent");
  if (delivered > acknowledged_ || delivered == quick_sent_) answered_at_ = now;
  if (delivered > acknowledged_) {
    drop_front(quick_, delivered - std::exchange(acknowledged_, delivered));
    const auto waiting = std::ranges::upper_bound(marks_, delivered, {}, &Mark::offset);
    if (waiting != marks_.begin()) inputs_delivered_ = waiting[-1].inputs;
    marks_.erase(marks_.begin(), waiting);
  }
  if (!is_host_) {
    const double ticks = static_cast<double>(packet.varint()) / clock_steps - clock_base;
    if (is_newest) clock_ = {ticks, now};
    is_clock_new_ = is_clock_new_ || is_newest;
  }
  const std::uint64_t offset = packet.varint();
  owes_acknowledgement_ = owes_acknowledgement_ || packet.left() > 0;
  stream_.take(offset, packet.bytes(packet.left()), quick_in_);
}

void Link::take_records(Bytes& stream, bool is_quick, const Listener& listener) {
  constexpr std::size_t longest_head = 10;
  ByteView rest = stream;
  const auto is_last = [](std::byte byte) { return byte < std::byte{0x80}; };
  while (rest.size() >= longest_head || std::ranges::any_of(rest, is_last)) {
    ByteReader in{rest};
    const std::uint64_t head = in.varint();
    require(head / 2 <= (is_quick ? most_quick_record : most_bulk_bytes), "a message is too long");
    if (head / 2 > in.left()) break;
    ByteReader record{in.bytes(head / 2)};
    rest = rest.last(in.left());

    if (head % 2 == 1) {
      take_message(record, listener);
      continue;
    }
    require(is_quick && record.left() > 0, "inputs are out of place");
    for (PlayerInput input; record.left() > 0;) {
      const Player player = reader_.take(record, values_, input);
      listener.on_input(player, input);
    }
  }
  drop_front(stream, stream.size() - rest.size());
}

void Link::take_message(ByteReader& record, const Listener& listener) {
  count_against_flood();
  constexpr std::size_t kinds = std::variant_size_v<Message>;
  Message message = empty_message(record.up_to(kinds - 1, "the kind of a message"), std::make_index_sequence<kinds>{});
  std::visit([&]<class Held>(Held& held) { values_.take(record, type_of<Held>(), &held); }, message);
  require(record.left() == 0, "a message has bytes left over");

  const BulkTaken* taken = std::get_if<BulkTaken>(&message);
  if (!taken) return listener.on_message(message);
  require(taken->bytes <= bulk_sent_, "it acknowledges what was never sent");
  bulk_delivered_ = std::max(bulk_delivered_, taken->bytes);
}

}  // namespace orrery::online
