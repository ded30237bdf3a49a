#pragma once

#include <unordered_map>
#include <vector>

#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/particle_source.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::detail {

/// The effects that are playing in the level that is shown. They follow the game's time, backwards too.
class ParticleSystem {
 public:
  struct Playing {
    ParticleSource source;
    Name effect;
    Entity entity;     ///< That it goes with, if any,
    Transform within;  ///< and where.
    bool is_emitter = false;
    std::uint64_t seen_in = 0;  ///< A frame.
  };

  /// Call it once a frame, with the Bursts that the frame's cues ask for. It adds the sounds of those that begin.
  void advance(const Moment& moment, std::span<const Burst> bursts, std::vector<Sound>& sounds);
  /// In the order in which they began. Some may be over, and are kept for a rewind.
  std::span<const Playing> playing() const { return playing_; }

 private:
  struct Pending {
    Burst burst;
    double start;
  };

  void restart();
  void go_back(double now);
  void follow_emitters(const Moment& moment, bool are_running);
  void start_bursts(const Moment& moment, std::vector<Sound>& sounds);
  void forget_old(double until);
  void index_emitters();

  std::vector<Playing> playing_;
  std::unordered_map<std::uint64_t, std::size_t> emitters_;  ///< For each entity, the place of its latest.
  std::vector<Pending> pending_;                             ///< While their effects load.
  Level level_;
  bool has_begun_ = false;
  double now_ = 0;
  double complete_from_ = 0;  ///< Nothing has been forgotten that was alive after this.
  std::uint64_t frame_ = 0, bursts_ = 0, revision_ = 0;
};

}  // namespace orrery::detail
