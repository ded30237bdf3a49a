#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "orrery/server/detail/replication/block_copy.hpp"
#include "orrery/server/detail/replication/box_grid.hpp"
#include "orrery/server/detail/replication/packed.hpp"
#include "orrery/world/detail/outbox.hpp"
#include "orrery/world/world.hpp"

namespace orrery::replication {

/// What is known of the entity with some index.
struct alignas(64) Spot {
  Box box;
  Round round = 0;  ///< The latest in which it had something for everyone, in a level with a client.
  std::uint32_t generation = 0, level = 0;
  /// Its client works its Transform out from its parent's.
  bool is_carried = false;
  std::unique_ptr<Packed> shared;
  Round shared_round = 0;  ///< The latest that it is true for.

  /// Notes of the client whose turn it is.
  std::uint64_t turn = 0;
  Slot slot = 0;
  std::uint32_t wish = 0;
};

/// Which of an entity's components a client sees, and as whom.
struct Filter {
  bool is_near = true, is_own = false, is_carried = false;
  std::span<const detail::Revelation> revealed{};
};

/// One round's look at the world, on behalf of all clients: where things are, and what has changed of them.
class Survey {
 public:
  /// `is_watched` is by the levels' indexes.
  void take(const World& world, const std::vector<bool>& is_watched);

  const World& world() const { return *world_; }
  Round round() const { return round_; }
  Vec2 sight() const { return sight_; }
  float cell_side() const { return math::max(sight_.x, sight_.y) / 2; }
  const BoxGrid& grid() const { return grid_; }
  Spot& spot(std::uint32_t index) { return spots_[index]; }
  /// Null for an id that the world has never given out.
  Spot* find_spot(Entity entity) { return entity && entity.index < spots_.size() ? &spots_[entity.index] : nullptr; }
  bool is_current(const Spot& spot, Entity entity) const {
    return spot.round == round_ && spot.generation == entity.generation;
  }
  std::uint64_t next_turn() { return ++turn_; }

  /// As everyone sees it now. Its spot must be current.
  Packed& shared(Spot& spot, Entity entity) {
    if (spot.shared_round != round_) refresh_shared(spot, entity);
    return *spot.shared;
  }
  void refresh(Packed& packed, Entity entity, const Filter& filter);
  /// Those of a level, or of the world.
  Packed& singletons(Level level);
  /// Whether its owner is to be sent it.
  bool has_anything_for_owner(Entity entity);

 private:
  /// What follows from a table's components.
  struct Facts {
    bool is_public = false, is_for_owner = false, is_attached = false, is_players = false;
    std::uint32_t transform = 0, family = 0;
    Columns extent_columns = 0;
    /// What everyone sees, or what the owner does if it is a player's; and what decides where it is.
    std::vector<Watched> watched;
  };

  struct Fit {
    const Shape* shape = nullptr;
    std::vector<std::uint32_t> columns;
  };

  const detail::Table& table_of(Entity entity) const;
  const Facts& facts_of(const detail::Table& table);
  const Shape& shape_of(std::vector<const Layout*>& parts);
  const Fit& fit_of(const detail::Table& table, const Filter& filter, std::uint64_t key);
  void refresh_shared(Spot& spot, Entity entity);
  void pack_changes(Packed& packed, const detail::Block& block, std::uint32_t row, Columns changes,
                    const BlockCopy* copy);
  void survey_block(const detail::Table& table, const Facts& facts, const detail::Block& block);
  bool follows(Entity entity, const Facts& facts);
  void place_followers();

  const World* world_ = nullptr;
  Round round_ = 0;
  Vec2 sight_;
  std::uint64_t stamp_ = 0, earlier_stamp_ = 0;
  std::uint64_t turn_ = 0;
  std::array<std::uint64_t, most_turns> first_turns_{};  ///< What that was as each of the last rounds began.
  /// By the indexes of entities with a Player: what changed in each of the last rounds.
  std::vector<std::array<Columns, most_turns>> players_changes_;
  std::vector<Spot> spots_;
  std::vector<Box> extents_;
  /// The public entities; and those of them that are seen along with an ancestor, with that.
  std::vector<std::uint32_t> placed_;
  std::vector<std::pair<Entity, Entity>> followers_;
  BoxGrid grid_;

  std::unordered_map<std::uint64_t, Facts> facts_;
  struct Page {
    Round round = 0;
    BlockCopy copy;
  };
  std::unordered_map<std::uint64_t, Page> pages_;
  std::unordered_map<std::uint64_t, Fit> fits_;
  std::map<std::vector<const Layout*>, Shape> shapes_;
  std::vector<const detail::Table*> singles_;
  std::map<std::uint32_t, Packed> singletons_;
  std::vector<const Layout*> parts_;
  ShownGameStates states_;
};

}  // namespace orrery::replication
