#include "orrery/logic/detail/refusals.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/pieces.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::script {
namespace {

std::string why_no_shape(const World& world, Entity entity) {
  const auto& collider = world.get<Collider>(entity);
  if (const char* fault = detail::fault_of(collider)) return concat("a Collider that ", fault);
  if (!collider.outline) return {};
  detail::Pieces pieces;
  try {
    detail::add_pieces(pieces, world, entity, collider, {});
  } catch (const Fault& fault) {
    return concat("a Collider that has no shape: ", fault.what());
  }
  return pieces.empty() && world.has<Body>(entity) ? "a Body that has no shape" : "";
}

std::string why_no_picture(const World& world, Entity entity) {
  const auto* sprite = world.find<Sprite>(entity);
  const auto* animation = world.find<Animation>(entity);
  if (!sprite || sprite->sheet.empty()) return animation ? "an Animation that has no sheet" : "";
  const Result<const SpriteSheet*> sheet = world.content().load<SpriteSheet>(sprite->sheet);
  if (!sheet) return concat("a Sprite whose sheet does not load: ", to_string(sheet.errors().front()));
  const std::string why = animation                                 ? why_no_clip(**sheet, animation->clip)
                          : sprite->frame < (*sheet)->frames.size() ? ""
                                                                    : concat(" has no frame ", sprite->frame);
  return why.empty() ? why : concat("a Sprite whose sheet ", sprite->sheet, why);
}

std::string why_no_tile(const World& world, Entity entity) {
  const auto* sprite = world.find<TileSprite>(entity);
  if (!sprite || !sprite->tile) return {};
  const Result<const Tileset*> tileset = world.content().load<Tileset>(sprite->tileset);
  if (!tileset) return concat("a TileSprite whose tileset does not load: ", to_string(tileset.errors().front()));
  if (sprite->tile.id() <= (*tileset)->tiles.size()) return {};
  return concat("a TileSprite whose tileset ", sprite->tileset, " has no tile ", sprite->tile.id());
}

void put_back(World& world, Entity entity, const Any& component) {
  if (void* own = world.try_edit_any(entity, *component.type())) assign(*component.type(), own, component.data());
}

std::string undone(const std::string& what) { return what.empty() ? what : "it was undone, as it would leave " + what; }

}  // namespace

std::string why_no_clip(const SpriteSheet& sheet, Name clip) {
  if (sheet.clips.empty()) return " has no clips; add one to a TOML sheet, or a tag in Aseprite";
  if (clip.empty() || std::ranges::count(sheet.clips, clip, &SpriteSheet::Clip::name) > 0) return {};
  std::vector<std::string_view> names;
  names.reserve(sheet.clips.size());
  for (const SpriteSheet::Clip& other : sheet.clips) names.push_back(other.name.view());
  return concat(" has no clip \"", clip, '"', did_you_mean(clip.view(), names));
}

void GuardedWrites::expect(const World& world, Entity entity, const TypeInfo& component) {
  for (const TypeInfo* guarded :
       {&type_of<Collider>(), &type_of<Sprite>(), &type_of<Animation>(), &type_of<TileSprite>()}) {
    if (guarded == &component) originals_.push_back({entity, Any{component, world.find_any(entity, component)}});
  }
}

std::string GuardedWrites::judge_latest(World& world) {
  if (originals_.empty() || !originals_.back().component.as<Collider>()) return {};
  const Original original = std::move(originals_.back());
  originals_.pop_back();
  const std::string why = why_no_shape(world, original.entity);
  if (!why.empty()) put_back(world, original.entity, original.component);
  return undone(why);
}

std::string GuardedWrites::judge_all(World& world) {
  std::string first;
  for (const auto& [entity, component] : originals_) {
    // A tint or a speed can do no harm, and must not make the simulation read a sheet.
    const auto *sprite = component.as<Sprite>(), *sprite_now = world.find<Sprite>(entity);
    const auto *animation = component.as<Animation>(), *animation_now = world.find<Animation>(entity);
    const auto *tile = component.as<TileSprite>(), *tile_now = world.find<TileSprite>(entity);
    std::string why;
    if (tile && tile_now && (tile->tileset != tile_now->tileset || tile->tile != tile_now->tile)) {
      why = why_no_tile(world, entity);
    } else if ((sprite && sprite_now && (sprite->sheet != sprite_now->sheet || sprite->frame != sprite_now->frame)) ||
               (animation && animation_now && animation->clip != animation_now->clip)) {
      why = why_no_picture(world, entity);
    }
    if (why.empty()) continue;
    for (std::size_t i = originals_.size(); i-- > 0;) {
      if (originals_[i].entity == entity) put_back(world, entity, originals_[i].component);
    }
    if (first.empty()) first = why;
  }
  originals_.clear();
  return undone(first);
}

}  // namespace orrery::script
