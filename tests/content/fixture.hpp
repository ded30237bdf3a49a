#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "orrery/content/project.hpp"
#include "orrery/core/text.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

enum class Mood : std::uint8_t { calm, very_angry, asleep };
ORRERY_DESCRIBE(Mood, calm, very_angry, asleep);

struct Health {
  int points = 10;
  int most = 10;
};
ORRERY_DESCRIBE(Health, (points, range(0, 999)), most);

struct Guard {
  Mood mood = Mood::calm;
  Entity post;
  List<Entity> route;
  Color color;
  Name script;
  std::uint32_t senses = 0;
  List<Name> immunities;
  int most = 0;
};
ORRERY_DESCRIBE(Guard, mood, post, route, color, script, senses, immunities, most);

struct Burning {};
ORRERY_DESCRIBE(Burning);

/// A game on a temporary folder, which starts with tiles.png (4 by 2 tiles of 16) and tiles.tsx.
class InFolder : public testing::Test {
 public:
  InFolder();
  ~InFolder() override;

  std::string path(std::string_view name) const { return concat(folder, '/', name); }
  void write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  void write_image(std::string_view name, Int2 size, Color color = {}) const;

  /// Writes a map of 2 by 2 cells of 16 that uses tiles.tsx, and returns its name. `attributes` override the map's own.
  Name write_map(std::string_view body, std::string_view attributes = {});
  const TileMap& load_map(std::string_view body, std::string_view attributes = {}) {
    return game.content.get<TileMap>(write_map(body, attributes));
  }
  /// A world with a map of one object layer placed in it.
  World place(std::string_view objects);

  /// What `check_file` says.
  std::string errors_in(Name file) const { return to_string(check_file(game, file)); }
  std::string errors_in(std::string_view name, std::string_view text) const;

  std::string folder;
  Game game{"test"};

 private:
  int maps_written_ = 0;
};

template <class T>
const T* component(const BundledEntity& entity) {
  for (const Any& any : entity.components) {
    if (any.as<T>()) return any.as<T>();
  }
  return nullptr;
}

/// A component that the map's entity at `index` must have.
template <class T>
const T& of_object(const TileMap& map, std::size_t index = 0) {
  const T* found = component<T>(map.objects.entities[index]);
  require(found != nullptr, "the object lacks that component");
  return *found;
}

std::uint32_t tile_at(const MapLayer& layer, Int2 cell);
std::string repeated(std::string_view text, std::size_t count);
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::string base64(std::string_view bytes);
/// `method` is "zlib", "gzip", "zstd" or empty.
std::string compressed(std::string_view bytes, std::string_view method);
/// A PNG of any depth and colour type. Each row starts with its filter byte.
std::string raw_png(Int2 size, int depth, int color_type, std::string_view rows, std::string_view chunks = {});
std::string png_chunk(std::string_view type, std::string_view data);

}  // namespace orrery::test

namespace orrery {
void PrintTo(Vec2 value, std::ostream* out);
void PrintTo(Color value, std::ostream* out);
}  // namespace orrery
