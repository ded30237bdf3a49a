#include "orrery/rpg/trade.hpp"

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::rpg {
namespace trading {

struct TradeRevisions {
  std::uint32_t latest = 0;
};
ORRERY_DESCRIBE(TradeRevisions, latest);

namespace {

Entity body_if_present(const World& world, Player player) {
  return Inputs{world}.of(player).present() ? body_of(world, player) : Entity{};
}

/// None unless the trade holds on both sides.
Entity partner_of(const World& world, Entity body) {
  const Entity other = host_of(world, body, Venue::trade);
  const bool holds = world.has<Offer>(body) && world.has<Offer>(other) && host_of(world, other, Venue::trade) == body;
  return holds ? other : Entity{};
}

void revise(World& world, Entity body, Entity other) {
  const std::uint32_t revision = ++world.edit<TradeRevisions>().latest;
  for (const Entity side : {body, other}) {
    auto& offer = world.edit<Offer>(side);
    offer.revision = revision;
    offer.is_accepted = false;
  }
}

Refusal ask(World& world, Entity body, const AskToTrade& asked) {
  const Entity other = body_if_present(world, asked.with);
  if (world.has<Offer>(body) || world.has<Offer>(other)) return Refusal::unable;
  if (!can_trade(world, body, other)) return Refusal::out_of_reach;
  if (const auto* theirs = world.find<TradeRequest>(other); !theirs || theirs->with != world.get<Player>(body)) {
    world.add(body, TradeRequest{asked.with});
    return Refusal::none;
  }
  for (const auto& [side, host] : {std::pair{body, other}, std::pair{other, body}}) {
    world.remove<TradeRequest>(side);
    begin_visit(world, side, host, Venue::trade);
    world.add<Offer>(side);
  }
  revise(world, body, other);
  return Refusal::none;
}

Refusal offer_more(World& world, Entity body, const OfferGoods& more) {
  const Entity other = partner_of(world, body);
  if (!other) return Refusal::out_of_reach;
  if (const Refusal why = why_not_part_with(world, body, more.goods); why != Refusal::none) return why;
  List<Goods> offered = world.get<Offer>(body).goods;
  if (!add_to(offered, more.goods) || offered.size() > most_offered) return Refusal::too_many;
  if (count_like(offered, more.goods) > count_like(goods_of(world, body), more.goods)) return Refusal::not_held;
  world.edit<Offer>(body).goods = std::move(offered);
  revise(world, body, other);
  return Refusal::none;
}

Refusal withdraw(World& world, Entity body, const WithdrawGoods& less) {
  const Entity other = partner_of(world, body);
  if (!other) return Refusal::out_of_reach;
  if (less.goods.count < 1) return Refusal::bad_count;
  if (!take_from(world.edit<Offer>(body).goods, less.goods)) return Refusal::not_held;
  revise(world, body, other);
  return Refusal::none;
}

Refusal accept(World& world, Entity body, const AcceptTrade& accepted) {
  const Entity other = partner_of(world, body);
  if (!other) return Refusal::out_of_reach;
  if (accepted.revision != world.get<Offer>(body).revision) return Refusal::changed;
  List<Move> moves;
  for (const Goods& each : world.get<Offer>(body).goods) moves.push_back({body, other, each});
  for (const Goods& each : world.get<Offer>(other).goods) moves.push_back({other, body, each});
  if (const Refusal why = why_not_transfer(world, moves); why != Refusal::none) return why;
  if (!world.get<Offer>(other).is_accepted) {
    world.edit<Offer>(body).is_accepted = true;
    return Refusal::none;
  }
  end_visit(world, body);
  return transfer(world, moves);
}

/// An offer shrinks to what its maker still holds.
void trim_offer(World& world, Entity body) {
  const Entity other = body != outside && world.has<Offer>(body) ? partner_of(world, body) : Entity{};
  if (!other) return;
  List<Goods> offered = world.get<Offer>(body).goods;
  for (Goods& each : offered) {
    each.count = static_cast<std::int32_t>(std::min<std::int64_t>(each.count, count_like(goods_of(world, body), each)));
  }
  if (offered == world.get<Offer>(body).goods) return;
  offered.erase_if([](const Goods& each) { return each.count < 1; });
  world.edit<Offer>(body).goods = std::move(offered);
  revise(world, body, other);
}

void end_both(World& world, const VisitEnded& ended) {
  if (ended.venue != Venue::trade) return;
  world.remove<Offer>(ended.visitor);
  const auto* theirs = world.find<Visit>(ended.host);
  if (theirs && theirs->venue == Venue::trade && theirs->host == ended.visitor) end_visit(world, ended.host);
}

void forget_requests(World& world, Query<Entity, const Player, const TradeRequest> requests) {
  for (const auto [body, player, request] : requests) {
    if (!can_trade(world, body_if_present(world, player), body_if_present(world, request.with))) {
      world.remove<TradeRequest>(body);
    } else {
      reveal<TradeRequest>(world, request.with, body);
    }
  }
}

}  // namespace
}  // namespace trading

bool can_trade(const World& world, Entity body, Entity other) {
  const auto *here = world.find<Transform>(body), *there = world.find<Transform>(other);
  return body != other && here && there && world.level_of(body) == world.level_of(other) &&
         distance(here->position, there->position) <= trade_reach && deals::is_able(world, body) &&
         deals::is_able(world, other);
}

void trade(Game& game) {
  using namespace trading;
  game.add(visits);
  deals::on_deal<AskToTrade>(game, ask);
  deals::on_deal<OfferGoods>(game, offer_more);
  deals::on_deal<WithdrawGoods>(game, withdraw);
  deals::on_deal<AcceptTrade>(game, accept);
  game.on<Transferred>([](World& world, const Transferred& done) {
    for (const Move& move : done.moves) trim_offer(world, move.from);
  });
  game.on<VisitEnded>(end_both);
  game.system(Phase::late, forget_requests).named("trade.forget_requests");
  deals::show_visitors(game, Venue::trade, "trade.show",
                       [](World& world, Player player, Entity, Entity other) { reveal<Offer>(world, player, other); });
}

}  // namespace orrery::rpg
