#include "orrery/timeline/detail/link.hpp"

#include <rapidcheck.h>

#include "orrery/core/reflect.hpp"
#include "orrery/timeline/bot.hpp"
#include "timeline/party.hpp"

namespace orrery::test {
namespace {

using namespace online;
using testing::HasSubstr;

enum class Heading : std::int8_t { back = -1, on = 5 };
ORRERY_DESCRIBE(Heading, back, on);

struct Orders {
  bool is_urgent = false;
  std::int64_t least = 0;
  std::uint64_t most = 0;
  float share = 0;
  double weight = 0;
  Heading heading = Heading::on;
  Name place;
  Text note;
  std::array<std::uint8_t, 3> colour{};
  List<Laurel> honours;
  List<Orders> then;
  Any enclosed;
};
ORRERY_DESCRIBE(Orders, is_urgent, least, most, (share, range(0, 0.1)), weight, heading, place, note, colour, honours,
                then, enclosed);

Orders across(const Bytes& bytes, ValueReader reader = ValueReader{100}) {
  archive::ByteReader in{bytes};
  return reader.take<Orders>(in);
}

Bytes bytes_of(const Orders& orders) {
  Bytes bytes;
  put_value(bytes, orders);
  return bytes;
}

TEST(Wire, EveryKindOfValueComesThroughAndNoShorterOneDoes) {
  const Orders orders{true,   INT64_MIN, UINT64_MAX,  0.1F,     -1e300,     Heading::back,
                      "gate", "né\n",    {1, 2, 255}, {{}, {}}, {Orders{}}, Any{Colours{"red"}}};
  Bytes bytes = bytes_of(orders);
  EXPECT_EQ(hash_value(across(bytes)), hash_value(orders));
  while (!bytes.empty()) {
    bytes.pop_back();
    ASSERT_NE(fault_of([&] { across(bytes); }), "no fault");
  }
}

TEST(Wire, WhatAGameCouldNotExpectIsRefused) {
  const auto refusal = [](const Orders& orders) { return fault_of([&] { across(bytes_of(orders), ValueReader{2}); }); };
  EXPECT_EQ(refusal({.share = 0.2F}), "share is 0.2, which is outside its range of 0 to 0.1");
  EXPECT_THAT(refusal({.weight = math::infinity}), HasSubstr("not finite"));
  EXPECT_EQ(refusal({.heading = static_cast<Heading>(2)}),
            "heading is 2, which is no Heading");  // NOLINT(*EnumCastOutOfRange)
  EXPECT_THAT(refusal({.place = std::string(300, 'a')}), HasSubstr("256 bytes in a Name"));
  EXPECT_THAT(refusal({.place = "a", .then = {{.place = "b"}, {.place = "c"}}}), HasSubstr("2 different Names"));
  Orders deep;
  for (int level = 0; level < 20; ++level) deep = {.then = {deep}};
  EXPECT_THAT(refusal(deep), HasSubstr("levels of nesting"));
}

TEST(Link, BothStreamsComeWholeAndInOrderWhateverTheNetworkDoes) {
  const Game game = duel();
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const NetworkConditions conditions{
        random.range(0, 0.3F), random.range(0, 0.1F), random.range(0, 0.5F), 0.2F, 0.2F, seed};
    MemoryNetwork network;
    const std::unique_ptr<Transport> host = network.host(conditions), guest = network.guest(conditions);
    const ConnectionId connection = guest->connect();
    Traffic traffic;
    Link sender{*host, connection, game, true, traffic, 0}, receiver{*guest, connection, game, false, traffic, 0};
    receiver.most_bulk_bytes = SIZE_MAX;

    struct Hashes {
      std::vector<std::uint64_t> quick, bulk;
    } sent, came;
    const Link::Listener listener{[&came](Player player, const PlayerInput& input) {
                                    came.quick.push_back(mix(player.index, hash_value(input)));
                                  },
                                  [&came](Message& message) {
                                    if (const auto* notice = std::get_if<Notice>(&message))
                                      return came.quick.push_back(hash_value(*notice));
                                    came.bulk.push_back(hash_value(std::get<Snapshot>(message)));
                                  }};
    for (std::uint64_t frame = 0;
         frame < 60 || came.quick.size() < sent.quick.size() || came.bulk.size() < sent.bulk.size(); ++frame) {
      RC_ASSERT(frame < 6000U);
      const double now = static_cast<double>(frame) / 60;
      for (const auto& [transport, link] : {std::pair{host.get(), &sender}, {guest.get(), &receiver}}) {
        while (const std::optional<TransportEvent> event = transport->receive()) {
          if (event->kind == TransportEvent::Kind::message) link->receive(*event, now, listener);
        }
        link->transmit(now, 4);
        transport->flush(now);
      }
      if (frame >= 60) continue;
      const Player player{random.below(16)};
      const PlayerInput input = bot_input(game, seed, player, frame);
      sender.send_input(player, input);
      sent.quick.push_back(mix(player.index, hash_value(input)));
      if (!random.chance(0.03F)) continue;
      const Notice notice{true, std::string(random.below(20'000), 'n')};
      const Snapshot snapshot{blob_of(Bytes(random.below(300'000), static_cast<std::byte>(frame)))};
      sender.send_quick(notice);
      sender.send_bulk(snapshot);
      sent.quick.push_back(hash_value(notice));
      sent.bulk.push_back(hash_value(snapshot));
    }
    RC_ASSERT(came.quick == sent.quick && came.bulk == sent.bulk);
  }));
}

}  // namespace
}  // namespace orrery::test
