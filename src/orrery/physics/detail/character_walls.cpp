#include "orrery/physics/detail/character_walls.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/character.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

void CharacterWalls::note(const Entry& entry, ColliderChanges& changes) const {
  if (entry.pieces != ColliderSet::none) changes.areas.push_back(set_.bounds(entry.pieces));
}

void CharacterWalls::empty(Entry& entry, ColliderChanges& changes) {
  note(entry, changes);
  set_.remove(std::exchange(entry, {}).pieces);
}

void CharacterWalls::update(const World& world, Level level, ColliderChanges& changes) {
  std::size_t count = 0;
  for (const auto [entity, character, own, at] :
       world.query<Entity, const Character, const Collider, const Transform, With<Displacement>, Without<Body>>().in(
           level)) {
    Collider collider = own;
    if (world.has<Body>(character.ground)) collider.owner = character.ground;
    std::uint64_t hash = mix(mix(hash_value(entity), hash_value(collider)), hash_value(at));
    if (const ExtraShapes* extras = world.find<ExtraShapes>(entity)) hash = mix(hash, hash_value(*extras));
    if (collider.outline) {
      shape_.clear();
      add_pieces(shape_, world, entity, collider, at);
      for (const Convex& piece : shape_) hash = mix(hash, hash_bytes(piece.corners.data(), sizeof piece.corners));
    }

    if (count == entries_.size()) entries_.emplace_back();
    Entry& entry = entries_[count++];
    if (entry.hash == hash) continue;
    empty(entry, changes);
    entry = {set_.add(world, entity, collider, at), hash};
    note(entry, changes);
  }
  for (; entries_.size() > count; entries_.pop_back()) empty(entries_.back(), changes);
}

}  // namespace orrery::detail
