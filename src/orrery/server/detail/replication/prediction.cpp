#include "orrery/server/detail/replication/prediction.hpp"

#include "orrery/scene/detail/systems.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/detail/seats.hpp"
#include "orrery/world/game.hpp"

namespace orrery::replication {
namespace {

/// An error shrinks to about a third in this time.
constexpr float smoothing_seconds = 0.1F;
/// With no word from the server, the character stops after a second, or after so many ticks.
constexpr std::uint32_t most_ticks_ahead = 240;

}  // namespace

Prediction::Prediction(const Game& game, Player player)
    : player_(player), ahead_(game), shown_{World{game}, World{game}} {}

void Prediction::remember_frames(const FrameLog& frames, std::int64_t newest) {
  List<detail::Seat>& seats = ahead_.edit<detail::PlayerSeats>().seats;
  seats.resize(player_.index + 1);
  detail::Seat& seat = seats[player_.index] = {.present = true};
  const std::int64_t first = std::max(frames.oldest(), newest - detail::remembered_ticks(ahead_.tick_rate()));
  for (std::int64_t number = first; number <= std::min(newest, frames.newest); ++number) {
    const InputFrame& frame = frames.find(number)->frame;
    if (seat.recent.empty() || seat.recent.back().frame != frame)
      seat.recent.push_back({frame, static_cast<std::uint64_t>(number)});
  }
  ahead_.edit<detail::WorldClock>().inputs_taken = static_cast<std::uint64_t>(newest);
}

void Prediction::compare(const Scenery& scenery) {
  for (Guess& guess : guesses_) {
    const auto* at = ahead_.find<Transform>(guess.entity);
    if (!at || at->position == guess.position) continue;
    ++corrections_;
    guess.error += ahead_.get<Wrap>(main_level).shortest(at->position, guess.position);
    if (!scenery.is_teleport(guess.error, 0)) continue;
    guess.error = {};
    teleported_.push_back(guess.entity);
  }
}

void Prediction::run(const Scenery& scenery, const Mirror& mirror, const FrameLog& frames) {
  ahead_ = scenery.world();
  ahead_.edit<detail::WorldClock>().tick = mirror.tick_at(static_cast<double>(mirror.body_round()));
  const std::int64_t base = std::max<std::int64_t>(mirror.body_frame(), 0);
  remember_frames(frames, base);
  const std::int64_t last =
      mirror.has_scene() ? std::min(frames.newest, base + std::min(ahead_.tick_rate(), most_ticks_ahead)) : base;
  // The last guess is compared with the nearest that this one comes to it.
  const std::int64_t compared = std::clamp(guessed_frame_, base, std::max(base, last));
  if (compared == base) compare(scenery);
  for (std::int64_t number = base + 1; number <= last; ++number) {
    const FrameLog::Made* made = frames.find(number);
    ahead_.game().predict(ahead_, player_, made ? made->frame : InputFrame{});
    if (number == compared) compare(scenery);
  }
  guessed_frame_ = last;
}

void Prediction::copy_own(World& shown, const Mirror::Entry& entry) {
  const Entity entity = entry.entity;
  if (!ahead_.alive(entity) || !shown.alive(entity)) return;
  const auto is_copied = [&entry](const TypeInfo* type) {
    return type != &type_of<Family>() && (entry.standing.is_predicted || type != &type_of<Transform>());
  };
  for (const TypeInfo* type : shown.components_of(entity)) {
    if (is_copied(type) && !ahead_.find_any(entity, *type)) shown.remove_any(entity, *type);
  }
  for (const TypeInfo* type : ahead_.components_of(entity)) {
    if (is_copied(type)) shown.add_any(entity, Any{*type, ahead_.find_any(entity, *type)});
  }

  Transform* at = entry.standing.is_predicted ? shown.try_edit<Transform>(entity) : nullptr;
  if (!at) return;
  const auto old = std::ranges::find(guesses_, entity, &Guess::entity);
  Vec2 error = old != guesses_.end() ? old->error * math::exp(-shown.dt() / smoothing_seconds) : Vec2{};
  if (!(length(error) > 0.01F)) error = {};
  next_guesses_.push_back({entity, at->position, error});
  at->position += error;
}

void Prediction::show(const Scenery& scenery, const Mirror& mirror, const FrameLog& frames, std::uint64_t tick) {
  const bool is_cut = std::exchange(scene_, scenery.scene()) != scenery.scene() || !mirror.has_scene();
  if (is_cut) guesses_.clear();
  teleported_.assign(scenery.teleported().begin(), scenery.teleported().end());
  run(scenery, mirror, frames);

  World& before = shown_[newer_];
  World& shown = shown_[newer_ = 1 - newer_] = scenery.world();
  next_guesses_.clear();
  for (const Mirror::Entry& entry : mirror.entries()) {
    if (entry.shape && entry.standing.is_own) copy_own(shown, entry);
  }
  guesses_.swap(next_guesses_);
  shown.edit<detail::PlayerSeats>() = ahead_.get<detail::PlayerSeats>();
  shown.edit<detail::WorldClock>().inputs_taken = ahead_.get<detail::WorldClock>().inputs_taken;
  shown.edit<detail::WorldClock>().tick = tick;
  detail::follow_parents(shown);

  if (is_cut) before = shown;
  for (const Entity root : teleported_) {
    for (const Entity entity : shown.family_of(root)) {
      if (before.has<Transform>(entity) && shown.has<Transform>(entity))
        before.edit<Transform>(entity) = shown.get<Transform>(entity);
    }
  }
}

}  // namespace orrery::replication
