#include "hands.hpp"

#include <algorithm>

namespace lanes {
namespace {

constexpr float cursor_speed = 480;
/// A card may be put down this much energy early. It is played as soon as it can be paid for.
constexpr float energy_grace = 1;
/// An order that has not shown in the world by then was refused.
constexpr float order_seconds = 1;

/// Up, left, down and right each give one.
std::optional<Face> face_of(Vec2 tilt) {
  if (tilt == Vec2{}) return {};
  if (math::abs(tilt.y) > math::abs(tilt.x)) return tilt.y < 0 ? Face::grin : Face::cry;
  return tilt.x < 0 ? Face::laugh : Face::rage;
}

}  // namespace

const Stats& Hand::card(const World& world) const {
  return kinds_of(world)[world.get<Battle>().of(side_).cards[slot_]];
}

Vec2 Hand::aim(const World& world) const { return room_for(world, side_, card(world)).grown(-8).nearest_to(cursor_); }

bool Hand::is_ordered(std::uint32_t slot) const {
  return std::ranges::any_of(orders_, [slot](const Order& order) { return order.play.slot == slot; });
}

float Hand::energy(const World& world) const {
  const Commander& commander = world.get<Battle>().of(side_);
  float left = commander.energy;
  for (const Order& order : orders_) {
    const bool is_owed = order.sent_at && commander.cards[order.play.slot] == order.kind;
    if (is_owed) left -= static_cast<float>(kinds_of(world)[order.kind].cost);
  }
  return left;
}

void Hand::read(const World& world, PlayerInput& input) {
  const Controls& controls = world.game().controls;
  const InputFrame now = input.frame, before = is_held() ? last_ : now;
  const auto pressed = [&](std::string_view name) {
    return now.button(controls.button_slot(name)) && !before.button(controls.button_slot(name));
  };
  short_.advance();
  orders_.erase_if([&](const Order& order) {
    // After a rewind the tick is the smaller, and the difference wraps round to a great one.
    const bool is_stale = order.sent_at && world.tick() - *order.sent_at > world.ticks(order_seconds);
    return is_stale || world.get<Battle>().of(side_).cards[order.play.slot] != order.kind;
  });

  const std::uint32_t emote_axis = controls.axis_slot("emote"), click = controls.button_slot("click");
  if (const auto face = face_of(now.axis(emote_axis)); face && before.axis(emote_axis) == Vec2{}) {
    input.commands.push_back(Any{Emote{*face}});
  }
  for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
    if (pressed(concat("card", slot + 1))) slot_ = slot;
  }
  if (pressed("next")) slot_ = (slot_ + 1) % hand_size;
  if (pressed("previous")) slot_ = (slot_ + hand_size - 1) % hand_size;
  if (const Vec2 move = now.axis(controls.axis_slot("move")); move != Vec2{}) {
    cursor_ = aim(world) + move * (cursor_speed * world.dt());
  }
  if (now.pointer != before.pointer) cursor_ = now.pointer;
  use_pointer(world, input, now.button(click), before.button(click));
  if (pressed("action")) order(world);

  if (world.state<Act>() == Act::result) {
    orders_.clear();
    const bool clicks_field = pressed("click") && now.pointer.y < world.get<Field>().area().max.y;
    if (pressed("action") || clicks_field) input.commands.push_back(Any{Rematch{}});
  }
  send_orders(world, input);
  last_ = now;
  seconds_held_ += world.dt();
  // The rules read only commands, so the controls need not fill replays and packets.
  input.frame = {};
}

/// A card can be clicked and then its place, or be dragged there.
void Hand::use_pointer(const World& world, PlayerInput& input, bool is_down, bool was_down) {
  if (is_down == was_down) return;
  const Vec2 pointer = input.frame.pointer;
  const bool ends_drag = std::exchange(is_dragging_, false);
  if (world.get<Field>().area().grown(12).contains(pointer) && (is_down || ends_drag)) {
    cursor_ = pointer;
    order(world);
  }
  if (!is_down) return;
  for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
    if (!card_box(side_, slot).contains(pointer + origin_on_screen)) continue;
    slot_ = slot;
    is_dragging_ = true;
  }
  for (int face = 0; face <= static_cast<int>(Face::rage); ++face) {
    if (!face_box(side_, face).contains(pointer + origin_on_screen)) continue;
    input.commands.push_back(Any{Emote{static_cast<Face>(face)}});
  }
}

void Hand::order(const World& world) {
  orders_.erase_if([](const Order& order) { return !order.sent_at; });
  // A second press would play whatever is drawn into the slot, unseen.
  if (is_ordered(slot_)) return;
  if (energy(world) + energy_grace < static_cast<float>(card(world).cost)) {
    short_ = world.timer(0.4F);
    return;
  }
  orders_.push_back({{slot_, aim(world)}, world.get<Battle>().of(side_).cards[slot_], {}});
}

void Hand::send_orders(const World& world, PlayerInput& input) {
  for (Order& order : orders_) {
    if (order.sent_at || energy(world) < static_cast<float>(kinds_of(world)[order.kind].cost)) continue;
    input.commands.push_back(Any{order.play});
    order.sent_at = world.tick();
  }
}

}  // namespace lanes
