#pragma once

#include <optional>

#include "lanes.hpp"

namespace lanes {

/// Where the middle of the field is on the screen. The field is drawn at its own size.
inline constexpr Vec2 screen_size{1280, 720}, origin_on_screen{640, 314};

// Each side's panel lies under its own half. These are in the screen's coordinates.
constexpr Vec2 panel_of(Side side) { return {side == Side::west ? 24.0F : 712.0F, 596}; }
constexpr Box card_box(Side side, std::uint32_t slot) {
  return Box::at(panel_of(side) + Vec2{72 + 96 * static_cast<float>(slot), 0}, {88, 94});
}
constexpr Box face_box(Side side, int face) {
  return Box::at(panel_of(side) + Vec2{460, 4} + to_vec2({face % 2, face / 2}) * 44, {42, 42});
}

/// A card that a person has put down, but that the world doesn't show yet.
struct Order {
  PlayCard play;
  Kind kind = 0;
  std::optional<std::uint64_t> sent_at;  ///< None while it waits for the last of its energy.
};

/// Turns one person's controls into commands. The choice of card and place is theirs alone and no part of the world, so
/// it answers at once, however late the commands take effect.
class Hand {
 public:
  explicit Hand(Side side) : side_(side), cursor_{home_of(side) * 220, -Field::lane_width / 2} {}

  /// Call it once a tick, with that tick's fresh input.
  void read(const World& world, PlayerInput& input);

  /// Whether a person is at these controls, which is never so in a replay or for a spectator.
  bool is_held() const { return seconds_held_ > 0; }
  float seconds_held() const { return seconds_held_; }
  std::uint32_t slot() const { return slot_; }
  /// Where the chosen card would go.
  Vec2 aim(const World& world) const;
  const List<Order>& orders() const { return orders_; }
  bool is_ordered(std::uint32_t slot) const;
  /// What will be left once the orders that have been sent are paid for.
  float energy(const World& world) const;
  /// Whether they have just tried a card that they cannot pay for.
  bool is_short() const { return short_.running(); }

 private:
  const Stats& card(const World& world) const;
  void use_pointer(const World& world, PlayerInput& input, bool is_down, bool was_down);
  void order(const World& world);
  void send_orders(const World& world, PlayerInput& input);

  Side side_;
  Vec2 cursor_;
  std::uint32_t slot_ = 0;
  bool is_dragging_ = false;
  Timer short_;
  List<Order> orders_;
  InputFrame last_;
  float seconds_held_ = 0;
};

using Hands = std::array<Hand, sides.size()>;

}  // namespace lanes
