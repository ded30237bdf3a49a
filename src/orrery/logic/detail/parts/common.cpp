#include "orrery/logic/detail/parts/common.hpp"

#include "orrery/core/ascii.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {
namespace parts {

Name output_for(std::string_view words) {
  std::string name = "on_";
  for (const char letter : words) name += letter == ' ' || letter == '.' ? '_' : ascii::lower(letter);
  return name;
}

Level level_of(const ActionCall& call) { return Scope{call.world, call.self, call.activator}.level(); }

List<Entity> audience_of(const ActionCall& call, bool is_for_everyone) {
  const bool is_player = call.world.has<Player>(call.activator) && call.world.has<Transform>(call.activator);
  if (!is_player) return bodies_in(call.world, level_of(call));
  return is_for_everyone ? bodies_in(call.world, call.world.level_of(call.activator)) : List<Entity>{call.activator};
}

Box extent_of(const Transform& at, const Collider* collider, const MapObject* object) {
  std::optional<Box> box;
  const auto add = [&](Vec2 own) { box = box.value_or(Box{at * own, at * own}).merged({at * own, at * own}); };
  if (collider && !collider->outline) {
    const Vec2 half = collider->radius > 0 ? Vec2{collider->radius, collider->radius} : collider->size / 2;
    for (const Vec2 corner : {half, -half, Vec2{half.x, -half.y}, Vec2{-half.x, half.y}})
      add(collider->offset + corner);
  } else if (object) {
    for (const Vec2 corner : object->outline.points) add(corner);
  }
  return box.value_or(Box{at.position, at.position});
}

bool show_state(World& world, Entity entity, std::initializer_list<const char*> clips, bool is_second_frame) {
  for (const char* clip : clips) {
    if (try_play(world, entity, clip)) return true;
  }
  const auto* sprite = world.find<Sprite>(entity);
  if (!sprite || sprite->sheet.empty()) return false;
  const auto& sheet = world.content().get<SpriteSheet>(sprite->sheet);
  if (sheet.frames.size() != 2 || !sheet.clips.empty()) return false;
  show_frame(world, entity, is_second_frame ? 1 : 0);
  return true;
}

}  // namespace parts

void stock_parts(Game& game) {
  for (const Game::Feature feature :
       {wiring, actors, interaction, staging, parts::add_triggers, parts::add_gates, parts::add_variable_part,
        parts::add_doors, parts::add_movers, parts::add_spawners, parts::add_looks, parts::add_sounds}) {
    game.add(feature);
  }
}

}  // namespace orrery
