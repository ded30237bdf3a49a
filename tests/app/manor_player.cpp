#include "manor_player.hpp"

#include <algorithm>
#include <functional>

#include "orrery/app/menus.hpp"
#include "orrery/app/run.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/areas.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/rpg/shots.hpp"
#include "orrery/rpg/visits.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::test::manor {
namespace {

constexpr Vec2 tile(float x, float y) { return {16 * x, 16 * y}; }

/// One player's look at the world, and what they do about it on this tick.
struct Turn {
  const World& world;
  Player player;
  Entity body = body_of(world, player);
  Level level = world.level_of(body);
  Vec2 here = world.get<Transform>(body).position;
  PlayerInput input{};

  /// In any level.
  Entity called(Name name) const {
    for (const auto [entity, named] : world.query<Entity, const Named>().everywhere()) {
      if (named.name == name) return entity;
    }
    return {};
  }
  Vec2 at(Entity entity) const { return extent_of(world, entity).center(); }
  bool is_near(Name name) const { return bool{first_named(world, level, name)}; }
  bool holds(Name name) const { return variable(world, name).is_true(); }
  bool has(Name item) const { return rpg::count_of(rpg::goods_of(world, body), item) > 0; }
  bool is_open(Name door) const { return called(door) && world.get<parts::Door>(called(door)).open; }
  bool is_on(Name lever) const { return world.get<parts::Switch>(called(lever)).on; }
  bool is_empty(Name chest) const { return rpg::goods_of(world, called(chest)).empty(); }
  bool is_at_step(Name quest, Name step) const {
    const auto* state = rpg::quest_state(world, quest, player);
    return state && state->stage == rpg::QuestStage::active && state->step == step;
  }
  bool is_done(Name quest) const {
    const auto* state = rpg::quest_state(world, quest, player);
    return state && state->stage == rpg::QuestStage::done;
  }
  bool every(std::uint64_t ticks) const { return world.tick() % ticks == 0; }

  void tilt(const char* axis, Vec2 way) {
    input.frame.set_axis(world.game().controls.axis_slot(axis), normalized(way));
  }
  void hold(const char* button) { input.frame.set_button(world.game().controls.button_slot(button), true); }
  void tap(const char* button) {
    if (world.tick() % 24 < 3) hold(button);
  }
  template <class Command>
  void send(const Command& command) {
    input.commands.push_back(Any{command});
  }
  const char* button_of(Name ability) const {
    const auto& bar = world.get<rpg::Caster>(body).bar;
    const auto* place = std::ranges::find(bar, ability, &rpg::Ref<rpg::kind::ability>::name);
    return place == bar.end() ? nullptr : rpg::ability_buttons.at(static_cast<std::size_t>(place - bar.begin()));
  }
  void cast(Name ability) {
    const bool may =
        world.has<rpg::Steering>(body) || rpg::why_not_cast(world, body, ability) == rpg::CastRefusal::none;
    if (const char* button = may && world.has<rpg::Caster>(body) ? button_of(ability) : nullptr) tap(button);
  }

  Path path_to(Vec2 goal) const {
    Traveller traveller = traveller_of(world, body);
    traveller.costs = {{"pit", -1}, {"water", 2}};
    return find_path(world, here, goal, {traveller, true, true}, level);
  }
  /// Returns whether they are there.
  bool go(Vec2 goal, float within = 6) {
    if (distance(here, goal) <= within) return true;
    const Path path = path_to(goal);
    const auto* corner = std::ranges::find_if(path.points, [this](Vec2 point) { return distance(point, here) > 3; });
    tilt("move", (corner == path.points.end() ? goal : *corner) - here);
    return false;
  }
  void use(Name name, Name verb, Vec2 side = {0, 12}) {
    const auto* offer = world.find<parts::VerbOffer>(body);
    if (offer && offer->target == called(name) && offer->verbs.contains(verb)) {
      tap(verb_buttons.at(static_cast<std::size_t>(std::ranges::find(offer->verbs, verb) - offer->verbs.begin())));
    } else {
      go(at(called(name)) + side, 2);
    }
  }
  void burn(Vec2 target, Vec2 from) {
    if (!go(from)) return;
    tilt("aim", target - here);
    cast("ember");
  }
  /// Sends Tilly to the first of these lanterns that is out.
  void light(std::initializer_list<const char*> lanterns, Vec2 from) {
    if (!world.has<rpg::Steering>(body)) {
      if (go(from, 12)) cast("send_tilly");
      return;
    }
    const auto* out = std::ranges::find_if(lanterns, [this](const char* name) { return !is_on(name); });
    if (out != lanterns.end()) tilt("move", at(called(*out)) - at(world.get<rpg::Steering>(body).puppet));
  }
  /// Keeps to the line that runs that way through a point, and leaps its pits.
  void leap_along(Vec2 point, Vec2 way) {
    const Vec2 off = point - here - way * dot(point - here, way);
    tilt("move", length(off) > 8 ? off : off + way * 12);
    if (length(off) <= 8 && rpg::ground_at(world, level, here + way * 13).name == "pit" && every(2))
      hold(button_of("leap"));
  }
  /// Steps on the chime that comes next in the lullaby, from below, so as to touch no other.
  void play_lullaby() {
    const std::string lullaby = "34321", played = concat(static_cast<int>(variable(world, "tune").number));
    std::size_t right = lullaby.size() - 1;
    while (!played.ends_with(lullaby.substr(0, right))) --right;
    const Vec2 chime = at(called(Name{concat("chime", lullaby[right])}));
    if (body != bodies_in(world, level)[0]) return void(go(tile(14, 39)));
    if (math::abs(here.x - chime.x) < 6) return tilt("move", chime - here);
    tilt("move", here.y < chime.y + 16 ? Vec2{0, 1} : Vec2{chime.x - here.x, 0});
  }

  /// Heads for the level that has an entity of that name, and returns whether there is no more to that.
  bool travel(Name landmark) {
    const bool is_in_hall = is_near("clock_door"), goes_down = landmark == "boots";
    const bool is_behind_bars = is_in_hall && here.x > tile(51, 0).x && here.y < at(called("cellar_bars")).y;
    const auto leave_by = [this](Name exit) { go(at(first_named(world, level, exit)), 0); };
    if (is_behind_bars && !goes_down && !is_open("cellar_bars")) {
      use("cellar_lever", "pull", {-12, 0});
    } else if (is_near(landmark)) {
      return true;
    } else if (!is_in_hall) {
      leave_by(is_near("music_box") ? "to_tower" : "to_manor");
    } else if (goes_down && !is_behind_bars && !is_open("cellar_bars")) {
      go(at(called("plate")), 0);
    } else {
      leave_by(goes_down ? "to_cellar" : landmark == "maud" ? "to_village" : "to_gallery");
    }
    return false;
  }

  // Each of these returns whether it has taken the turn.

  bool read() {
    const auto* shown = world.find<RunningDialogue>(dialogue_for(world, player));
    if (shown && every(45))
      shown->options.empty() ? send(ContinueDialogue{shown->prompt}) : send(ChooseOption{shown->prompt, 0});
    return shown || world.has<parts::Held>(body) || world.has<rpg::Dead>(body);
  }
  bool deal() {
    const auto* visit = world.find<rpg::Visit>(body);
    if (!visit || !every(30)) return visit;
    const List<rpg::Goods>& inside = rpg::goods_of(world, visit->host);
    if (visit->venue == rpg::Venue::chest && !inside.empty()) {
      send(rpg::TakeFromChest{inside[0]});
    } else if (const Name ware = wanted_ware(); visit->venue == rpg::Venue::shop && !ware.empty()) {
      send(rpg::Buy{{ware}});
    } else {
      send(rpg::EndVisit{});
    }
    return true;
  }
  Name wanted_ware() const {
    for (const Name ware : {"sword", "lid"}) {
      const auto price = rpg::rules_of(world).find<rpg::ItemRule>(ware)->price;
      if (!has(ware) && rpg::count_of(rpg::goods_of(world, body), rpg::coins) >= price) return ware;
    }
    return {};
  }
  void tend() {
    if (!every(30)) return;
    if (world.get<rpg::Health>(body).points < 12 && has("tonic")) send(rpg::UseItem{rpg::goods("tonic")});
    for (const rpg::Goods& held : rpg::goods_of(world, body)) {
      const Name item = held.item.name;
      if (!held.slot && (item == "lid" || item == (has("icicle") ? "icicle" : "sword"))) send(rpg::Equip{held});
    }
  }
  bool dodge() {
    for (const auto [area, place] : world.query<const rpg::Area, const Transform>().in(level)) {
      if (area.kind.name != "toll" || distance(here, place.position) > 36) continue;
      const Vec2 away = here - place.position;
      tilt("move", length(away) > 4 ? away : at(called("middle")) - here + Vec2{1, 0});
      return true;
    }
    return false;
  }
  bool fight(float range) {
    const Entity foe = world.has<rpg::Steering>(body) ? Entity{} : rpg::nearest_foe(world, body, range);
    if (!foe) return false;
    const float gap = rpg::gap_to(world, here, foe);
    if (gap > 17) {
      if (const Path path = path_to(at(foe));
          path.length > 1.5F * range || !path || distance(path.points.back(), at(foe)) > 24)
        return false;
      go(at(foe));
    }
    tilt("aim", at(foe) - here);
    if (gap > 36) cast("ember");
    if (gap < 24) hold("attack");
    return true;
  }
};

struct Errand {
  std::string_view name;
  const char* landmark;  ///< Of its level.
  std::function<bool(const Turn&)> is_done;
  std::function<void(Turn&)> run;
};

Errand talk(std::string_view name, const char* who, const char* quest, const char* step) {
  return {name, "maud", [=](const Turn& t) { return !t.is_at_step(quest, step); },
          [=](Turn& t) { t.use(who, "talk"); }};
}
Errand open(const char* landmark, const char* door, const char* verb) {
  return {door, landmark, [=](const Turn& t) { return t.is_open(door); }, [=](Turn& t) { t.use(door, verb); }};
}
Errand take(const char* landmark, const char* prize, const char* variable) {
  return {prize, landmark, [=](const Turn& t) { return t.holds(variable); }, [=](Turn& t) { t.use(prize, "take"); }};
}
Errand empty(const char* landmark, const char* chest) {
  return {chest, landmark, [=](const Turn& t) { return t.is_empty(chest); }, [=](Turn& t) { t.use(chest, "open"); }};
}
Errand kindle(const char* brazier, Vec2 from) {
  return {brazier, "tome", [=](const Turn& t) { return t.is_on(brazier); },
          [=](Turn& t) { t.burn(t.at(t.called(brazier)), from); }};
}

/// Crosses the clockworks, and returns whether they are past that row.
bool climb(Turn& t, float row) {
  if (t.here.y < tile(0, row).y) return true;
  t.here.y > tile(0, 27).y ? void(t.go(tile(14, 26))) : t.leap_along(tile(14, 26), {0, -1});
  return false;
}

const std::vector<Errand>& errands() {
  static const std::vector<Errand> all{
      {"opening", "maud", [](const Turn& t) { return rpg::quest_state(t.world, "birthday", t.player); }, [](Turn&) {}},
      talk("maud", "maud", "birthday", "maud"),
      empty("maud", "island_chest"),
      {"slimes", "maud", [](const Turn& t) { return !t.is_at_step("birthday", "slimes"); },
       [](Turn& t) { t.fight(140) || t.go(tile(43, 38.5F)); }},
      talk("hob", "hob", "birthday", "key"),
      {"shop", "maud", [](const Turn& t) { return t.is_open("gate") || t.wanted_ware().empty(); },
       [](Turn& t) { t.use("bram", "shop"); }},
      {"gate", "maud", [](const Turn& t) { return t.is_open("gate"); },
       [](Turn& t) { t.has("gate_key") ? t.use("gate", "open") : void(t.go(tile(28, 20))); }},
      {"tilly", "tome", [](const Turn& t) { return t.holds("has_met_tilly"); }, [](Turn& t) { t.go(tile(31, 34)); }},
      {"hall_lantern", "tome", [](const Turn& t) { return t.is_open("posts"); },
       [](Turn& t) { t.light({"hall_lantern"}, tile(25.5F, 33.5F)); }},
      open("tome", "library_door", "kick"),
      take("tome", "tome", "has_ember"),
      kindle("brazier1", tile(10, 17)),
      kindle("brazier2", tile(10, 17)),
      kindle("brazier3", tile(16.5F, 18)),
      kindle("brazier4", tile(7.5F, 22.5F)),
      take("tome", "minute_hand", "has_minute_hand"),
      empty("tome", "toy_chest"),
      {"cobwebs", "tome", [](const Turn& t) { return !t.called("web20") && !t.called("web01"); },
       [](Turn& t) {
         if (t.go(tile(35.5F, 34.5F)) && t.world.tick() % 168 < 24) t.burn(tile(41, 34.5F), t.here);  // It spreads.
       }},
      open("tome", "pantry_door", "open"),
      {"biscuit", "tome", [](const Turn& t) { return t.holds("has_cat"); },
       [](Turn& t) { t.use("biscuit", "stroke"); }},
      take("boots", "boots", "has_boots"),
      {"lanterns", "boots", [](const Turn& t) { return t.is_open("cistern_bars"); },
       [](Turn& t) { t.light({"lantern1", "lantern2", "lantern3"}, tile(17.5F, 30)); }},
      {"widow", "boots", [](const Turn& t) { return t.is_open("vault_bars"); },
       [](Turn& t) {
         if (t.here.y > tile(0, 21).y) return void(t.go(tile(18, 15)));
         if (t.here.x < tile(35.5F, 0).x) return t.leap_along(tile(18, 15.3F), {1, 0});
         t.fight(150) || t.go(tile(49, 14));
       }},
      take("boots", "hour_hand", "has_hour_hand"),
      empty("boots", "vault_chest"),
      {"shortcut", "boots", [](const Turn& t) { return t.is_open("shortcut"); },
       [](Turn& t) { t.use("shortcut_lever", "pull", {-12, 0}); }},
      open("tome", "clock_door", "open"),
      {"ballroom", "music_box", [](const Turn& t) { return t.is_open("ballroom_bars"); },
       [](Turn& t) { t.fight(200) || t.go(tile(14, 48)); }},
      empty("music_box", "music_chest"),
      {"lullaby", "music_box", [](const Turn& t) { return t.is_open("music_bars"); },
       [](Turn& t) {
         t.here.y > tile(0, 38).y&& t.body == bodies_in(t.world, t.level)[0] ? void(t.go(tile(14, 37)))
                                                                             : t.play_lullaby();
       }},
      {"far_brazier", "music_box", [](const Turn& t) { return t.is_on("far_brazier"); },
       [](Turn& t) {
         if (climb(t, 22.8F)) t.burn(t.at(t.called("far_brazier")), tile(12, 19.4F));
       }},
      {"far_lantern", "music_box", [](const Turn& t) { return t.is_open("tower_bars"); },
       [](Turn& t) {
         if (climb(t, 13.8F)) t.light({"far_lantern"}, tile(15.5F, 9.5F));
       }},
      {"stairs", "music_box", [](const Turn& t) { return !t.is_near("music_box"); },
       [](Turn& t) {
         if (climb(t, 13.8F)) t.travel("great_clock");
       }},
      {"lord", "great_clock", [](const Turn& t) { return t.holds("is_lord_beaten"); },
       [](Turn& t) {
         if (t.holds("is_warded")) return t.light({"ward1", "ward2"}, tile(13, 11));
         t.fight(300) || t.go(tile(13, 11));
       }},
      {"clock", "great_clock", [](const Turn& t) { return t.holds("has_struck_twelve"); },
       [](Turn& t) { t.use("great_clock", "set", {0, 16}); }},
      {"morning", "maud", [](const Turn& t) { return t.is_done("birthday"); }, [](Turn&) {}},
      {"posy", "maud", [](const Turn& t) { return t.is_done("biscuit"); }, [](Turn& t) { t.use("posy", "talk"); }},
  };
  return all;
}

const Errand* next_errand(const Turn& turn) {
  const auto next = std::ranges::find_if(errands(), [&](const Errand& errand) { return !errand.is_done(turn); });
  return next == errands().end() ? nullptr : &*next;
}

}  // namespace

void set_up(Game& game) {
  game.add(app::project_features);
  use_folder(game, MANOR_ASSETS);
  View view;
  Menus menus;
  app::set_up_project(game, *open_project(MANOR_ASSETS), view, menus);
}

PlayerInput decide(const World& world, Player player) {
  if (!body_of(world, player)) return {};
  Turn turn{world, player};
  if (turn.read() || turn.deal()) return turn.input;
  turn.tend();
  const Errand* errand = next_errand(turn);
  if (!errand || turn.dodge() || turn.fight(64)) return turn.input;
  if (turn.travel(errand->landmark)) errand->run(turn);
  const bool wants_tilly = errand->name.find("lantern") != std::string_view::npos || turn.holds("is_warded");
  if (world.has<rpg::Steering>(turn.body) && !wants_tilly) turn.cast("send_tilly");
  return turn.input;
}

std::string_view errand_of(const World& world, Player player) {
  if (!body_of(world, player)) return "joining";
  const Errand* errand = next_errand({world, player});
  return errand ? errand->name : "";
}

}  // namespace orrery::test::manor
