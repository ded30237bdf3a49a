#pragma once

#include <span>

#include "orrery/logic/detail/trees/outline.hpp"

// The nodes that every game has, beside its actions.
namespace orrery::trees {

inline constexpr std::size_t many = most_nodes;

struct StockPort {
  std::string_view name;
  std::string_view usual;  ///< Its default, or if it is required, what an editor starts it with.
  bool is_required = true;
};

struct Stock {
  std::string_view id;
  Kind kind;
  std::size_t least_children, most_children;
  std::string_view about;
  /// With spaces between: `name=usual`, or for one that may be left out, `name?usual`.
  std::string_view ports{};

  std::vector<StockPort> listed_ports() const;
};

std::span<const Stock> stock_nodes();
/// Null if there is none.
const Stock* find_stock(std::string_view id);

}  // namespace orrery::trees
