#include "packets.hpp"

#include <algorithm>
#include <stdexcept>

#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/detail/link.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "orrery/timeline/online_match.hpp"
#include "orrery/world/game.hpp"

namespace orrery::fuzz {
namespace {

enum class Urgency : std::int8_t { low = -1, high = 1 };
ORRERY_DESCRIBE(Urgency, low, high);

struct Memo {
  Name topic;
  Text body;
  Urgency urgency = Urgency::low;
  std::uint8_t shelf = 0;
  double weight = 0;
  List<Memo> replies;
  Any enclosed;
};
ORRERY_DESCRIBE(Memo, topic, body, urgency, (shelf, range(0, 3)), weight, replies, enclosed);

struct Archive {
  std::array<List<Memo>, 4> shelves;
  Vec2 drift;
};
ORRERY_DESCRIBE(Archive, shelves, drift);

const Game& office() {
  static const Game game = [] {
    Game made{"office"};
    made.settings.checked = false;
    made.on_join([](World& world, Player player, const Memo& memo) { world.spawn(player, memo); });
    // It relies on the range.
    made.on_command<Memo>(
        [](World& world, Player, const Memo& memo) { world.edit<Archive>().shelves.at(memo.shelf) = {memo}; });
    made.system(Phase::control, [](Archive& all, const Inputs& inputs) {
      for (const Player player : inputs.players()) all.drift += inputs.of(player).axis("move");
    });
    return made;
  }();
  return game;
}

enum Way : std::uint8_t { to_host, to_guest, by_guest, by_straying_guest, by_host, ways };

/// Changes what a transport sends. Each step of its script is how many messages to let by, what to do, where, and a
/// byte.
class Tamperer : public Transport {
 public:
  Tamperer(std::unique_ptr<Transport> inner, ByteView script) : inner_(std::move(inner)), script_(script) {}

  ConnectionId connect() override { return inner_->connect(); }
  std::optional<TransportEvent> receive() override { return inner_->receive(); }
  void close(ConnectionId connection) override { inner_->close(connection); }
  void flush(double now) override { inner_->flush(now); }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    Bytes sent{bytes.begin(), bytes.end()};
    for (++passed_; script_.size() >= 4 && passed_ > number(0) % 32; script_ = script_.subspan(4), passed_ = 1) {
      const auto at = sent.begin() + static_cast<std::ptrdiff_t>(number(2) % (sent.size() + 1));
      switch (number(1) % 6) {
        case 0: sent.insert(at, script_[3]); break;
        case 1: sent.erase(at, sent.end()); break;
        case 2: inner_->send(connection, sent, delivery); break;
        case 3: delivery = delivery == Delivery::reliable ? Delivery::unreliable : Delivery::reliable; break;
        default:
          if (at != sent.end()) *at = script_[3];
      }
    }
    inner_->send(connection, sent, delivery);
  }

 private:
  std::size_t number(std::size_t index) const { return std::to_integer<std::size_t>(script_[index]); }

  std::unique_ptr<Transport> inner_;
  ByteView script_;
  std::size_t passed_ = 0;
};

bool try_match(Way way, ByteView script) {
  constexpr std::uint64_t last_tick = 45;
  const MatchOptions options{.players = 2,
                             .brings = Any{Memo{"hello", "all"}},
                             .bots = true,
                             .last_tick = last_tick,
                             .timeout_seconds = 0.4F,
                             .rejoin_seconds = 1,
                             .folder = ""};
  MemoryNetwork network;
  OnlineMatch host =
      OnlineMatch::host(office().start({.tick_rate = 20}),
                        std::make_unique<Tamperer>(network.host(), way == by_host ? script : ByteView{}), options);
  OnlineMatch honest = OnlineMatch::join(office(), network.guest(), options);
  std::optional<OnlineMatch> third;

  for (int frame = 0; frame < 400 && honest.status() != MatchStatus::ended; ++frame) {
    if (frame == 10)
      third = OnlineMatch::join(
          office(), std::make_unique<Tamperer>(network.guest(), way == by_host ? ByteView{} : script), options);
    if (frame == 20 && way == by_straying_guest && third->has_world())
      const_cast<World&>(third->confirmed()).edit<Archive>().drift.x += 1;
    if (frame >= 60) host.set_paused(false);
    for (OnlineMatch* match : {&host, &honest, third ? &*third : nullptr}) {
      if (match) match->update(0.05F);
    }
  }
  if (way == by_host) return !honest.errors().empty();
  if (!host.errors().empty() || !honest.errors().empty() || honest.stats().desyncs > 0 ||
      honest.confirmed().tick() != last_tick || honest.confirmed().checksum() != host.confirmed().checksum()) {
    throw std::runtime_error{"one guest's packets harmed another: " + to_string(honest.errors())};
  }
  return !third->errors().empty();
}

/// Each is a byte of its length, with the top bit set if it is reliable, and then its bytes.
bool try_link(Way way, ByteView packets) try {
  const std::unique_ptr<Transport> nowhere = MemoryNetwork{}.guest();
  online::Traffic traffic;
  online::Link link{*nowhere, 1, office(), way == to_host, traffic, 0};
  link.send_quick(online::Ready{});
  double now = 0;
  for (archive::ByteReader in{packets}; in.left() > 0; now += 0.02) {
    link.transmit(now, 1);
    const auto head = in.fixed<std::uint8_t>();
    const TransportEvent event{.delivery = head >= 0x80 ? Delivery::reliable : Delivery::unreliable,
                               .bytes = in.bytes(std::min<std::size_t>(head % 0x80, in.left()))};
    link.receive(event, now, {[](Player, const PlayerInput&) {}, [](online::Message&) {}});
  }
  return false;
} catch (const Fault&) {
  return true;
}

Bytes link_seed(Way way) {
  MemoryNetwork network;
  const std::unique_ptr<Transport> receiver = network.host(), sender = network.guest();
  online::Traffic traffic;
  online::Link link{*sender, sender->connect(), office(), way == to_guest, traffic, 0};
  PlayerInput input = bot_input(office(), 1, {0}, 0);
  input.commands = {Any{Memo{"a", "b", Urgency::high, 2, 0.5, {Memo{}}, Any{Vec2{}}}}};
  link.send_input({1}, input);
  link.send_quick(online::SeatsOpened{{{1}}, 5});
  link.send_bulk(online::Hello{"Ann", 1});
  link.send_bulk(MatchLobby{.peers = {{}}, .seats = {{}}});
  link.transmit(1, 1);
  sender->flush(1);

  Bytes seed{std::byte{way}};
  while (const std::optional<TransportEvent> event = receiver->receive()) {
    if (event->kind != TransportEvent::Kind::message) continue;
    seed.push_back(static_cast<std::byte>(event->bytes.size() | (event->delivery == Delivery::reliable ? 0x80 : 0)));
    archive::put_bytes(seed, event->bytes);
  }
  return seed;
}

}  // namespace

bool try_packets(ByteView bytes) {
  if (bytes.empty()) return false;
  const auto way = static_cast<Way>(std::to_integer<int>(bytes[0]) % ways);
  return way < by_guest ? try_link(way, bytes.subspan(1)) : try_match(way, bytes.subspan(1));
}

std::vector<Bytes> packet_seeds() {
  std::vector<Bytes> seeds{link_seed(to_host), link_seed(to_guest)};
  for (const Way way : {by_guest, by_straying_guest, by_host}) {
    seeds.push_back({std::byte{way}, std::byte{9}, std::byte{2}, std::byte{0}, std::byte{0}});
  }
  return seeds;
}

}  // namespace orrery::fuzz
