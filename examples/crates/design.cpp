// Players' levels: what is allowed in one, and how it becomes a stage.

#include "design.hpp"

#include <bit>

namespace crates {
namespace {

constexpr std::array<std::uint16_t, 8> ground_tiles{15, 16, 17, 18, 21, 22, 19, 20};

int steps_in(float length, float step) { return math::to_int(math::floor(length / step + 0.5F)); }

/// Whole UTF-8 characters, and no control characters.
bool is_printable(std::string_view text) {
  int owed = 0;
  for (const char letter : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(letter));
    if ((ones == 1) != (owed > 0) || ones > 4 || (ones == 0 && letter < ' ')) return false;
    owed = ones == 1 ? owed - 1 : math::max(ones - 1, 0);
  }
  return owed == 0;
}

/// Physics takes bodies in the order of their ids, and ids are used again in any order. After this the next so many
/// rise, as they do in a new world, so a solution works whatever was played before.
void put_ids_in_order(World& world, std::size_t count) {
  List<Entity> ids;
  while (ids.size() < count) ids.push_back(world.spawn());
  sort_with(ids, [](Entity a, Entity b) { return a > b; });
  for (const Entity id : ids) world.destroy(id);
}

Entity spawn_ground(World& world, const Terrain& terrain) {
  const Entity map = make_map(
      world, {.grid = {.tile_size = {40, 40}}, .cells = Terrain::cells, .layers = {{.name = "ground", .solid = true}}});
  each_cell(Terrain::cells, [&](Int2 cell) {
    if (const std::optional<std::uint16_t> tile = terrain.tile_at(cell))
      set_tile(world, map, std::size_t{0}, cell, tile_of(world, map, "maps/ground.tsx", *tile));
  });
  return map;
}

void spawn_thing(World& world, const Thing& thing, Entity stage) {
  const KindInfo& info = info_of(thing.kind);
  const Entity entity = spawn_prefab(world, info.prefab, thing.place());
  const Box area = Box::around({}, info.size / 2);
  world.add(entity, TileSprite{.tileset = "maps/things.tsx", .tile = {info.tile + 1}, .area = area});
  world.add(entity, Outline{thing.kind >= Kind::ball ? Outline::Form::ellipse : Outline::Form::box,
                            {area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}}});
  world.set_parent(entity, stage);
  if (thing.kind == Kind::seesaw) world.set_parent(world.spawn(Joint{.a = entity}, thing.place()), stage);
}

}  // namespace

Thing Thing::near(Kind kind, Vec2 middle, float degrees) {
  const Vec2 inside = Box{screen.min, screen.max - Vec2{thing_step, thing_step}}.nearest_to(middle);
  return {kind, static_cast<std::uint16_t>(steps_in(inside.x, thing_step)),
          static_cast<std::uint16_t>(steps_in(inside.y, thing_step)),
          static_cast<std::uint8_t>((steps_in(degrees, turn_step) % turn_count + turn_count) % turn_count)};
}

Transform Thing::place() const {
  return {to_vec2({x, y}) * thing_step, Rotation::from_degrees(static_cast<float>(turn) * turn_step)};
}

const KindInfo& info_of(Kind kind) {
  static const std::array<KindInfo, 8> infos{{{"crate", "crate", "art/crate.png", 0, {40, 40}},
                                              {"strongbox", "strongbox", "art/strongbox.png", 1, {40, 40}},
                                              {"keg", "keg", "art/keg.png", 2, {32, 40}},
                                              {"plank", "plank", "art/plank.png", 3, {160, 16}},
                                              {"seesaw", "plank", "art/plank.png", 3, {280, 16}},
                                              {"girder", "girder", "art/girder.png", 5, {160, 16}},
                                              {"ball", "ball", "art/ball.png", 6, {80, 80}},
                                              {"wheel", "wheel", "art/wheel.png", 7, {48, 48}}}};
  return infos.at(static_cast<std::size_t>(kind));
}

std::uint16_t tile_of(Ground ground) { return ground_tiles.at(static_cast<std::size_t>(ground)); }

std::optional<Ground> ground_of(std::uint32_t tile) {
  for (std::size_t i = 0; i < ground_tiles.size(); ++i) {
    if (tile == ground_tiles[i] || tile < ground_tiles[0]) return static_cast<Ground>(i);
  }
  return std::nullopt;
}

Terrain::Terrain(const List<Patch>& patches) {
  for (const Patch& patch : patches) {
    each_cell(cells.intersection({{patch.left, patch.top}, {patch.right + 1, patch.bottom + 1}}),
              [&](Int2 cell) { set(cell, patch.ground); });
  }
}

void Terrain::set(Int2 cell, std::optional<Ground> ground) {
  if (cells.contains(cell)) grounds_[index_of(cell)] = ground;
}

std::optional<std::uint16_t> Terrain::tile_at(Int2 cell) const {
  const std::optional<Ground> ground = at(cell);
  if (ground != Ground::rock) return ground ? std::optional{tile_of(*ground)} : std::nullopt;
  int tile = 0;
  for (int bit = 1; const Int2 side : {Int2{0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
    if (!at(cell + side) || at(cell + side) == Ground::ledge) tile |= bit;
    bit *= 2;
  }
  return static_cast<std::uint16_t>(tile);
}

List<Patch> Terrain::patches() const {
  List<Patch> found;
  Terrain covered;
  each_cell(cells, [&](Int2 first) {
    const std::optional<Ground> ground = at(first);
    if (!ground || covered.at(first)) return;
    const auto is_alike = [&](IntBox box) {
      bool all = true;
      each_cell(box, [&](Int2 cell) { all = all && at(cell) == ground; });
      return all;
    };
    Int2 last = first;
    while (at(last + Int2{1, 0}) == ground) ++last.x;
    while (is_alike({{first.x, last.y + 1}, last + Int2{1, 2}})) ++last.y;
    each_cell({first, last + Int2{1, 1}}, [&](Int2 cell) { covered.set(cell, ground); });
    const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
    found.push_back({*ground, byte(first.x), byte(first.y), byte(last.x), byte(last.y)});
  });
  return found;
}

std::string fault_of(const Design& design) {
  if (design.title.size() > most_title_bytes || !is_printable(design.title)) return "its name is not a short text";
  if (design.things.size() > most_things) return concat("it has more than ", most_things, " things");
  if (design.patches.size() > std::size_t{32} * 18 || design.par > most_shots) return "it is too large";
  for (const Patch& patch : design.patches) {
    if (patch.ground > Ground::ledge) return "it has unknown ground";
  }
  bool has_crate = false;
  for (const Thing& thing : design.things) {
    if (thing.kind > Kind::wheel || !screen.contains(thing.place().position)) return "it has a thing that cannot be";
    has_crate = has_crate || thing.kind <= Kind::strongbox;
  }
  return has_crate ? "" : "it has no crate";
}

bool is_same_level(const Design& a, const Design& b) {
  return a.things == b.things && Terrain{a.patches} == Terrain{b.patches};
}

Entity build_stage(World& world, const Design& design) {
  put_ids_in_order(world, 2 * design.things.size() + 16);
  const Entity stage = world.spawn(Named{"stage"});
  world.set_parent(spawn_ground(world, Terrain{design.patches}), stage);
  for (const Thing& thing : design.things) spawn_thing(world, thing, stage);
  return stage;
}

edit::LevelRules level_rules() {
  return {.level = &type_of<Design>(),
          .commands = {&type_of<Shot>()},
          .fault_of = [](const Any& level) { return fault_of(*level.as<Design>()); },
          .is_solved =
              [](const World& world) {
                const Attempt& attempt = world.get<Attempt>();
                return attempt.won != Medal::none && attempt.clicks > 0;
              }};
}

edit::SharedLevel shared_from(const Outing& outing) {
  edit::SharedLevel shared{.level = Any{outing.design}, .ticks = outing.ticks};
  for (const auto& [tick, shot] : outing.shots) {
    if (shared.moves.empty() || shared.moves.back().tick != tick) shared.moves.push_back({tick});
    shared.moves.back().commands.push_back(Any{shot});
  }
  return shared;
}

}  // namespace crates
