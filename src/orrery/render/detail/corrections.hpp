#pragma once

#include <cstdint>
#include <vector>

#include "orrery/render/detail/float4.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// How far each entity of one level is drawn from where it is, so that a rollback moves nothing at once.
class Corrections {
 public:
  /// Call these two around a rollback, with the world at the same tick. An error above `longest` is left to show.
  void note_before(const World& world, Level level);
  void note_after(const World& world, float longest);

  /// Lets the offsets fade, before a frame of that level.
  void advance(const World& world, Level level, float seconds);
  void clear() { strength_ = 0; }
  bool are_showing() const { return strength_ > 0; }

  /// Where to draw an entity that is `at` a Transform. The rotation keeps its length.
  Float4 shown(Entity entity, Float4 at) const {
    const Offset* offset = offset_of(entity);
    if (!offset) return at;
    at += join(offset->way * strength_, {});
    if (offset->turn == 0) return at;
    const float turn = offset->turn * strength_, share = 2 / (1 + turn * turn);
    return join({at[0], at[1]}, Rotation{share - 1, share * turn} * Vec2{at[2], at[3]});
  }
  Transform shown(Entity entity, const Transform& at) const {
    return std::bit_cast<Transform>(shown(entity, std::bit_cast<Float4>(at)));
  }

 private:
  /// At full strength. They all fade together, so a frame need not touch them.
  struct Offset {
    std::uint32_t generation = 0;
    std::uint32_t round = 0;  ///< It holds only until the next correction, which may undo its entity.
    Vec2 way;
    float turn = 0;  ///< The tangent of half the angle, which makes a rotation with no trigonometry.
  };

  /// What tells one thing from another that has been given the same id.
  struct Looks {
    std::uint64_t components = 0;  ///< A bit for each type.
    Name sheet;
    Player owner;

    bool could_become(const Looks& later) const;
  };

  /// An entity just before a correction.
  struct Sighting {
    std::uint32_t generation = 0, round = 0;
    Transform shown;
    Looks looks;
  };

  const Offset* offset_of(Entity entity) const {
    if (entity.index >= offsets_.size()) return nullptr;
    const Offset& offset = offsets_[entity.index];
    return offset.generation == entity.generation && offset.round == round_ ? &offset : nullptr;
  }
  void set_offset(Entity entity, Vec2 way, float turn);
  /// Calls `visit(Entity, const Transform&, const Looks&)` for each entity in the level.
  template <class Function>
  void for_each_placed(const World& world, Function visit);
  void carry_new_children(const World& world);

  Level level_;
  float strength_ = 0;
  std::uint32_t round_ = 1;
  /// By entity index.
  std::vector<Offset> offsets_;
  std::vector<Sighting> sightings_;
  std::vector<const TypeInfo*> types_;  ///< By bit.
};

}  // namespace orrery::detail
