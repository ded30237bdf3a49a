#include "orrery/app/detail/commands/swarm_bot.hpp"

#include <algorithm>
#include <functional>

#include "orrery/timeline/bot.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {
namespace {

constexpr float reach = 24, hunting_range = 240;
/// An account from a run that has just ended is logged in for three seconds more.
constexpr int most_refusals = 4;
constexpr double seconds_between_logins = 2;

std::optional<std::uint32_t> slot_among(std::span<const Control> controls, std::string_view name) {
  const auto found = std::ranges::find(controls, name, &Control::name);
  if (found == controls.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - controls.begin());
}

}  // namespace

SwarmBot::SwarmBot(const Game& game, ClientOptions options, std::string name, std::string password)
    : game_(game),
      client_(game, std::move(options)),
      name_(std::move(name)),
      password_(std::move(password)),
      random_(Random::seeded(0, name_)),
      move_slot_(slot_among(game.controls.axes(), "move")),
      attack_slot_(slot_among(game.controls.buttons(), "attack")) {}

void SwarmBot::update(double now, double until_next, SwarmTally& tally) {
  client_.update(now, [this](PlayerInput& input) { input.frame = next_frame(); });
  for (const ClientEvent& event : client_.take_events()) {
    const bool is_refusal = event.kind == ClientEvent::Kind::refused;
    if (event.kind == ClientEvent::Kind::ended || (is_refusal && ++refusals_ > most_refusals))
      fail(concat(name_, ": ", event.text));
    if (is_refusal && refusals_ > 1) asks_at_ = now + seconds_between_logins;
  }
  is_in() ? look(until_next, tally) : get_in(now);
}

void SwarmBot::get_in(double now) {
  if (client_.is_waiting() || now < asks_at_) return;
  if (client_.stage() == ClientStage::signed_out) {
    refusals_ == 0 ? client_.sign_up(name_, password_) : client_.log_in(name_, password_);
  } else if (client_.stage() == ClientStage::choosing) {
    client_.characters().empty() ? client_.make_character(name_) : client_.enter(client_.characters()[0].name);
  }
}

void SwarmBot::look(double until_next, SwarmTally& tally) {
  const Vec2 before = position_;
  const Entity hunted = std::exchange(prey_, {});
  const bool was_within_reach = hunted && distance(prey_position_, before) < reach;
  bool still_sees_hunted = false;
  float nearest = hunting_range * hunting_range;
  const auto note = [&](const Sighting& seen) {
    if (seen.is_body) position_ = seen.position;
    if (seen.is_own) return;
    ++tally.others;
    tally.players += seen.is_player ? 1 : 0;
    const auto bucket = static_cast<std::size_t>((seen.age_seconds + until_next) / SwarmTally::seconds_a_bucket);
    ++tally.ages[std::min(bucket, tally.ages.size() - 1)];

    still_sees_hunted = still_sees_hunted || seen.entity == hunted;
    const float squared = length_squared(seen.position - before);
    if (seen.is_player || squared >= nearest || !seen.has("Health")) return;
    nearest = squared;
    prey_ = seen.entity;
    prey_position_ = seen.position;
  };
  client_.replica()->each_sighting(std::cref(note));
  const bool is_fighting = prey_ && distance(prey_position_, position_) < reach;
  still_ticks_ = position_ != before || is_fighting ? 0 : still_ticks_ + 1;
  ++tally.looks;
  tally.looks_moving += position_ != before ? 1 : 0;
  tally.looks_fighting += is_fighting ? 1 : 0;
  tally.felled += was_within_reach && !still_sees_hunted ? 1 : 0;
  tally.round_trips += client_.replica()->stats().round_trip_seconds;
}

InputFrame SwarmBot::next_frame() {
  ++ticks_;
  if (!move_slot_ || !attack_slot_) return bot_input(game_, hash_text(name_), {}, ticks_).frame;

  // It has no map, so it gets round a wall by going some other way for a while.
  const std::uint32_t rate = game_.settings.tick_rate;
  if (strolling_ticks_ > 0) --strolling_ticks_;
  if (still_ticks_ > rate / 2 || (!prey_ && strolling_ticks_ == 0)) {
    stroll_ = random_.direction();
    strolling_ticks_ = rate + random_.below(2 * rate);
    still_ticks_ = 0;
  }
  const Vec2 way = prey_position_ - position_;
  const bool strikes = prey_ && length(way) < reach;
  InputFrame frame{.pointer = prey_ ? prey_position_ : position_};
  frame.set_axis(*move_slot_, strikes || strolling_ticks_ == 0 ? normalized(way) : stroll_);
  frame.set_button(*attack_slot_, strikes);
  return frame;
}

}  // namespace orrery::app
