#include "orrery/render/detail/particle_system.hpp"

#include <algorithm>

#include "orrery/world/content.hpp"

namespace orrery::detail {
namespace {

/// The dead are kept for a rewind, while there is room.
constexpr double seconds_kept = 10;
constexpr std::size_t roomy_particles = 400'000, roomy_sources = 4096;
constexpr std::size_t most_particles = 2'000'000, most_sources = 1 << 16;

std::uint64_t key_of(Entity entity) { return std::uint64_t{entity.generation} << 32 | entity.index; }

/// From then on, everything that its rates give off is there.
double longest_life(const ParticleEffect& effect) {
  double longest = 0;
  for (const Particles& rules : effect.particles) longest = std::max<double>(longest, rules.delay + rules.life);
  return longest;
}

}  // namespace

void ParticleSystem::restart() {
  playing_.clear();
  emitters_.clear();
  has_begun_ = false;
}

void ParticleSystem::index_emitters() {
  emitters_.clear();
  for (std::size_t place = 0; place < playing_.size(); ++place) {
    if (playing_[place].is_emitter) emitters_[key_of(playing_[place].entity)] = place;
  }
}

void ParticleSystem::go_back(double now) {
  // Bursts from so long ago are lost, but emitters can be worked out afresh.
  if (now < complete_from_) return restart();
  std::erase_if(playing_, [now](const Playing& each) { return each.source.start() > now; });
  std::erase_if(pending_, [now](const Pending& each) { return each.start > now; });
  for (Playing& each : playing_) {
    if (each.is_emitter && each.source.stop >= now) each.source.stop = ParticleSource::never;
  }
  index_emitters();
}

void ParticleSystem::advance(const Moment& moment, std::span<const Burst> bursts, std::vector<Sound>& sounds) {
  const World& world = moment.world();
  const double now = moment.seconds();
  const bool goes_back = has_begun_ && now < now_;
  const bool is_edited = std::exchange(revision_, world.content().revision()) != world.content().revision();
  if (std::exchange(level_, moment.level()) != moment.level() || is_edited) restart();
  if (has_begun_ && goes_back) go_back(now);
  if (!has_begun_) complete_from_ = now;
  ++frame_;
  // What is there at first sight is shown as though it had been running. At the game's start it has not.
  follow_emitters(moment, (!std::exchange(has_begun_, true) && world.tick() > 1) || goes_back);
  for (const Burst& burst : bursts) pending_.push_back({burst, now});
  start_bursts(moment, sounds);

  std::size_t held = 0;
  for (const Playing& each : playing_) held += each.source.size();
  std::size_t room = most_particles - std::min(held, most_particles);
  for (Playing& each : playing_) {
    ParticleSource& source = each.source;
    const bool is_bound = !each.is_emitter || each.seen_in == frame_;
    if (!is_bound) source.stop = std::min(source.stop, std::min(now_, now));
    if (std::min(now_, now) > source.gone_at()) continue;
    const Transform* owner = is_bound && each.entity ? world.find<Transform>(each.entity) : nullptr;
    const Transform at = owner ? moment.transform_of(each.entity, *owner) * each.within : source.at();
    if (goes_back && source.has_begun()) source.go_back(now, at);
    source.advance(now, at, room);
  }
  now_ = now;
  forget_old(held > roomy_particles || playing_.size() > roomy_sources ? now : now - seconds_kept);
}

void ParticleSystem::follow_emitters(const Moment& moment, bool are_running) {
  const World& world = moment.world();
  for (const auto [entity, at, emitter] : world.query<Entity, const Transform, const Emitter>().in(level_)) {
    if (!emitter.on || emitter.effect.empty()) continue;
    const auto known = emitters_.find(key_of(entity));
    Playing* playing = known != emitters_.end() ? &playing_[known->second] : nullptr;
    if (!playing || playing->effect != emitter.effect || playing->source.stop != ParticleSource::never) {
      const std::shared_ptr<const ParticleEffect> effect = world.content().fetch<ParticleEffect>(emitter.effect).value;
      if (!effect || playing_.size() >= most_sources) continue;
      const double start = moment.seconds() - (are_running ? longest_life(*effect) + 0.001 : 0);
      const Transform place = moment.transform_of(entity, at) * Transform{emitter.offset};
      emitters_[key_of(entity)] = playing_.size();
      playing =
          &playing_.emplace_back(Playing{{effect, key_of(entity), start, place}, emitter.effect, entity, {}, true});
    }
    playing->within = {emitter.offset};
    playing->seen_in = frame_;
    playing->source.tint = emitter.tint;
    playing->source.scale = emitter.scale;
  }
}

void ParticleSystem::start_bursts(const Moment& moment, std::vector<Sound>& sounds) {
  const World& world = moment.world();
  std::erase_if(pending_, [&](const Pending& pending) {
    const Burst& burst = pending.burst;
    const Transform* owner = burst.entity ? world.find<Transform>(burst.entity) : nullptr;
    if (burst.entity ? !owner || world.level_of(burst.entity) != level_ : burst.level != level_) return true;
    const auto [effect, is_loading] = world.content().fetch<ParticleEffect>(burst.effect);
    if (!effect || playing_.size() >= most_sources) return !is_loading;
    const Transform place = owner ? moment.transform_of(burst.entity, *owner) * burst.at : burst.at;
    ParticleSource& source =
        playing_
            .emplace_back(Playing{{effect, mix(++bursts_), pending.start, place}, burst.effect, burst.entity, burst.at})
            .source;
    source.stop = pending.start + effect->duration;
    source.tint = burst.tint;
    source.scale = burst.scale;
    if (effect->sound.empty()) return true;
    sounds.push_back({.file = effect->sound,
                      .volume = effect->volume,
                      .pitch_variation = 0.05F,
                      .is_placed = true,
                      .position = place.position,
                      .level = level_});
    return true;
  });
}

void ParticleSystem::forget_old(double until) {
  bool any = std::erase_if(playing_, [until](const Playing& each) { return each.source.gone_at() < until; }) > 0;
  if (any) index_emitters();
  for (Playing& each : playing_) any |= each.source.forget(until);
  if (any) complete_from_ = std::max(complete_from_, until);
}

}  // namespace orrery::detail
