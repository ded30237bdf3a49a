#include "orrery/physics/detail/colliders.hpp"

namespace orrery::detail {

void ColliderSet::clear() {
  pieces_.clear();
  next_.clear();
  free_ = none;
  solids_.clear();
  sensors_.clear();
  surroundings_.clear();
}

void ColliderSet::look_around(std::uint32_t asker, const Box& box) const {
  changes_since_looking_ = 0;
  if (asker >= surroundings_.size()) surroundings_.resize(asker + 1);
  Surroundings& near = surroundings_[asker] = {box.grown(math::min(box.size().x, box.size().y))};
  solids_.each_meeting({near.area, all_layers, all_layers}, [&near](std::uint32_t id) {
    if (near.count < near.ids.size()) near.ids[near.count] = id;
    ++near.count;
  });
}

void ColliderSet::forget_around(const Box& box) {
  // Past this many, looking again is the cheaper.
  constexpr std::uint32_t most_changes = 32;
  if (++changes_since_looking_ > most_changes) surroundings_.clear();
  for (Surroundings& near : surroundings_) {
    if (boxes_meet(near.area, box)) near = {};
  }
}

ColliderSet::Handle ColliderSet::add(const World& world, Entity entity, const Collider& collider, const Transform& at) {
  shapes_.clear();
  materials_.clear();
  add_pieces(shapes_, world, entity, collider, at, &materials_);
  Handle first = none;
  for (std::uint32_t number = 0; number < shapes_.size(); ++number) {
    const Box bounds = shapes_[number].bounds();
    if (!math::is_finite(bounds.size().x + bounds.size().y)) fail(to_string(entity) + ": its collider is not finite");
    if (free_ == none) {
      free_ = static_cast<Handle>(pieces_.size());
      pieces_.emplace_back();
      next_.push_back(none);
    }
    const Handle id = std::exchange(free_, next_[free_]);
    next_[id] = std::exchange(first, id);
    const Piece& piece = pieces_[id] = {shapes_[number], materials_[number], {entity, collider.owner}, number};
    forget_around(bounds);
    grid_of(piece).insert(id, {bounds, piece.material.layers, piece.material.mask});
  }
  return first;
}

void ColliderSet::remove(Handle handle) {
  while (handle != none) {
    forget_around(grid_of(pieces_[handle]).reach(handle).box);
    grid_of(pieces_[handle]).erase(handle);
    handle = std::exchange(next_[handle], std::exchange(free_, handle));
  }
}

bool ColliderSet::try_moving(Handle handle, const Collider& collider, const Transform& at) {
  if (collider.one_way || !surroundings_.empty()) return false;
  Piece& piece = pieces_[handle];
  const Box bounds = place_simple(piece.shape, collider, at);
  if (!math::is_finite(bounds.size().x + bounds.size().y + at.rotation.cos + at.rotation.sin)) return false;
  grid_of(piece).move(handle, bounds);
  return true;
}

Box ColliderSet::bounds(Handle handle) const {
  Box box = pieces_[handle].shape.bounds();
  while ((handle = next_[handle]) != none) box = box.merged(pieces_[handle].shape.bounds());
  return box;
}

void ColliderSet::each_meeting(const Reach& reach, LooseGrid::Visit visit) const {
  solids_.each_meeting(reach, visit);
  sensors_.each_meeting(reach, visit);
}

}  // namespace orrery::detail
