#pragma once

#include <unordered_map>

#include "orrery/content/detail/node.hpp"
#include "orrery/edit/detail/tiled/syntax.hpp"
#include "orrery/edit/map_file.hpp"

namespace orrery::edit::tiled {

/// A map's layers and objects, numbered as the importer numbers them. What cannot be done is a `content::Refusal`.
struct Document {
  struct Layer {
    const Element* element;
    Vec2 offset;  ///< With those of its groups.
  };
  struct Object {
    const Element* element;
    std::size_t layer;
    std::uint32_t id;
    bool has_id = true;  ///< Otherwise the file gives it none, or one that is taken.
  };

  Document(std::string_view text, Name file, const Content* content);

  [[noreturn]] void refuse(std::string message) const { content::refuse(syntax->file, 0, std::move(message)); }
  /// Refuses text that a map cannot hold.
  Value checked_text(std::string_view text) const;
  /// Its attributes, as a table for the importer's readers.
  Value header_of(const Element& element) const;
  /// An attribute, or 0.
  double number(const Element& element, std::string_view key) const;
  const Layer& layer(std::size_t index, std::optional<MapLayer::Kind> kind = {}) const;
  const Object& object(std::size_t id) const;

  std::unique_ptr<const Syntax> syntax;
  const Content* content;  ///< May be null.
  Grid grid;
  Int2 size;
  bool is_infinite = false;
  std::vector<MapFile::Layer> summaries;
  std::vector<Layer> layers;
  std::vector<Object> objects;  ///< In the file's order.
  std::unordered_map<std::size_t, std::size_t> object_places;
  std::int64_t next_object_id = 1, next_layer_id = 1;

 private:
  void read_layers(const Element& group, Vec2 offset, bool is_locked);
  void number_objects();
  std::int64_t id_of(const Element& element, std::string_view key) const;
};

// tiles.cpp
Splices set_tiles(const Document& map, std::size_t layer, std::span<const TileAt> tiles);
Splices grow(const Document& map, Int2 cells);
/// Those of a new layer, in the encoding of the map's first.
TileLines empty_tiles(const Document& map);

// objects.cpp
MapFile::Added add_objects(const Document& map, std::size_t layer, std::span<const NewObject> objects);
MapFile::Added copy_objects(const Document& map, std::span<const std::uint32_t> ids, Vec2 by);
Splices remove_objects(const Document& map, std::span<const std::uint32_t> ids);
Splices move_objects(const Document& map, std::span<const ObjectMove> moves);
Splices resize_object(const Document& map, std::uint32_t id, Vec2 size);

// properties.cpp
Value properties_of(const Document& map, const Element& owner);
std::vector<Record> property_records(const Document& map, const Value& table);
Splices set_property(const Document& map, const Element& owner, std::string_view name, const Value& value);
Splices erase_property(const Document& map, const Element& owner, std::string_view name);
/// Changes the references among an owner's properties, at any depth, that `targets` has an entry for.
void redirect(Splices& out, const Document& map, const Element& owner,
              const std::unordered_map<std::uint32_t, std::uint32_t>& targets);
/// How the map would name the file of this content name.
std::string path_to(const Document& map, std::string_view name);

}  // namespace orrery::edit::tiled
