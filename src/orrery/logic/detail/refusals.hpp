#pragma once

#include "orrery/core/any.hpp"
#include "orrery/core/list.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::script {

/// Words that follow the sheet's name; empty if it can play the clip.
std::string why_no_clip(const SpriteSheet& sheet, Name clip);

/// Keeps an expression from leaving fields that the engine refuses together, which would stop the game.
class GuardedWrites {
 public:
  /// Call it before a field of the entity's component is written.
  void expect(const World& world, Entity entity, const TypeInfo& component);
  /// Each of these undoes the writes that are refused, and returns why, or an empty string. A Collider must be right
  /// after each write, since the next function may search for it. A sheet and a clip need agree only in the end.
  std::string judge_latest(World& world);
  std::string judge_all(World& world);
  bool empty() const { return originals_.empty(); }

 private:
  struct Original {
    Entity entity;
    Any component;
  };

  List<Original> originals_;
};

}  // namespace orrery::script
