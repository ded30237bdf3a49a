#include <algorithm>

#include "orrery/app/detail/project/start_point.hpp"
#include "orrery/app/detail/project/walker.hpp"
#include "orrery/app/rpg_screens.hpp"
#include "orrery/app/run.hpp"
#include "orrery/content/detail/rule_files.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/logic.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app {
namespace {

StartingPlace place_in_party(const World& world, const Collider& feet) {
  for (const auto [other, at] : world.query<Entity, const Transform, With<Player>>()) {
    if (const Level level = world.level_of(other); level != main_level) return {level, at.position};
  }
  return {main_level, start_point(world, feet)};
}

void add_players(Game& game, Name prefab) {
  static_cast<void>(game.content.load<Prefab>(prefab));  // It is then part of the identity before anyone joins.
  game.on_join([prefab](World& world, Player player) {
    Collider feet{.radius = 1};
    for (const Any& component : world.content().get<Prefab>(prefab).bundle.entities[0].components) {
      if (const auto* own = component.as<Collider>(); own && !own->outline) feet = *own;
    }
    const StartingPlace place = is_served(world) ? place_for_newcomer(world, feet) : place_in_party(world, feet);
    world.add(spawn_prefab(world, prefab, {place.position}, place.level), player);
  });
}

bool sells_between_games(const Content& content) {
  const Result<const rpg::Rules*> rules = content.load<rpg::Rules>({});
  return rules && std::ranges::any_of((*rules)->names<rpg::ShopRule>(),
                                      [&](Name shop) { return (*rules)->find<rpg::ShopRule>(shop)->between_games; });
}

}  // namespace

const char* engine_version() { return ORRERY_VERSION; }

void project_features(Game& game) {
  game.add(logic);
  game.content.add({}, content::FeatureForRules{rpg::all});
}

void set_up_project(Game& game, const Project& project, View& view, Menus& menus, UserData* data) {
  const PlaySettings settings = *play_settings(project);
  const Name map = project.start;
  // What does not load is reported as the game starts, so that the editor can still open it.
  if (const Result<const Atlas*> atlas = game.content.load<Atlas>(map); atlas && (*atlas)->maps.empty())
    fail(concat(map, ": the world has no maps; add one in its editor"));
  game.on_start([map](World& world) { place_map(world, map); });
  game.on_leave(destroy_owned);
  view.camera.follow = Follow::players;
  if (settings.player.empty()) {
    add_walkers(game, map, view);
  } else {
    add_players(game, settings.player);
    view.sort_by_y(0);
  }
  if (content::has_rules(game.content)) {
    rpg_screens(menus, view);
    if (data && sells_between_games(game.content)) rpg_outfitter(menus, *data);
  }
  if (settings.screen != Vec2{}) view.camera.size = settings.screen;
  view.camera.pixel_perfect = view.camera.pixel_perfect || settings.pixel_perfect;
}

}  // namespace orrery::app
