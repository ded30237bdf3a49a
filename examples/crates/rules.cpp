// The course of a game: choosing a level, clicks, undo and medals.

#include "design.hpp"

namespace crates {
namespace {

constexpr float blast_strength = 16;
constexpr std::size_t most_undos = 100;

void clear_stage(World& world) {
  Attempt& attempt = world.edit<Attempt>();
  world.destroy(attempt.stage);
  attempt = {.level = attempt.level, .for_medals = attempt.for_medals};
  world.edit<Past>() = {};
}

void start_level(World& world, std::uint32_t level) {
  clear_stage(world);
  if (world.find<Outing>()) world.edit<Outing>() = {world.get<Outing>().design};
  const Entity stage = world.find<Outing>() ? build_stage(world, world.get<Outing>().design)
                                            : build_stage(world, puzzle_of(world, level).map);
  world.edit<Attempt>().level = level;
  world.edit<Attempt>().stage = stage;
  play_sound(world, "sounds/accept.ogg");
}

/// It always starts with the next tick, so that its ticks count alike wherever the player came from.
void begin_outing(World& world, Player /*player*/, const Design& design) {
  if (!fault_of(design).empty()) return;
  clear_stage(world);
  world.edit<Outing>() = {design};
  world.enter(Mode::play);
}

void leave_level(World& world) {
  if (world.find<Outing>()) clear_stage(world);
  world.remove<Outing>();
  world.enter(Mode::select);
}

/// The past is state like any other, so this works in replays and online, and survives a save.
void undo(World& world) {
  if (world.get<Past>().stages.empty()) return;
  Attempt& attempt = world.edit<Attempt>();
  List<Bundle>& stages = world.edit<Past>().stages;
  world.destroy(attempt.stage);
  attempt.stage = import_entities(world, stages.back()).front();
  stages.pop_back();
  --attempt.clicks;
  attempt.crates_at_click = 0;
  play_sound(world, "sounds/undo.ogg");
  attempt.won = Medal::none;
  if (!world.find<Outing>()) return;
  Outing& outing = world.edit<Outing>();
  outing.ticks = outing.shots.back().tick;
  outing.shots.pop_back();
}

void set_off(World& world, Vec2 point) {
  // A code keeps whole pixels.
  if (world.find<Outing>()) point = to_vec2(floor_to_int2(point));
  // A click on solid ground would come to nothing, so it is not counted.
  const std::optional<CastHit> under = cast_ray(world, {point, point});
  if (!screen.contains(point) || (under && !world.has<Body>(under->entity)) || is_out_of_clicks(world)) return;
  Attempt& attempt = world.edit<Attempt>();
  if (!attempt.stage) return;
  List<Bundle>& stages = world.edit<Past>().stages;
  if (stages.size() == most_undos) stages.erase(0);
  stages.push_back(export_entity(world, attempt.stage));
  ++attempt.clicks;
  if (world.find<Outing>()) {
    Outing& outing = world.edit<Outing>();
    outing.shots.push_back({outing.ticks, {static_cast<std::uint16_t>(point.x), static_cast<std::uint16_t>(point.y)}});
  }
  attempt.seconds_since_click = 0;
  attempt.crates_at_click = static_cast<std::uint32_t>(world.query<With<Crate>>().size());
  blast(world, point, blast_radius, blast_strength);
}

void shoot(World& world, Player /*player*/, const Shot& shot) {
  if (world.find<Outing>() && world.get<Attempt>().won == Medal::none) set_off(world, to_vec2({shot.x, shot.y}));
}

void click_in_select(World& world, Vec2 point) {
  if (casual_button.contains(point)) world.edit<Attempt>().for_medals = false;
  if (medal_button.contains(point)) world.edit<Attempt>().for_medals = true;
  for (std::uint32_t level = 0; level < level_count; ++level) {
    if (!card_of(level).contains(point)) continue;
    world.edit<Attempt>().level = level;
    world.enter(Mode::play);
  }
}

void click_in_play(World& world, Vec2 point) {
  const Attempt attempt = world.get<Attempt>();
  if (undo_button.contains(point)) return undo(world);
  if (restart_button.contains(point)) return start_level(world, attempt.level);
  if (levels_button.contains(point)) return leave_level(world);
  if (attempt.won == Medal::none) return set_off(world, point);
  if (!next_button.contains(point)) return;
  has_next_level(world) ? start_level(world, attempt.level + 1) : leave_level(world);
}

void take_clicks(World& world, const Inputs& inputs) {
  for (const Player player : inputs.players()) {
    if (!inputs.of(player).pressed("action")) continue;
    (world.state<Mode>() == Mode::play ? click_in_play : click_in_select)(world, inputs.of(player).pointer());
  }
}

/// All who are playing share it.
void honor(World& world, const Attempt& attempt, bool is_new_gold) {
  for (const Player player : Inputs{world}.players()) {
    post_score(world, player, "best_shot", attempt.best_shot);
    achieve(world, player, "cleared");
    if (attempt.clicks == 1) achieve(world, player, "one_click");
    if (is_new_gold) achieve(world, player, "all_gold");
  }
}

void judge(World& world, Query<With<Crate>> crates, Attempt& attempt) {
  attempt.seconds_since_click += world.dt();
  const auto left = static_cast<std::uint32_t>(crates.size());
  if (attempt.crates_at_click > left + attempt.best_shot) attempt.best_shot = attempt.crates_at_click - left;
  if (attempt.won != Medal::none || !attempt.stage) return;
  if (world.find<Outing>()) ++world.edit<Outing>().ticks;
  if (!crates.empty()) return;
  const Puzzle puzzle = puzzle_in_play(world);
  attempt.won = is_for_medals(world) ? puzzle.medal_for(attempt.clicks) : Medal::cleared;
  world.cue(Burst{"effects/medal.toml", {{screen.center().x, 254}}});
  // Anyone can make a level that is easy, so those earn nothing to keep.
  if (puzzle.map.empty()) return;
  const Award award{puzzle.map, attempt.won};
  honor(world, attempt, award.medal == Medal::gold && world.get<Cabinet>().medal_in(puzzle.map) != Medal::gold);
  world.edit<Cabinet>().add(award);
  world.cue_when_confirmed(award, attempt.level);
}

}  // namespace

void rules(Game& game) {
  game.settings.bot_area = screen;
  game.controls.button("action", {.mouse = "left", .touch = "any"});
  game.controls.button("undo", {.keys = {"z u"}, .mouse = "right"});
  game.add(stage);

  game.on_start([](World& world) { world.edit<Music>().file = "sounds/music.ogg"; });
  game.on_join([](World& world, Player player, const Cabinet& brought) {
    world.spawn(player);
    for (const Award& award : brought.awards) world.edit<Cabinet>().add(award);
  });
  game.on_enter(Mode::play, [](World& world) { start_level(world, world.get<Attempt>().level); });
  game.on_exit(Mode::play, clear_stage);
  game.on_command<Undo>([](World& world, Player /*player*/, const Undo& /*undo*/) { undo(world); });
  game.on_command<Design>(begin_outing);
  game.on_command<Shot>(shoot);
  game.system(Phase::control, take_clicks);
  game.system(Phase::late, judge).during(Mode::play);
}

Puzzle puzzle_of(const World& world, std::uint32_t level) {
  Puzzle puzzle{concat("maps/", level < 9 ? "0" : "", level + 1, ".tmx")};
  for (const Value& property : world.content().get<TileMap>(puzzle.map).properties.items) {
    if (property.key == "title") puzzle.title = property.text;
    if (property.key == "hint") puzzle.hint = property.text;
    if (property.key == "par") puzzle.par = static_cast<int>(property.integer);
  }
  return puzzle;
}

Puzzle puzzle_in_play(const World& world) {
  const Outing* outing = world.find<Outing>();
  if (!outing) return puzzle_of(world, world.get<Attempt>().level);
  const int par = outing->design.par;
  return {.title = outing->design.title, .hint = par == 0 ? "Clear it, and you can share it." : "", .par = par};
}

bool is_for_medals(const World& world) { return world.get<Attempt>().for_medals && puzzle_in_play(world).par > 0; }

bool has_next_level(const World& world) {
  return !world.find<Outing>() && world.get<Attempt>().level + 1 < level_count;
}

bool is_out_of_clicks(const World& world) {
  const int clicks = world.get<Attempt>().clicks;
  if (world.find<Outing>() && clicks >= static_cast<int>(most_shots)) return true;
  return is_for_medals(world) && clicks >= puzzle_in_play(world).clicks_for(Medal::bronze);
}

Medal Puzzle::medal_for(int clicks) const {
  for (const Medal medal : {Medal::gold, Medal::silver, Medal::bronze}) {
    if (clicks <= clicks_for(medal)) return medal;
  }
  return Medal::cleared;
}

Medal Cabinet::medal_in(Name map) const {
  for (const Award& award : awards) {
    if (award.map == map) return award.medal;
  }
  return Medal::none;
}

void Cabinet::add(const Award& award) {
  if (award.medal <= medal_in(award.map)) return;
  awards.erase_if([&award](const Award& old) { return old.map == award.map; });
  awards.push_back(award);
}

}  // namespace crates
