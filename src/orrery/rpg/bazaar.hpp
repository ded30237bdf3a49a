#pragma once

#include "orrery/rpg/visits.hpp"

namespace orrery::rpg {

/// The feature for goods that players list for each other. It adds `visits`.
void bazaar(Game& game);

struct Bazaar {
  Name market;  ///< Bazaars of one market share their listings.
  Text title;
  float fee = 0;  ///< The share of a price that the seller does not get.
  std::int32_t most_listings = 12;
};
ORRERY_DESCRIBE((Bazaar, seen_by(Audience::everyone)), market, title, (fee, range(0, 1)),
                (most_listings, range(1, 100)));

/// On a server a character, and otherwise a seat.
struct Seller {
  Player player;
  std::uint64_t character = 0;
  Text name{};

  bool operator==(const Seller&) const = default;
};
ORRERY_DESCRIBE(Seller, player, character, name);

Seller as_seller(const World& world, Entity body);

/// To read. It is in no level, and its Inventory holds the goods.
struct Listing {
  using Needs = Components<Inventory>;

  Name market;
  Seller seller;
  std::int32_t price = 0;     ///< Of the whole.
  std::int32_t proceeds = 0;  ///< After the fee.
};
ORRERY_DESCRIBE((Listing, seen_by(Audience::owner)), market, seller, price, proceeds);

/// Commands.
struct ListGoods {
  Goods goods;
  std::int32_t price = 1;
};
ORRERY_DESCRIBE(ListGoods, goods, (price, range(1, most_count)));

/// Buys a listing that is just so, or takes back one's own for nothing.
struct TakeListing {
  Seller seller;
  Goods goods;
  std::int32_t price = 1;

  bool operator==(const TakeListing&) const = default;
};
ORRERY_DESCRIBE(TakeListing, seller, goods, (price, range(1, most_count)));

/// On a server's visitor, who is shown their own listings and one page of the market's, by title and then by price.
struct BazaarPage {
  static constexpr std::size_t listings = 40;

  std::int32_t number = 1, count = 1;
};
ORRERY_DESCRIBE((BazaarPage, seen_by(Audience::owner)), number, count);

/// A command.
struct TurnToPage {
  std::int32_t number = 1;
};
ORRERY_DESCRIBE(TurnToPage, (number, range(1, most_count)));

/// A market's listings, as the commands that would take them.
List<TakeListing> listings_in(const World& world, Name market);

}  // namespace orrery::rpg
