#include "orrery/physics/detail/colliders.hpp"

#include <functional>

namespace orrery::detail {

void ColliderSet::clear() {
  pieces_.clear();
  parts_.clear();
  tree_.clear();
  outside_.clear();
  has_retired_ = false;
}

void ColliderSet::add(const World& world, Entity entity, const Collider& collider, const Transform& at) {
  add_pieces(pieces_, world, entity, collider, at);
  for (std::uint32_t id = size(); id < pieces_.size(); ++id) {
    // The tree sorts by these, which a NaN would defeat.
    const Box bounds = pieces_[id].bounds();
    if (!math::is_finite(bounds.size().x + bounds.size().y)) fail(to_string(entity) + ": its collider is not finite");
    parts_.push_back({{entity, collider.owner}, collider.sensor});
    outside_.push_back({bounds, collider.layers, collider.mask});
  }
}

void ColliderSet::build() {
  for (std::uint32_t id = 0; id < size(); ++id) tree_.add(outside_[id], id);
  outside_.clear();
  tree_.build();
}

void ColliderSet::retire(std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t id = first; id < end; ++id) parts_[id].retired = true;
  has_retired_ = true;
}

void ColliderSet::truncate(std::uint32_t count) {
  outside_.resize(outside_.size() - (size() - count));
  pieces_.resize(count);
  parts_.resize(count);
}

void ColliderSet::each_meeting(const Reach& reach, BoxTree::Visit visit) const {
  const auto unless_retired = [&](std::uint32_t id) {
    if (!parts_[id].retired) visit(id);
  };
  tree_.each_meeting(reach, std::cref(unless_retired));
  auto id = static_cast<std::uint32_t>(size() - outside_.size());
  for (const Reach& other : outside_) {
    if (reach.meets(other)) unless_retired(id);
    ++id;
  }
}

}  // namespace orrery::detail
