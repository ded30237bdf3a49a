#include <algorithm>
#include <array>
#include <map>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/pan_zoom.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/rpg/swarm_probe.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::editor {
namespace spawns {
namespace {

using Probe = rpg::SwarmProbe;
using Role = Probe::Layer::Role;

constexpr std::size_t most_members = 2000, most_tinted = 60'000;
/// The world must have stood still for so long before it is copied.
constexpr float calm_seconds = 0.1F;

/// What one roll has spawned.
struct Preview {
  struct Member {
    Vec2 position;
    Sprite sprite;
    Name prefab;
  };
  struct Point {
    Vec2 position;
    std::int32_t level;
    Name swarm;
    std::vector<Member> members;
  };

  std::vector<Point> points;
  std::map<std::string, std::size_t> counts;  ///< By prefab.
  std::size_t total = 0;
};

Preview preview_of(const Probe& probe, World world, Level level, std::uint64_t roll, bool ignores_conditions) {
  Preview preview;
  world.random() = Random::seeded(roll, "spawns");
  for (const Probe::Hatched& hatched : probe.hatch(world, level, most_members, ignores_conditions)) {
    Preview::Point& point =
        preview.points.emplace_back(Preview::Point{hatched.point, hatched.level, hatched.swarm, {}});
    for (const auto& [entity, prefab] : hatched.members) {
      const auto* at = world.find<Transform>(entity);
      const auto* sprite = world.find<Sprite>(entity);
      point.members.push_back({at ? at->position : hatched.point, sprite ? *sprite : Sprite{}, prefab});
      ++preview.counts[concat(prefab)];
      ++preview.total;
    }
  }
  return preview;
}

/// Returns whether it has a picture to show.
bool draw_sprite(Desk& desk, const PanZoom& view, const Sprite& sprite, Vec2 at) {
  const std::shared_ptr<const SpriteSheet> sheet =
      sprite.sheet.empty() ? nullptr : desk.game.content.fetch<SpriteSheet>(sprite.sheet).value;
  if (!sheet || sprite.frame >= sheet->frames.size()) return false;
  const Picture& picture = sheet->frames[sprite.frame];
  const Desk::Texture texture = desk.texture(picture.image);
  if (texture.size == Vec2{}) return false;
  const Vec2 size = to_vec2(picture.area.size()) * sprite.scale;
  const Vec2 corner = at - size * sheet->marks_of(sprite.frame).pivot.value_or(sprite.pivot);
  ImGui::GetWindowDrawList()->AddImage(texture.id, im(view.to_screen(corner)), im(view.to_screen(corner + size)),
                                       im(to_vec2(picture.area.min) / texture.size),
                                       im(to_vec2(picture.area.max) / texture.size), im(sprite.tint.faded(0.9F)));
  return true;
}

void swatch(Color color) {
  const Vec2 at = vec(ImGui::GetCursorScreenPos());
  ImGui::Dummy({em(), em()});
  ImGui::GetWindowDrawList()->AddRectFilled(im(at + Vec2{1, 2}), im(at + Vec2{em() - 1, em()}), im(color), 3);
  ImGui::SameLine();
}

class SpawnPanel : public Panel {
 public:
  explicit SpawnPanel(const Desk& desk) : Panel("Spawns", Dock::right), probe_(desk.game.content.find<Probe>({})) {}

  void draw(Desk& desk) override {
    if (!probe_) return hint("This game has no swarms. They come with game.add(rpg::swarms).");
    follow(desk);
    const auto open = std::ranges::find(maps_, desk.map(), &Painted::name);
    if (open == maps_.end()) return hint("Open a map to paint where monsters live.");
    heading("Layers");
    list_layers(desk, *open);
    offer_layers(desk, *open);
    heading("What would spawn");
    list_spawned(desk);
  }

  void draw_over_scene(Desk& desk, const PanZoom& view) override {
    if (!probe_ || !desk.overlays.spawns) return;
    follow(desk);
    for (const Painted& map : maps_) tint(desk.world(), map, view);
    if (!preview_) return;
    const Box shown = view.shown();
    for (const Preview::Point& point : preview_->points) {
      if (shown.grown(200).contains(point.position)) draw_point(desk, view, point);
    }
  }

 private:
  struct Painted {
    Entity entity;
    Name name;
    std::vector<Probe::Layer> layers;
  };

  void follow(const Desk& desk) {
    if (std::exchange(frame_, ImGui::GetFrameCount()) == ImGui::GetFrameCount()) return;
    const World& world = desk.world();
    if (std::exchange(revision_, desk.world_revision()) != desk.world_revision()) {
      maps_.clear();
      for (const Entity entity : world.exists(desk.level()) ? maps_in(world, desk.level()) : List<Entity>{}) {
        if (const TileMap* map = MapReader{world, entity}.source())
          maps_.push_back({entity, world.get<PlacedMap>(entity).map, probe_->layers(world.content(), *map)});
      }
      if (desk.is_playing() || std::exchange(previewed_map_, desk.map()) != desk.map()) preview_.reset();
      calm_ = 0;
      is_stale_ = true;
      swarms_ = probe_->swarms(world);
    }
    calm_ += desk.seconds;
    if (calm_ < calm_seconds || ImGui::IsMouseDown(ImGuiMouseButton_Left) || !std::exchange(is_stale_, false)) return;
    preview_.reset();
    if (!swarms_.empty() && !maps_.empty())
      preview_ = preview_of(*probe_, world, desk.level(), roll_, ignores_conditions_);
  }

  Color color_of(Name swarm) const {
    constexpr std::array colors{Color::rgb(0xff7ad9),
                                Color::rgb(0x5fe8e0),
                                Color::rgb(0xffa050),
                                Color::rgb(0xe6f060),
                                ink::bad,
                                ink::info,
                                ink::violet,
                                ink::good};
    const auto found = std::ranges::find(swarms_, swarm);
    return found == swarms_.end() ? ink::dim
                                  : colors[static_cast<std::size_t>(found - swarms_.begin()) % colors.size()];
  }
  Color color_of(const Probe::Layer& layer) const {
    if (layer.role != Role::swarms) return layer.role == Role::points ? ink::text : ink::accent;
    return color_of(layer.swarms.empty() ? Name{} : layer.swarms.front());
  }

  void tint(const World& world, const Painted& map, const PanZoom& view) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const MapReader reader{world, map.entity};
    const Grid& grid = reader.grid();
    const float side = static_cast<float>(grid.tile_size.y) * view.zoom;
    std::size_t count = 0;
    for (const Probe::Layer& layer : map.layers) {
      const Vec2 origin = reader.origin() + reader.layer(layer.index).offset;
      const Color color = color_of(layer);
      // From afar, each mark stands for a square of cells.
      const int step = 1 + math::to_int(4 / side);
      const auto draw_cell = [&](Int2 cell, Tile /*tile*/) {
        const bool is_point = layer.role == Role::points;
        if ((!is_point && (cell.x % step != 0 || cell.y % step != 0)) || ++count > most_tinted) return;
        const Vec2 middle = view.to_screen(origin + grid.center_of(cell));
        if (is_point) return list.AddCircle(im(middle), math::max(side * 0.4F, 3.0F), im(color), 4, 1.5F);
        std::array<ImVec2, 6> corners;
        const CellOutline outline = grid.outline_of(cell);
        for (std::size_t i = 0; i < outline.count; ++i)
          corners[i] = im(middle + (view.to_screen(origin + outline.corners[i]) - middle) * static_cast<float>(step));
        const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
        list.AddConvexPolyFilled(corners.data(), static_cast<int>(outline.count),
                                 im(color.faded(layer.role == Role::levels ? 0.12F : 0.3F)));
        list.Flags = flags;
        // The edge of what is painted: the sides beyond which no cell is.
        for (std::size_t i = 0; step == 1 && i < outline.count; ++i) {
          const std::size_t next = (i + 1) % outline.count;
          const Vec2 beyond = outline.corners[i] + outline.corners[next] - grid.center_of(cell);
          if (!reader.tile(layer.index, grid.cell_at(beyond))) list.AddLine(corners[i], corners[next], im(color), 2);
        }
      };
      reader.each_tile(layer.index, grid.cells_in(view.shown().moved(-origin)), std::cref(draw_cell));
    }
  }

  void draw_point(Desk& desk, const PanZoom& view, const Preview::Point& point) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 home = view.to_screen(point.position);
    const Color color = color_of(point.swarm);
    std::string members;
    for (const Preview::Member& member : point.members) {
      const Vec2 at = view.to_screen(member.position);
      list.AddLine(im(home), im(at), im(color), 1.5F);
      list.AddCircleFilled(im(at), math::max(9 * view.zoom, 6.0F), im(ink::ground.faded(0.55F)));
      list.AddCircle(im(at), math::max(9 * view.zoom, 6.0F), im(color), 0, 1.5F);
      if (!draw_sprite(desk, view, member.sprite, member.position) && view.zoom >= 1)
        write(list, member.prefab.view(), at + Vec2{0, 4}, color, {0.5F, 0}, 0.85F);
      members += concat(members.empty() ? ": " : ", ", member.prefab);
    }
    list.AddCircleFilled(im(home), 3, im(color), 8);
    if (!view.is_hovered || distance(view.to_screen(view.mouse()), home) > em()) return;
    ImGui::BeginTooltip();
    text(concat(point.swarm.empty() ? "Nothing came up" : point.swarm.view(), " at level ", point.level, members));
    ImGui::EndTooltip();
  }

  void list_layers(Desk& desk, const Painted& map) const {
    if (map.layers.empty()) hint("This map has no spawn layers yet.");
    const MapReader reader{desk.world(), map.entity};
    for (const Probe::Layer& layer : map.layers) {
      ImGui::PushID(static_cast<int>(layer.index));
      swatch(color_of(layer));
      if (row(reader.layer(layer.index).name.view())) paint(desk, layer.index);
      mark(concat("Paint ", reader.layer(layer.index).name));
      tip(layer.role == Role::points   ? "Click to paint the spawn points."
          : layer.role == Role::levels ? "Click to paint how strong they are."
          : layer.swarms.empty()       ? "Click to paint where those of the layers below do not appear."
                                       : "Click to paint where they may appear.");
      ImGui::PopID();
    }
  }

  static void paint(Desk& desk, std::size_t layer) {
    desk.overlays.spawns = true;
    desk.paint_on(layer);
  }

  void offer_layers(Desk& desk, const Painted& map) {
    if (swarms_.empty()) return hint("The rules have no swarm. Add a table such as [swarm.rats] to a file in rules/.");
    std::vector<std::string> choices;
    choices.reserve(swarms_.size() + 2);
    for (const Name swarm : swarms_) choices.emplace_back(swarm.view());
    choices.emplace_back("clear");
    if (std::ranges::count(map.layers, Role::levels, &Probe::Layer::role) == 0) choices.emplace_back("levels");
    form_label("New layer");
    const std::optional<std::string> chosen = choose("New layer", "for a swarm…", [&choices] { return choices; });
    if (!chosen) return;

    std::size_t index = 0;
    const auto add = [&](const std::string& name) {
      return desk.change_map("Add a spawn layer", map.name, [&](const edit::MapFile& file) {
        const auto& layers = file.layers();
        index = static_cast<std::size_t>(std::ranges::find(layers, name, &edit::MapFile::Layer::name) - layers.begin());
        return index < layers.size() ? edit::Splices{} : file.add_layer(MapLayer::Kind::tiles, name);
      });
    };
    // A map with swarms and no layer of points does not load.
    const bool has_points = std::ranges::count(map.layers, Role::points, &Probe::Layer::role) > 0;
    if ((has_points || add("swarm_points")) && add("swarm_" + *chosen)) paint(desk, index);
  }

  void list_spawned(Desk& desk) {
    if (button("Roll again", "Runs the game's spawning once more, on a copy of the world.")) {
      ++roll_;
      is_stale_ = true;
      desk.overlays.spawns = true;
    }
    ImGui::SameLine();
    is_stale_ |= checkbox("Ignore conditions", ignores_conditions_);
    tip("As if each swarm's `when` held.");
    if (!preview_) return hint(desk.is_playing() ? "Pause to see what the empty points would spawn." : "");
    const auto idle = std::ranges::count(preview_->points, Name{}, &Preview::Point::swarm);
    if (preview_->points.empty()) return hint("Nothing: no point of swarm_points lies where a swarm is painted.");
    for (const auto& [prefab, count] : preview_->counts) {
      const std::string line = concat(count, "  ", prefab);
      text(line);
      mark("spawns " + line);
    }
    hint(concat(preview_->total, " in all, from ", preview_->points.size(),
                preview_->points.size() == 1 ? " point." : " points.",
                preview_->total >= most_members ? " The others are left out." : ""));
    if (idle > 0)
      hint(concat("At ", idle, " of them nothing came up, by chance, level or a condition as it now stands."));
  }

  const Probe* probe_;
  std::vector<Painted> maps_;
  std::vector<Name> swarms_;
  std::optional<Preview> preview_;
  Name previewed_map_;
  std::uint64_t revision_ = UINT64_MAX, roll_ = 0;
  int frame_ = -1;
  float calm_ = 0;
  bool is_stale_ = false, ignores_conditions_ = false;
};

}  // namespace
}  // namespace spawns

std::unique_ptr<Panel> spawn_panel(Desk& desk) { return std::make_unique<spawns::SpawnPanel>(desk); }

}  // namespace orrery::editor
