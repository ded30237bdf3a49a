#pragma once

#include "lanes.hpp"

namespace lanes {

/// A unit as the tick found it, and what the tick has done to it so far.
struct Mark {
  Vec2 at;
  float radius;
  std::uint32_t serial;
  Vec2 push;
  Entity entity;
  int damage;
  Kind kind;
  Side side;
  bool flies, is_tower;
};

/// Every unit, sorted into a grid, so that finding neighbours costs the same in a battle of any size. Units act on this
/// picture and not on each other, so none gains by going first. It is made afresh on each tick, and so is no state.
class Crowd {
 public:
  void muster(const World& world);

  std::span<Mark> marks() { return marks_; }
  /// Null if the entity is no unit.
  Mark* find(Entity entity) {
    const std::uint32_t place = entity.index < places_.size() ? places_[entity.index] : UINT32_MAX;
    return place < marks_.size() && marks_[place].entity == entity ? &marks_[place] : nullptr;
  }

  /// Visits each of a side's flyers, or of its other units, whose middle is within `reach`, and some that are further.
  template <class Visit>
  void around(Side side, bool flyers, Vec2 at, float reach, Visit visit) {
    const Int2 low = cell_at(at - Vec2{reach, reach}), high = cell_at(at + Vec2{reach, reach});
    for (int row = low.y; row <= high.y; ++row) {
      for (Mark& mark : run(side, flyers, row, low.x, high.x)) visit(mark);
    }
  }

  /// The nearest of a side's units within `reach`, or null. Of two that are as near, it is the older.
  Mark* nearest(Side side, bool flyers_too, Vec2 at, float reach);

  /// Gives overlapping units a `push` apart.
  void jostle();

 private:
  static constexpr float cell_side = 40;

  Int2 cell_at(Vec2 point) const {
    // In this order of arguments, a NaN gives 0.
    const Vec2 cell = lower_of(last_cell_, upper_of({}, (point - corner_) * (1 / cell_side)));
    return {static_cast<int>(cell.x), static_cast<int>(cell.y)};
  }
  std::size_t key_of(Side side, bool flyers, Int2 cell) const {
    return ((index_of(side) * 2 + flyers) * cells_.y + cell.y) * cells_.x + cell.x;
  }
  /// The marks in some cells of one row.
  std::span<Mark> run(Side side, bool flyers, int row, int first, int last) {
    const std::uint32_t* starts = &starts_[key_of(side, flyers, {0, row})];
    return {marks_.data() + starts[first], marks_.data() + starts[last + 1]};
  }

  Vec2 corner_, last_cell_;
  Int2 cells_;
  std::vector<Mark> marks_;
  std::vector<Mark*> touched_;
  std::vector<std::uint32_t> starts_;  ///< By key: where its marks begin.
  std::vector<std::uint32_t> places_;  ///< By entity index: where its mark is. Those of the dead are stale.
};

}  // namespace lanes
