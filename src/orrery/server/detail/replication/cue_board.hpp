#pragma once

#include <optional>

#include "orrery/core/delegate.hpp"
#include "orrery/server/detail/replication/survey.hpp"

namespace orrery::replication {

/// The cues of the last few rounds, and whom each is for.
class CueBoard {
 public:
  struct Notice {
    Any value;
    const Layout* layout = nullptr;
    std::optional<Player> told{};  ///< Its owner, who has had more of it.
    Entity entity{};
    std::optional<Level> level{};
    std::optional<Vec2> position{};
    /// Whether it is for those who know its entity, rather than those near its place.
    bool needs_entity = false;
    Round round = 0;
    std::optional<BoxGrid::Entry> place{};
    std::uint64_t turn = 0;  ///< A note of the client whose turn it is.
  };

  /// Takes a tick's. Those with something for an owner alone go to `give`.
  void collect(const World& world, Delegate<void(Player, const Any&)> give);
  /// Call it between collecting and asking. It keeps those of so many rounds.
  void sort(Survey& survey, Round rounds);

  /// Those with a place are in the grid.
  const BoxGrid& grid() const { return grid_; }
  std::span<const std::uint32_t> unplaced() const { return unplaced_; }
  Notice& notice(std::uint32_t index) { return notices_[index]; }

 private:
  std::vector<Notice> notices_;
  std::vector<std::uint32_t> unplaced_;
  BoxGrid grid_;
};

}  // namespace orrery::replication
