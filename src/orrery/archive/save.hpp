#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/options.hpp"
#include "orrery/core/text.hpp"
#include "orrery/scene/image.hpp"
#include "orrery/world/diff.hpp"
#include "orrery/world/save_rules.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

namespace archive {
class SavedWorld;
}

/// What a save says of itself, which can be read without the world.
struct SaveInfo {
  Text game;
  Text game_version;
  std::uint32_t revision = 0;  ///< As `SaveRules::revision`.
  std::uint64_t tick = 0;
  std::uint32_t tick_rate = 60;
  std::uint64_t seed = 0;
  std::uint64_t entities = 0;
  std::uint64_t checksum = 0;  ///< The world's, when it was saved.
  Text label;
  std::int64_t saved_at = 0;  ///< Seconds since 1970 in UTC, or 0.

  double seconds_played() const { return static_cast<double>(tick) / tick_rate; }
};
ORRERY_DESCRIBE(SaveInfo, game, game_version, revision, tick, tick_rate, seed, entities, checksum, label, saved_at);

/// What a save may carry for a menu to show.
struct SaveCover {
  std::string label{};
  std::int64_t saved_at = 0;
  Image thumbnail{};
};

/// The whole world, between two ticks. Without a key, equal worlds give equal bytes. It fails only past a limit.
/// Of the Game it reads only the name, version and revision, so another thread may save a copy of a running world.
Result<Bytes> save_world(const World& world, const WriteOptions& options = {}, const SaveCover& cover = {});

struct LoadedWorld {
  World world;
  /// What the save held that this version of the game has no place for.
  std::vector<Dropped> dropped;
};

/// A save, opened. Only its header has been read and checked so far. One thread at a time may use it.
class Save {
 public:
  /// It keeps the file open, and never writes to it.
  static Result<Save> open(const std::string& path, const ReadOptions& options = {});
  /// The bytes must outlive the result.
  static Result<Save> view(ByteView bytes, const ReadOptions& options = {});

  const SaveInfo& info() const;
  /// It has no pixels if none was saved.
  Result<Image> thumbnail() const;
  /// Reads all of it, and returns what is damaged or impossible. It needs no Game.
  Errors verify() const;
  /// Why that game cannot load it, as far as the header shows: it is another game's, or too new.
  Errors check_game(const Game& game) const;

  /// A new world, checked and migrated; no other is touched. It is `unpack`, then `finish`.
  Result<LoadedWorld> load(const Game& game) const;
  /// The slow half. It runs none of the game's code, so another thread may do it while the game plays on.
  Result<World> unpack(const Game& game) const;
  /// The other half, for the game's thread: it runs the SaveRules on the world from the latest `unpack`.
  Result<LoadedWorld> finish(World unpacked) const;

  /// These two go by the save's own description of itself, so they need no Game and show all that it holds.
  Errors write_json(std::ostream& out) const;
  friend Result<std::vector<Difference>> diff(const Save& before, const Save& after, std::size_t most);

 private:
  explicit Save(std::shared_ptr<archive::SavedWorld> saved) : saved_(std::move(saved)) {}

  std::shared_ptr<archive::SavedWorld> saved_;
};

/// The first differences, as between two worlds. Long values are cut short.
Result<std::vector<Difference>> diff(const Save& before, const Save& after, std::size_t most = 100'000);

Result<LoadedWorld> load_world(const Game& game, ByteView bytes, const ReadOptions& options = {});

}  // namespace orrery
