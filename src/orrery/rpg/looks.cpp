#include "orrery/rpg/looks.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/sprite_marks.hpp"

namespace orrery::rpg {
namespace {

/// On the entity that shows an Accessory.
struct Worn {
  Color tint;
};
ORRERY_DESCRIBE(Worn, tint);

struct Bursting {
  FileName effect;
  Place at = Place::nowhere();
  float scale = 1;
};
ORRERY_DESCRIBE(Bursting, effect, at, (scale, range(0, 1000)));

bool changes_look(const Trait& trait) {
  const Look& look = trait.look;
  return !look.sheet.name.empty() || look.tint != Color{} || look.burning + look.poisoned + look.frozen > 0 ||
         look.outline.a > 0 || !look.wears.empty() || !look.prefab.name.empty();
}

/// What it looks like with no traits.
Appearance own_appearance(const World& world, Entity entity) {
  const auto* sprite = world.find<Sprite>(entity);
  const auto* effect = world.find<SpriteEffect>(entity);
  Appearance now{sprite ? sprite->sheet : Name{}, sprite ? sprite->tint : Color{}, effect ? *effect : SpriteEffect{}};
  const auto* dress = world.find<Dress>(entity);
  if (!dress) return now;
  // Whatever else has changed since it was dressed is its own from now on.
  return {now.sheet == dress->shown.sheet ? dress->own.sheet : now.sheet,
          now.tint == dress->shown.tint ? dress->own.tint : now.tint,
          hash_value(now.effect) == hash_value(dress->shown.effect) ? dress->own.effect : now.effect};
}

void lay_over(Appearance& all, const Sheet::Source& source) {
  const Look& look = source.trait->look;
  if (!look.sheet.name.empty()) {
    all.sheet = look.sheet.name;
    if (source.rank > Sheet::Rank::gear) all.wears.clear();
  }
  all.tint = all.tint * look.tint;
  all.effect.burning = math::max(all.effect.burning, look.burning);
  all.effect.poisoned = math::max(all.effect.poisoned, look.poisoned);
  all.effect.frozen = math::max(all.effect.frozen, look.frozen);
  if (look.outline.a > 0) all.effect.outline = look.outline;
  for (const Accessory& worn : look.wears) {
    Accessory& added = all.wears.push_back(worn);
    if (added.point.empty() && !added.shares_frame) added.point = source.point;
  }
  if (!look.prefab.name.empty()) all.prefabs.push_back(look.prefab.name);
}

Appearance appearance_up_to(const Sheet& sheet, Sheet::Rank last) {
  Appearance all = own_appearance(sheet.world(), sheet.entity());
  for (Sheet::Rank rank{}; rank <= last; rank = static_cast<Sheet::Rank>(static_cast<int>(rank) + 1)) {
    sheet.each([](const Trait&) { return true; },
               [&](const Sheet::Source& source) {
                 if (source.rank != rank) return;
                 if (source.parent < 0 && sheet.world().has<Sprite>(source.model)) {
                   Appearance model = appearance_up_to({sheet.world(), source.model}, Sheet::Rank::gear);
                   all = {model.sheet, model.tint, all.effect, std::move(model.wears), std::move(all.prefabs)};
                 }
                 lay_over(all, source);
               });
  }
  return all;
}

void change_sheet(World& world, Entity actor, Name sheet) {
  if (world.get<Sprite>(actor).sheet == sheet) return;
  auto& sprite = world.edit<Sprite>(actor);
  sprite.sheet = sheet;
  sprite.frame = 0;
  sprite.pivot = Sprite{}.pivot;
  const bool was_playing = world.has<Animation>(actor);
  const Name playing = was_playing ? world.get<Animation>(actor).clip : Name{};
  world.remove<FittedAnimation>(actor);
  world.remove<Animation>(actor);
  if (sheet.empty()) return;
  show_frame(world, actor, 0);
  const std::vector<SpriteSheet::Clip>& clips = world.content().get<SpriteSheet>(sheet).clips;
  if (was_playing && !clips.empty())
    play(world, actor, std::ranges::count(clips, playing, &SpriteSheet::Clip::name) > 0 ? playing : clips[0].name);
}

List<Entity> attach(World& world, Entity actor, const Appearance& wanted) {
  const Level level = world.level_of(actor);
  const Transform at = world.get<Transform>(actor);
  const std::int16_t layer = world.has<Sprite>(actor) ? world.get<Sprite>(actor).layer : Sprite{}.layer;
  List<Entity> children;
  for (const Accessory& worn : wanted.wears) {
    const Entity child = children.push_back(
        world.spawn_in(level, at, Sprite{.sheet = worn.sheet.name, .layer = layer, .tint = worn.tint},
                       Pinned{worn.point, worn.shares_frame}, Attached{worn.offset}, Worn{worn.tint}));
    show_frame(world, child, worn.frame);
  }
  for (const Name prefab : wanted.prefabs) {
    const Entity child = children.push_back(spawn_prefab(world, prefab, at, level));
    if (!world.has<Attached>(child)) world.add<Attached>(child);
  }
  for (const Entity child : children) world.set_parent(child, actor);
  return children;
}

void dress(World& world, const Refreshed& event) {
  const Entity actor = event.sheet.entity();
  bool is_changed = false;
  event.sheet.each(
      [](const Trait&) { return true; },
      [&](const Sheet::Source& source) { is_changed = is_changed || source.model || changes_look(*source.trait); });
  if (!is_changed && !world.has<Dress>(actor)) return;

  Dress next{own_appearance(world, actor), appearance_of(event.sheet)};
  if (const auto* old = world.find<Dress>(actor)) {
    if (hash_value(old->own) == hash_value(next.own) && hash_value(old->shown) == hash_value(next.shown)) return;
    if (old->shown.wears == next.shown.wears && old->shown.prefabs == next.shown.prefabs) {
      next.children = old->children;
    } else {
      for (const Entity child : List<Entity>{old->children}) world.destroy(child);
    }
  }
  if (!world.has<Sprite>(actor) && !next.shown.sheet.empty()) world.add<Sprite>(actor);
  if (world.has<Sprite>(actor)) {
    change_sheet(world, actor, next.shown.sheet);
    world.edit<Sprite>(actor).tint = next.shown.tint;
    if (world.has<SpriteEffect>(actor) || hash_value(next.shown.effect) != hash_value(SpriteEffect{}))
      world.add(actor, next.shown.effect);
  } else {
    next.shown.tint = {};
    next.shown.effect = next.own.effect;
  }
  if (next.children.empty()) next.children = attach(world, actor, next.shown);
  // It is kept once it has been given, so that the actor stays in its table as statuses come and go.
  world.add(actor, std::move(next));
}

/// What is worn fades and hides with its wearer, and hides on frames that have no place for it.
void follow_wearers(World& world, Query<Entity, const Worn, const Pinned, const Sprite> all) {
  for (const auto [entity, worn, pinned, sprite] : all) {
    const auto* wearer = world.find<Sprite>(world.parent_of(entity));
    const bool shows = wearer && (pinned.is_on_point || pinned.point.empty());
    const Color tint = worn.tint.faded(shows ? static_cast<float>(wearer->tint.a) / 255 : 0);
    if (sprite.tint != tint) world.edit<Sprite>(entity).tint = tint;
  }
}

bool burst(const ActionCall& call, const Bursting& given) {
  const std::optional<Vec2> at = position_of(call.world, given.at == Place::nowhere() ? Place{call.self} : given.at);
  if (at) {
    call.world.cue(Burst{.effect = given.effect.name,
                         .at = {*at},
                         .scale = given.scale,
                         .level = Scope{call.world, call.self, call.activator}.level()},
                   mix(given.effect.name.hash(), call.activator.index));
  }
  return at.has_value();
}

}  // namespace

Appearance appearance_of(const Sheet& sheet) { return appearance_up_to(sheet, Sheet::Rank::style); }

void looks(Game& game) {
  game.add(stats);
  game.on<Refreshed>(dress);
  add_action(game, "burst", "Plays a [particle effect](particles.md) once, at `self` or elsewhere.", burst);
  require_argument(game, "burst", "effect");
  add_check<Accessory>(game, [](const Accessory& worn, const script::Compiling& compiling) {
    if (worn.sheet.name.empty()) return Errors{compiling.error("what is worn needs a sheet")};
    const Result<const SpriteSheet*> sheet = compiling.content.load<SpriteSheet>(worn.sheet.name);
    if (!sheet || worn.frame < (*sheet)->frames.size()) return Errors{};
    return Errors{compiling.error(concat('"', worn.sheet.name, "\" has no frame ", worn.frame))};
  });
  game.system(Phase::late, follow_wearers).named("rpg.wear");
}

}  // namespace orrery::rpg
