#include "orrery/rpg/detail/swarm_layers.hpp"

#include <algorithm>

#include "orrery/logic/surface.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/detail/rule_setup.hpp"

namespace orrery::rpg {
namespace {

constexpr float usual_most_swarms = 4;

/// Names with commas or spaces between.
List<Ref<kind::swarm>> names_in(std::string_view text) {
  List<Ref<kind::swarm>> names;
  for (std::size_t start = 0; (start = text.find_first_not_of(", \t\r\n", start)) != text.npos;) {
    const std::size_t end = std::min(text.find_first_of(", \t\r\n", start), text.size());
    names.push_back({text.substr(start, end - start)});
    start = end;
  }
  return names;
}

}  // namespace

SwarmLayers::SwarmLayers(const Content& content, const TileMap& map) : content_(content), map_(map) {
  constexpr std::string_view prefix = "swarm_";
  for (const MapLayer& layer : map.layers) {
    const Surface surface{layer.style.name, layer.properties};
    const std::string_view name = surface.name.view();
    const Value* listed = surface.find("swarm");
    const bool clears = surface.is_called("swarm_clear");
    if (layer.kind != MapLayer::Kind::tiles) continue;
    if (surface.is_called("swarm_levels")) {
      levels_ = &layer;
    } else if (surface.is_called("swarm_points")) {
      mask_ = &layer;
    } else if (listed || clears) {
      paints_.push_back({&layer, names_in(listed ? listed->text : ""), clears});
    } else if (is_same_word(name.substr(0, prefix.size()), prefix)) {
      paints_.push_back({&layer, names_in(name.substr(prefix.size()))});
    }
  }
  for (Paint& paint : paints_) paint.clears = paint.clears || Surface{{}, paint.layer->properties}.is_called("clears");
}

bool SwarmLayers::has(std::size_t layer) const {
  const MapLayer* own = &map_.layers[layer];
  return own == levels_ || own == mask_ || std::ranges::count(paints_, own, &Paint::layer) > 0;
}

std::vector<SwarmProbe::Layer> SwarmLayers::listed() const {
  using Role = SwarmProbe::Layer::Role;
  const auto index_of = [this](const MapLayer* layer) { return static_cast<std::size_t>(layer - map_.layers.data()); };
  std::vector<SwarmProbe::Layer> all;
  for (const Paint& paint : paints_) {
    all.push_back({index_of(paint.layer)});
    for (const Ref<kind::swarm> swarm : paint.swarms) all.back().swarms.push_back(swarm.name);
  }
  if (levels_) all.push_back({index_of(levels_), Role::levels});
  if (mask_) all.push_back({index_of(mask_), Role::points});
  return all;
}

Errors SwarmLayers::check(Name file) const {
  Errors errors;
  const script::Compiling nowhere{*RuleSetup::of(content_).game, content_};
  for (const Paint& paint : paints_) {
    script::Compiling compiling = nowhere;
    compiling.where = {concat(file), paint.layer->properties.line, concat("layer \"", paint.layer->style.name, '"')};
    for (Error& error : script::check_value(type_of<List<Ref<kind::swarm>>>(), &paint.swarms, compiling))
      errors.push_back(std::move(error));
    if (!mask_ && &paint == paints_.data())
      errors.push_back(
          compiling.error("its swarms have nowhere to appear; mark their places in a tile layer called swarm_points"));
  }
  const Surface own{{}, map_.properties};
  if (const Value* most = own.find("most_swarms"); most && !(number_in(*most) >= 1 && number_in(*most) <= 64))
    errors.push_back({concat(file), most->line, {}, "most_swarms must be from 1 to 64"});
  return errors;
}

Tile SwarmLayers::tile_at(const MapLayer& layer, Vec2 point) const {
  return layer.tile(map_.grid.cell_at(point - layer.style.offset));
}

std::int32_t SwarmLayers::level_at(Vec2 point) const {
  const Tile tile = levels_ ? tile_at(*levels_, point) : Tile{};
  const TilesetUse* use = tileset_of(map_.tilesets, tile);
  if (!use) return 1;
  const std::uint32_t index = tile.id() - use->first_id;
  const std::vector<TileInfo>& tiles = content_.get<Tileset>(use->tileset).tiles;
  const float level = index < tiles.size() ? Surface{{}, tiles[index].properties}.number("level") : 0;
  return math::clamp(level != 0 ? math::to_int(level) : static_cast<std::int32_t>(index + 1), 1, 1'000'000);
}

std::vector<std::pair<Vec2, Nest>> SwarmLayers::nests() const {
  std::vector<std::pair<Vec2, Nest>> nests;
  if (!mask_) return nests;
  const auto setting = [](const Value& properties, const char* key, float otherwise) {
    const Value* given = Surface{{}, properties}.find(key);
    return given ? math::max(number_in(*given), 0.0F) : otherwise;
  };
  const auto most =
      static_cast<std::size_t>(math::clamp(setting(map_.properties, "most_swarms", usual_most_swarms), 1.0F, 64.0F));
  const Nest usual{.wakes_within = setting(mask_->properties, "wakes_within", Nest{}.wakes_within),
                   .keeps_away = setting(mask_->properties, "keeps_away", Nest{}.keeps_away)};
  for (const auto& [place, tiles] : mask_->chunks) {
    each_cell(cells_of({place.second, place.first}), [&, &marks = tiles](Int2 cell) {
      if (!marks[index_in_chunk(cell)]) return;
      const Vec2 point = map_.grid.center_of(cell) + mask_->style.offset;
      Nest nest = usual;
      nest.level = level_at(point);
      for (const Paint& paint : paints_) {
        if (!tile_at(*paint.layer, point)) continue;
        if (paint.clears) nest.swarms.clear();
        for (std::size_t i = 0; i < paint.swarms.size(); ++i) nest.swarms.insert(i, paint.swarms[i]);
      }
      if (nest.swarms.size() > most) nest.swarms.resize(most);
      if (!nest.swarms.empty()) nests.emplace_back(point, std::move(nest));
    });
  }
  return nests;
}

}  // namespace orrery::rpg
