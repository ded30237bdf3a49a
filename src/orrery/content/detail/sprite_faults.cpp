#include "orrery/content/detail/sprite_faults.hpp"

#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/logic/detail/refusals.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content {
namespace {

std::optional<FieldFault> clip_fault(Name sheet_name, const SpriteSheet& sheet, Name clip) {
  const std::string why = script::why_no_clip(sheet, clip);
  if (why.empty()) return std::nullopt;
  return FieldFault{"Animation", "clip", in_quotes(sheet_name.view()) + why};
}

std::optional<FieldFault> sheet_fault(const Content& content, const Sprite& sprite, const Animation* animation) {
  const auto fault = [&](std::string_view field, const std::string& why) {
    return FieldFault{"Sprite", field, in_quotes(sprite.sheet.view()) + why};
  };
  const Result<const SpriteSheet*> loaded = content.load<SpriteSheet>(sprite.sheet);
  if (!loaded) {
    const Folder& folder = Library::of(content).folder;
    const Name file = file_of(sprite.sheet);
    if (!folder.has(file)) return fault("sheet", ": " + folder.why_missing(file, {}));
    if (extension_of(file) != ".toml" && !aseprite::owns(file))
      return fault("sheet", ": " + loaded.errors().front().message);
  }
  const SpriteSheet& sheet = need(loaded);
  if (sprite.frame >= sheet.frames.size()) {
    return fault("frame", concat(" has no frame ", sprite.frame, "; it has ", sheet.frames.size(), ", counted from 0"));
  }
  return animation ? clip_fault(sprite.sheet, sheet, animation->clip) : std::nullopt;
}

std::optional<FieldFault> tile_fault(const Content& content, const TileSprite& sprite) {
  const auto fault = [&](std::string_view field, const std::string& why) {
    return FieldFault{"TileSprite", field, in_quotes(sprite.tileset.view()) + why};
  };
  const Result<const Tileset*> loaded = content.load<Tileset>(sprite.tileset);
  if (!loaded) {
    const Folder& folder = Library::of(content).folder;
    if (sprite.tileset.empty()) return fault("tileset", ": " + loaded.errors().front().message);
    const Name file = file_of(sprite.tileset);
    if (!folder.has(file)) return fault("tileset", ": " + folder.why_missing(file, {}));
  }
  const std::size_t count = need(loaded).tiles.size();
  if (sprite.tile.id() <= count) return std::nullopt;
  return fault("tile", concat(" has no tile ", sprite.tile.id(), "; it has ", count, ", counted from 1"));
}

}  // namespace

std::optional<FieldFault> sprite_fault(const Content& content, const BundledEntity& entity) {
  if (const auto* sprite = find<Sprite>(entity); sprite && !sprite->sheet.empty()) {
    if (std::optional<FieldFault> fault = sheet_fault(content, *sprite, find<Animation>(entity))) return fault;
  }
  const auto* tile = find<TileSprite>(entity);
  return tile && (tile->tile || !tile->tileset.empty()) ? tile_fault(content, *tile) : std::nullopt;
}

std::optional<FieldFault> unnamed_sheet_fault(const BundledEntity& entity) {
  const auto* sprite = find<Sprite>(entity);
  if (!sprite || !sprite->sheet.empty() || !find<Animation>(entity)) return std::nullopt;
  return FieldFault{
      "Sprite", "sheet",
      R"(the name is empty, so the Animation has no clips to play; name a sheet, such as "art/hero.toml")"};
}

std::optional<FieldFault> pin_fault(const Content& content, const BundledEntity& child, const BundledEntity& parent) {
  const auto* pinned = find<Pinned>(child);
  const auto* sprite = find<Sprite>(parent);
  if (!pinned || pinned->point.empty() || !sprite || sprite->sheet.empty()) return std::nullopt;
  const Result<const SpriteSheet*> sheet = content.load<SpriteSheet>(sprite->sheet);
  if (!sheet) return std::nullopt;
  std::vector<std::string_view> names;
  for (const SpriteSheet::Marks& marks : (*sheet)->marks) {
    for (const SpriteSheet::Point& point : marks.points) {
      if (point.name == pinned->point) return std::nullopt;
      names.push_back(point.name.view());
    }
  }
  return FieldFault{"Pinned", "point",
                    concat(in_quotes(sprite->sheet.view()), " has no point ", in_quotes(pinned->point.view()),
                           did_you_mean(pinned->point.view(), names))};
}

void take_sheet_pivot(const Content& content, BundledEntity& entity) {
  auto* sprite = find<Sprite>(entity);
  if (!sprite || sprite->sheet.empty()) return;
  if (const Result<const SpriteSheet*> sheet = content.load<SpriteSheet>(sprite->sheet))
    sprite->pivot = (*sheet)->marks_of(sprite->frame).pivot.value_or(sprite->pivot);
}

}  // namespace orrery::content
