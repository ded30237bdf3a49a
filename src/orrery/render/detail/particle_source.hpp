#pragma once

#include <array>
#include <memory>
#include <vector>

#include "orrery/render/detail/quad.hpp"
#include "orrery/scene/particle_effect.hpp"

namespace orrery::detail {

/// Where a particle is follows from its birth and the time alone, so time may run either way.
struct Particle {
  double born;
  Vec2 origin, velocity;
  float life, size, angle, spin;
  std::uint32_t pick;  ///< Of its frame.
};

struct TrailPoint {
  double born;
  Vec2 position;
};

/// The value of a curve at a fraction of the way along it.
template <class T>
T along(const List<T>& curve, float fraction, T if_empty) {
  if (curve.size() < 2) return curve.empty() ? if_empty : curve[0];
  const float place = math::clamp(fraction, 0.0F, 1.0F) * static_cast<float>(curve.size() - 1);
  const std::size_t first = math::min(static_cast<std::size_t>(place), curve.size() - 2);
  using math::lerp;
  return lerp(curve[first], curve[first + 1], place - static_cast<float>(first));
}

/// One playing of an effect, with all that it has given off lately. Times are the game's, in seconds.
class ParticleSource {
 public:
  static constexpr double never = 1e300;

  ParticleSource(std::shared_ptr<const ParticleEffect> playing, std::uint64_t seed, double start, const Transform& at);

  /// Gives off what is due up to that time, on the way to that place. `room` is how many more particles there may be.
  void advance(double now, const Transform& to, std::size_t& room);
  /// Takes back what was born later.
  void go_back(double now, const Transform& to);
  /// Forgets what had died by then, and returns whether there was any.
  bool forget(double until);

  /// When the last of it will be gone; `never` while it goes on.
  double gone_at() const;
  std::size_t size() const;
  /// Those of one kind that may be alive, oldest first.
  std::span<const Particle> recent(std::size_t kind, double now) const;
  std::span<const TrailPoint> trail(double now) const;
  const Transform& at() const { return at_; }
  double start() const { return start_; }
  bool has_begun() const { return has_begun_; }
  std::uint64_t seed() const { return seed_; }
  const ParticleEffect& effect() const { return *effect_; }

  double stop = never;  ///< Nothing is born later, apart from delayed bursts.
  Color tint;
  float scale = 1;

 private:
  void give_off(std::size_t kind, std::uint64_t number, double born, const Transform& from, Vec2 velocity);

  std::shared_ptr<const ParticleEffect> effect_;
  std::uint64_t seed_;
  double start_, now_, travelled_ = 0;
  bool has_begun_ = false;
  Transform at_;
  std::vector<std::vector<Particle>> kinds_;  ///< Each in the order of birth.
  std::vector<TrailPoint> trail_;
};

}  // namespace orrery::detail
