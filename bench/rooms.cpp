#include "rooms.hpp"

#include "orrery/logic/navigation.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::bench {

Rooms::Rooms(std::int32_t tiles_a_side, bool has_mud)
    : side(tiles_a_side), costs(static_cast<std::size_t>(side) * static_cast<std::size_t>(side)) {
  constexpr std::int32_t plot = 32;
  Random random = Random::seeded(1, "rooms");
  const auto fill = [this](IntBox cells, std::uint8_t cost) {
    each_cell(cells, [&](Int2 cell) { costs[cell.y * side + cell.x] = cost; });
  };
  const auto part_of = [&random](IntBox whole, std::int32_t least) {
    const Int2 size{random.between(least, whole.size().x), random.between(least, whole.size().y)};
    const Int2 corner{random.between(whole.min.x, whole.max.x - size.x),
                      random.between(whole.min.y, whole.max.y - size.y)};
    return IntBox{corner, corner + size};
  };
  const auto join = [&](IntBox a, IntBox b) {
    const Int2 from = part_of(a, 3).min, to = part_of(b, 3).min;
    const std::int32_t width = random.between(1, 3);
    fill({{math::min(from.x, to.x), from.y}, {math::max(from.x, to.x) + width, from.y + width}}, 1);
    fill({{to.x, math::min(from.y, to.y)}, {to.x + width, math::max(from.y, to.y) + width}}, 1);
  };

  const std::int32_t plots = side / plot;
  std::vector<IntBox> rooms;
  each_cell({{}, {plots, plots}}, [&](Int2 place) {
    const Int2 corner{place.x * plot + 2, place.y * plot + 2};
    const IntBox room = part_of({corner, corner + Int2{plot - 4, plot - 4}}, 6);
    fill(room, 1);
    const bool joins_left = random.chance(0.5F), joins_both = random.chance(0.4F);
    if (place.x > 0 && (joins_left || joins_both || place.y == 0)) join(room, rooms.back());
    if (place.y > 0 && (!joins_left || joins_both || place.x == 0)) join(room, rooms.end()[-plots]);
    rooms.push_back(room);
  });
  for (const IntBox room : rooms) {
    if (has_mud && random.chance(0.5F)) fill(part_of(room, 3), 4);
  }
}

Int2 Rooms::free_cell(Random& random) const {
  for (;;) {
    const Int2 cell{random.between(0, side - 1), random.between(0, side - 1)};
    if (cost(cell) != 0) return cell;
  }
}

void Rooms::set_up(Game& game) const {
  Tileset tileset{{{.solid = true}, {}, {}}};
  MapLayer layer{.style = {.name = "ground"}};
  each_cell({{}, {side, side}}, [&](Int2 cell) {
    layer.chunks[{chunk_of(cell).y, chunk_of(cell).x}][index_in_chunk(cell)] = {math::min(cost(cell) + 1U, 3U)};
    if (cost(cell) > 1) tileset.tiles[2].properties.set("cost", Value::of_integer(cost(cell)));
  });
  game.content.add("tiles", std::move(tileset));
  game.content.add("rooms",
                   TileMap{.cells = {{}, {side, side}}, .tilesets = {{"tiles"}}, .layers = {std::move(layer)}});
  game.add(navigation);
  game.on_start([](World& world) {
    place_map(world, "rooms");
    world.keep_awake(main_level);
  });
}

}  // namespace orrery::bench
