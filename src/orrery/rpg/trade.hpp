#pragma once

#include "orrery/rpg/visits.hpp"

namespace orrery::rpg {

/// The feature for trade between two players. It adds `visits`.
void trade(Game& game);

inline constexpr float trade_reach = 64;
/// Kinds of goods in one offer.
inline constexpr std::size_t most_offered = 10;

/// To read, on the body of a player who has asked another to trade.
struct TradeRequest {
  Player with;
};
ORRERY_DESCRIBE((TradeRequest, seen_by(Audience::owner)), with);

/// To read, on the body of each of two who are trading. The other is the host of its Visit.
struct Offer {
  List<Goods> goods;           ///< They stay in the bag until both have accepted.
  std::uint32_t revision = 0;  ///< Of both offers. No two states of any trades share one.
  bool is_accepted = false;
};
ORRERY_DESCRIBE((Offer, seen_by(Audience::owner)), goods, revision, is_accepted);

/// Whether both are able, and near enough to begin.
bool can_trade(const World& world, Entity body, Entity other);

/// Commands. The trade begins once each has asked the other.
struct AskToTrade {
  Player with;
};
ORRERY_DESCRIBE(AskToTrade, with);

struct OfferGoods {
  Goods goods;
};
ORRERY_DESCRIBE(OfferGoods, goods);

struct WithdrawGoods {
  Goods goods;
};
ORRERY_DESCRIBE(WithdrawGoods, goods);

struct AcceptTrade {
  std::uint32_t revision = 0;
};
ORRERY_DESCRIBE(AcceptTrade, revision);

}  // namespace orrery::rpg
