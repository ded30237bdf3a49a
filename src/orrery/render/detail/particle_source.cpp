#include "orrery/render/detail/particle_source.hpp"

#include <algorithm>
#include <cmath>

#include "orrery/core/random.hpp"

namespace orrery::detail {
namespace {

/// Further than this in a frame is a jump, which leaves nothing along the way.
constexpr float longest_stride = 200;

template <class Items>
auto first_after(Items& items, double time) {
  return std::ranges::upper_bound(items, time, {}, [](const auto& item) { return item.born; });
}

/// Erasing from the front costs as much as what stays, so it waits until a third can go.
template <class T>
bool forget_until(std::vector<T>& items, double time) {
  const auto kept = first_after(items, time);
  if (2 * (kept - items.begin()) <= items.end() - kept) return false;
  items.erase(items.begin(), kept);
  return true;
}

}  // namespace

ParticleSource::ParticleSource(std::shared_ptr<const ParticleEffect> playing, std::uint64_t seed, double start,
                               const Transform& at)
    : effect_(std::move(playing)),
      seed_(seed),
      start_(start),
      now_(start),
      at_(at),
      kinds_(effect_->particles.size()) {}

void ParticleSource::give_off(std::size_t kind, std::uint64_t number, double born, const Transform& from,
                              Vec2 velocity) {
  const Particles& rules = effect_->particles[kind];
  Random random{mix(mix(seed_, kind), number)};
  const auto less_by = [&random](float share) { return 1 - share * random.unit(); };
  Vec2 place = random.point_in(Box::around({}, rules.area / 2));
  if (rules.radius > 0) place += random.direction() * rules.radius * math::sqrt(random.unit());
  const Rotation way = from.rotation * rules.direction * Rotation::from_degrees((random.unit() - 0.5F) * rules.spread);
  kinds_[kind].push_back({born, from.rotation * place * scale + (rules.follows ? Vec2{} : from.position),
                          way.forward() * rules.speed * less_by(rules.vary.speed) * scale + velocity * rules.inherit,
                          rules.life * less_by(rules.vary.life), rules.size * less_by(rules.vary.size) * scale,
                          random.angle() * rules.vary.angle, (2 * random.unit() - 1) * rules.spin * math::tau / 360,
                          static_cast<std::uint32_t>(random.bits())});
}

void ParticleSource::advance(double now, const Transform& to, std::size_t& room) {
  const bool is_first = !std::exchange(has_begun_, true);
  const double before = std::exchange(now_, now), until = std::min(now, stop), seconds = now - before;
  const bool jumps = !(length(to.position - at_.position) <= longest_stride);
  const Vec2 stride = jumps ? Vec2{} : to.position - at_.position;
  const Vec2 velocity = seconds > 0 ? stride / static_cast<float>(seconds) : Vec2{};
  const double came = travelled_;
  travelled_ += before < stop ? length(stride) : 0;
  at_ = to;

  for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
    const Particles& rules = effect_->particles[kind];
    const std::size_t earlier = kinds_[kind].size();
    const double begins = start_ + rules.delay;
    // Each has a number of its own, so that the same ones come whatever the frames, and again after a rewind.
    const auto give_numbers = [&](std::uint64_t series, double after, double last, auto time_of) {
      for (double number = std::floor(after) + 1; number <= last && room > 0; ++number, --room) {
        const double born = std::clamp(time_of(number), before, now);
        const Vec2 place = to.position - velocity * static_cast<float>(now - born);
        give_off(kind, mix(series, static_cast<std::uint64_t>(static_cast<std::int64_t>(number))), born,
                 {place, to.rotation}, velocity);
      }
    };
    if (begins <= now && (begins > before || is_first) && begins + rules.life > now)
      give_numbers(0, 0, rules.burst, [&](double) { return begins; });
    const double from = std::max({before, begins, now - rules.life});
    give_numbers(1, from * rules.rate, until * rules.rate, [&](double number) { return number / rules.rate; });
    if (now >= begins) {
      give_numbers(2, came * rules.per_pixel, travelled_ * rules.per_pixel, [&](double number) {
        return before + seconds * (number / rules.per_pixel - came) / (travelled_ - came);
      });
    }
    const std::span<Particle> fresh = std::span{kinds_[kind]}.subspan(earlier);
    if (!std::ranges::is_sorted(fresh, {}, &Particle::born)) std::ranges::sort(fresh, {}, &Particle::born);
  }

  if (jumps) trail_.clear();
  if (effect_->trail.life > 0 && before <= stop &&
      (trail_.empty() || length(to.position - trail_.back().position) >= 0.5F)) {
    trail_.push_back({now, to.position});
  }
}

void ParticleSource::go_back(double now, const Transform& to) {
  for (std::vector<Particle>& particles : kinds_) particles.erase(first_after(particles, now), particles.end());
  trail_.erase(first_after(trail_, now), trail_.end());
  now_ = now;
  at_ = to;
}

bool ParticleSource::forget(double until) {
  bool any = forget_until(trail_, until - effect_->trail.life);
  for (std::size_t kind = 0; kind < kinds_.size(); ++kind)
    any |= forget_until(kinds_[kind], until - effect_->particles[kind].life);
  return any;
}

double ParticleSource::gone_at() const {
  double gone = stop + math::max(effect_->trail.life, effect_->light.radius > 0 ? effect_->light.fade : 0);
  for (const Particles& rules : effect_->particles)
    gone = std::max(gone, std::max(stop, start_ + rules.delay) + rules.life);
  return gone;
}

std::size_t ParticleSource::size() const {
  std::size_t count = trail_.size();
  for (const std::vector<Particle>& particles : kinds_) count += particles.size();
  return count;
}

std::span<const Particle> ParticleSource::recent(std::size_t kind, double now) const {
  return {first_after(kinds_[kind], now - effect_->particles[kind].life), kinds_[kind].end()};
}

std::span<const TrailPoint> ParticleSource::trail(double now) const {
  return {first_after(trail_, now - effect_->trail.life), trail_.end()};
}

}  // namespace orrery::detail
