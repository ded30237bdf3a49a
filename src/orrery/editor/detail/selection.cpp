#include "orrery/editor/detail/selection.hpp"

#include "orrery/scene/tile_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery::editor {

void Selection::set(const World& world, std::vector<Entity> entities) {
  *this = {};
  chosen_ = std::move(entities);
  chosen_set_ = {chosen_.begin(), chosen_.end()};
  follow(world);
  for (const Entity entity : alive_) {
    const auto* object = world.find<MapObject>(entity);
    object ? void(objects_.emplace(object->map, object->id)) : loose_.push_back(entity);
  }
}

void Selection::await(Name map, std::span<const std::uint32_t> ids) {
  *this = {};
  for (const std::uint32_t id : ids) objects_.emplace(map, id);
}

void Selection::follow(const World& world) {
  alive_ = chosen_;
  std::erase_if(alive_, [&world](Entity entity) { return !world.alive(entity); });
}

void Selection::find_in(const World& world, bool keeps_ids) {
  if (!keeps_ids) loose_.clear();
  chosen_ = loose_;
  if (!objects_.empty()) {
    for (const auto [entity, object] : world.query<Entity, const MapObject>().everywhere()) {
      if (objects_.contains({object.map, object.id})) chosen_.push_back(entity);
    }
  }
  chosen_set_ = {chosen_.begin(), chosen_.end()};
  follow(world);
}

}  // namespace orrery::editor
