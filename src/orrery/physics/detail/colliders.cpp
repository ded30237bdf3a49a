#include "orrery/physics/detail/colliders.hpp"

namespace orrery::detail {

void ColliderSet::clear() {
  pieces_.clear();
  parts_.clear();
  tree_.clear();
}

void ColliderSet::add(const World& world, Entity entity, const Collider& collider, const Transform& at) {
  add_pieces(pieces_, world, entity, collider, at);
  for (auto id = static_cast<std::uint32_t>(parts_.size()); id < pieces_.size(); ++id) {
    parts_.push_back({{entity, collider.owner}, collider.sensor});
    tree_.add({pieces_[id].bounds(), collider.layers, collider.mask}, id);
  }
}

}  // namespace orrery::detail
