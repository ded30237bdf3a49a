#include "builder.hpp"

namespace crates {
namespace {

constexpr float bar_height = 64, magnet_reach = 14;
constexpr std::array<std::string_view, tool_count> tool_names{"Crate",  "Strongbox", "Keg",    "Plank", "Seesaw",
                                                              "Girder", "Ball",      "Wheel",  "Rock",  "Slope",
                                                              "Ice",    "Icy slope", "Spring", "Ledge", "Eraser"};

Int2 cell_at(Vec2 point) { return floor_to_int2(point / cell_side); }
Box box_of(Int2 cell) { return Box::at(to_vec2(cell) * cell_side, {cell_side, cell_side}); }
bool places_things(Tool tool) { return tool <= Tool::wheel; }

std::optional<Ground> ground_of(Tool tool, bool is_mirrored) {
  switch (tool) {
    case Tool::rock: return Ground::rock;
    case Tool::slope: return is_mirrored ? Ground::fall : Ground::rise;
    case Tool::ice: return Ground::ice;
    case Tool::ice_slope: return is_mirrored ? Ground::ice_fall : Ground::ice_rise;
    case Tool::spring: return Ground::spring;
    case Tool::ledge: return Ground::ledge;
    default: return std::nullopt;
  }
}

Box bounds_of(const Thing& thing) {
  const Transform at = thing.place();
  const Vec2 half = info_of(thing.kind).size / 2;
  if (thing.kind >= Kind::ball) return Box::around(at.position, half);
  const float cos = math::abs(at.rotation.cos), sin = math::abs(at.rotation.sin);
  return Box::around(at.position, {cos * half.x + sin * half.y, sin * half.x + cos * half.y});
}

std::optional<std::size_t> thing_at(const Design& design, Vec2 point) {
  for (std::size_t i = design.things.size(); i-- > 0;) {
    const Transform at = design.things[i].place();
    const Box area = Box::around({}, info_of(design.things[i].kind).size / 2);
    if (area.contains(at.rotation.inverse() * (point - at.position))) return i;
  }
  return std::nullopt;
}

/// Stands it on the ground or on another thing, if it is near to that.
Thing settled(const Thing& thing, const Design& design, std::optional<std::size_t> own_index) {
  const Box bounds = bounds_of(thing);
  float drop = math::infinity;
  const auto consider = [&](Box under) {
    const float gap = under.min.y - bounds.max.y;
    if (under.min.x < bounds.max.x && bounds.min.x < under.max.x && gap > -1.5F * magnet_reach)
      drop = math::min(drop, gap);
  };
  const Terrain terrain{design.patches};
  each_cell(Terrain::cells, [&](Int2 cell) {
    if (terrain.at(cell)) consider(box_of(cell));
  });
  for (std::size_t i = 0; i < design.things.size(); ++i) {
    if (i != own_index) consider(bounds_of(design.things[i]));
  }
  const bool hangs = thing.kind == Kind::girder || thing.kind == Kind::seesaw;
  if (hangs || drop > 1.5F * magnet_reach) return thing;
  return Thing::near(thing.kind, bounds.center() + Vec2{0, drop}, static_cast<float>(thing.turn) * turn_step);
}

void draw_thing(Canvas& canvas, const World& world, Kind kind, const Transform& at, float scale, float opacity = 1) {
  const KindInfo& info = info_of(kind);
  const Vec2 natural = to_vec2(world.content().get<Tileset>("maps/things.tsx").tiles.at(info.tile).picture.area.size());
  canvas.sprite({.sheet = info.picture, .tint = Color{}.faded(opacity), .scale = info.size / natural * scale}, at);
  if (kind == Kind::seesaw) draw_pin(canvas, at.position, mist.faded(opacity));
}

void draw_tile(Canvas& canvas, std::uint16_t tile, Vec2 middle, float scale = 1, float opacity = 1) {
  canvas.sprite({.sheet = "art/ground.toml", .frame = tile, .tint = Color{}.faded(opacity), .scale = {scale, scale}},
                {middle});
}

void draw_cross(Canvas& canvas, Box box, Color color) {
  canvas.line(box.min, box.max, color, 4);
  canvas.line({box.min.x, box.max.y}, {box.max.x, box.min.y}, color, 4);
}

std::string_view help_for(DeviceKind device) {
  switch (device) {
    case DeviceKind::pad:
      return "A places or picks up    X erases    Y turns    Shoulders: tools    Back undoes    B: menu";
    case DeviceKind::keyboard:
      return "Return places or picks up    Delete erases    R turns    Page Up, Page Down: tools    Z, Y: undo, redo   "
             " T tests";
    case DeviceKind::touch: return "Tap to place, and drag to paint or move";
    case DeviceKind::mouse: break;
  }
  return "Click to place, and drag to paint or move    Right button erases    Wheel turns    Z, Y: undo, redo    T "
         "tests";
}

}  // namespace

std::optional<Ground> Builder::ground() const { return ground_of(tool_, is_mirrored_); }

Thing Builder::fresh_thing(const Design& design) const {
  return settled(Thing::near(static_cast<Kind>(tool_), cursor_, static_cast<float>(turn_) * turn_step), design, {});
}

void Builder::press(LevelFile& level) {
  const Design& design = level.design();
  const std::optional<std::size_t> under = thing_at(design, cursor_);
  if (under && tool_ == Tool::eraser) return level.remove(*under);
  if (under && places_things(tool_)) {
    carried_ = {design.things[*under], under, design.things[*under].place().position - cursor_, cursor_};
  } else if (!places_things(tool_)) {
    stroke_.emplace(design.patches);
    painted_to_ = cursor_;
  } else if (design.things.size() < most_things) {
    carried_ = {fresh_thing(design), {}, {}};
  }
}

void Builder::drag(const Design& design) {
  if (carried_ && carried_->taken_at != cursor_) {
    Thing& thing = carried_->thing;
    thing = settled(Thing::near(thing.kind, cursor_ + carried_->grip, static_cast<float>(thing.turn) * turn_step),
                    design, carried_->index);
    carried_->taken_at.reset();
  }
  if (!stroke_) return;
  // A quick hand passes many cells between two frames.
  const int steps = 1 + math::to_int(distance(painted_to_, cursor_) / 8);
  for (int step = 0; step <= steps; ++step)
    stroke_->set(cell_at(lerp(painted_to_, cursor_, static_cast<float>(step) / static_cast<float>(steps))), ground());
  painted_to_ = cursor_;
}

void Builder::release(LevelFile& level) {
  drag(level.design());
  if (stroke_) level.set_ground(*stroke_);
  if (carried_ && !carried_->index) level.add(carried_->thing);
  if (carried_ && carried_->index && *carried_->index < level.design().things.size())
    level.move(*carried_->index, carried_->thing);
  stroke_.reset();
  carried_.reset();
}

void Builder::erase(LevelFile& level) {
  if (const std::optional<std::size_t> under = thing_at(level.design(), cursor_)) return level.remove(*under);
  Terrain terrain{level.design().patches};
  terrain.set(cell_at(cursor_), std::nullopt);
  level.set_ground(terrain);
}

void Builder::turn(LevelFile& level, int steps) {
  const auto turned = [steps](Thing thing) {
    return Thing::near(thing.kind, thing.place().position, static_cast<float>(thing.turn + steps) * turn_step);
  };
  const std::optional<std::size_t> under = thing_at(level.design(), cursor_);
  if (carried_) {
    carried_->thing = turned(carried_->thing);
  } else if (!places_things(tool_)) {
    is_mirrored_ = !is_mirrored_;
  } else if (under) {
    level.move(*under, turned(level.design().things[*under]));
  } else {
    turn_ = (turn_ + steps) % turn_count;
  }
}

Builder::Wish Builder::obey(const MenuInput& input, LevelFile& level) {
  if (input.pointer_moved || input.pressed) cursor_ = input.pointer;
  if (input.move != Int2{})
    cursor_ = screen.grown(-10).nearest_to(cursor_ + to_vec2(input.move) * (places_things(tool_) ? 20 : cell_side));
  const auto is_clicked = [&](Box button) { return input.pressed && button.contains(cursor_); };
  const bool is_busy = stroke_ || carried_, is_on_level = cursor_.y > bar_height;

  if (input.key == "r" || input.pad_button == "y" || is_clicked(turn_button)) turn(level, 1);
  if (input.wheel != 0) turn(level, input.wheel > 0 ? 1 : -1);
  if (!is_busy && is_on_level && (input.pressed || input.accept)) press(level);
  drag(level.design());
  // By the keys, a thing that is picked up is carried until the next press.
  if (input.released || (input.accept && (is_busy || !carried_ || !carried_->index))) release(level);
  if (input.cancel) {
    stroke_.reset();
    carried_.reset();
  }
  if (is_busy) return Wish::none;

  int tool = (static_cast<int>(tool_) + input.tab + tool_count) % tool_count;
  for (int other = 0; other < tool_count; ++other)
    tool = is_clicked(button_of(static_cast<Tool>(other))) ? other : tool;
  if (std::exchange(tool_, static_cast<Tool>(tool)) != static_cast<Tool>(tool)) turn_ = 0;
  if (is_on_level && (input.erase || input.mouse_button == "right")) erase(level);
  if (input.key == "z" || input.pad_button == "back" || is_clicked(back_button)) level.undo();
  if (input.key == "y" || input.pad_button == "rightstick" || is_clicked(forth_button)) level.redo();
  if (input.key == "t" || input.pad_button == "start" || is_clicked(test_button)) return Wish::test;
  return input.cancel || is_clicked(menu_button) ? Wish::menu : Wish::none;
}

void Builder::draw_level(Canvas& canvas, const World& world, const Design& design) const {
  const Terrain terrain = stroke_.value_or(Terrain{design.patches});
  each_cell(Terrain::cells, [&](Int2 cell) {
    canvas.fill_circle(box_of(cell).min, 1.5F, cream.faded(0.3F));
    if (const std::optional<std::uint16_t> tile = terrain.tile_at(cell))
      draw_tile(canvas, *tile, box_of(cell).center());
  });
  for (std::size_t i = 0; i < design.things.size(); ++i) {
    if (!carried_ || carried_->index != i)
      draw_thing(canvas, world, design.things[i].kind, design.things[i].place(), 1);
  }

  const std::optional<std::size_t> under = thing_at(design, cursor_);
  if (carried_) return draw_thing(canvas, world, carried_->thing.kind, carried_->thing.place(), 1, 0.85F);
  if (cursor_.y <= bar_height) return;
  if (under && !ground()) {
    canvas.set_transform(design.things[*under].place());
    canvas.stroke_rect(Box::around({}, info_of(design.things[*under].kind).size / 2).grown(3), gold, 2);
    canvas.set_transform({});
  } else if (places_things(tool_)) {
    draw_thing(canvas, world, static_cast<Kind>(tool_), fresh_thing(design).place(), 1, 0.55F);
  } else {
    if (const std::optional<Ground> painted = ground())
      draw_tile(canvas, tile_of(*painted), box_of(cell_at(cursor_)).center(), 1, 0.6F);
    canvas.stroke_rect(box_of(cell_at(cursor_)), gold, 2);
  }
}

void Builder::draw_bar(Canvas& canvas, const World& world, const LevelFile& level) const {
  canvas.fill_rect({screen.min, {screen.max.x, bar_height}}, ink.faded(0.88F));
  const auto face = [&](Box box, bool is_lit) {
    canvas.fill_rounded(box, 8, is_lit ? gold : cream.faded(box.contains(cursor_) ? 0.3F : 0.12F));
  };
  for (int index = 0; index < tool_count; ++index) {
    const auto tool = static_cast<Tool>(index);
    const Box box = button_of(tool);
    face(box, tool == tool_);
    if (places_things(tool)) {
      const Vec2 size = info_of(static_cast<Kind>(tool)).size;
      const bool is_long = size.x > 2 * size.y;
      canvas.clip(box.grown(-3), [&] {
        draw_thing(canvas, world, static_cast<Kind>(tool), {box.center(), Rotation::from_degrees(is_long ? -35 : 0)},
                   is_long ? 0.6F : 34 / size.y);
      });
    } else if (const std::optional<Ground> painted = ground_of(tool, is_mirrored_)) {
      draw_tile(canvas, tile_of(*painted), box.center(), 0.85F);
    } else {
      draw_cross(canvas, box.grown(-14), tool == tool_ ? ink : cream);
    }
  }
  for (const auto& [box, label, is_enabled] : {std::tuple{turn_button, "Turn", true},
                                               {back_button, "Undo", level.can_undo()},
                                               {forth_button, "Redo", level.can_redo()},
                                               {test_button, "Test", true},
                                               {menu_button, "Menu", true}}) {
    face(box, box == test_button);
    write(canvas, label, box.center(), 18, box == test_button ? ink : cream.faded(is_enabled ? 1 : 0.35F));
  }
  write(canvas, tool_names.at(static_cast<std::size_t>(tool_)), {math::max(button_of(tool_).center().x, 50.0F), 78}, 17,
        gold);
  write(canvas,
        concat(level.design().title.view(), "    ", level.design().things.size(), " of ", most_things, " things"),
        {screen.max.x - 14, 78}, 17, cream, Align::end);
}

Builder::Wish Builder::show(Ui& ui, const World& world, LevelFile& level, std::string_view notice) {
  MenuInput input;
  ui.window("#builder", {.has_panel = false}, [&] { input = ui.take_input(); });
  const Wish wish = obey(input, level);
  Canvas& canvas = ui.canvas();
  draw_sky(canvas, world);
  draw_level(canvas, world, level.design());
  draw_bar(canvas, world, level);
  const std::string_view words = notice.empty() ? help_for(input.device) : notice;
  const Vec2 at{screen.center().x, screen.max.y - 18};
  canvas.fill_rounded(Box::around(at, {canvas.measure(words).x / 2 + 14, 13}), 8, ink.faded(0.7F));
  write(canvas, words, at, 16, notice.empty() ? mist : gold);
  return wish;
}

}  // namespace crates
