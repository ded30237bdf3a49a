#pragma once

#include <array>

#include "orrery/editor/detail/showing.hpp"

namespace orrery::editor {

/// How a field changed along a tape, and which part of the tick changed it. It runs the ticks again on the side, a few
/// in each frame, so the game pays nothing for fields that no one asks about.
class FieldHistory {
 public:
  struct Change {
    std::uint64_t tick = 0;  ///< The first whose world has the value.
    Name by;                 ///< Empty for the value that the history starts with.
    bool exists = false;
    std::array<float, 2> numbers{};
  };

  /// It covers a minute or more before the tape's tick, and as much after. Returns whether it has caught up.
  bool follow(Tape& tape, const TracedField& field, Tape::Clock::time_point deadline);
  void clear() { copy_.reset(); }

  const std::vector<Change>& changes() const { return changes_; }
  /// How far it has got.
  std::uint64_t last_tick() const { return copy_ ? copy_->tick() : 0; }
  /// How many of each change's numbers stand for the value: none for text, say, and two for a Vec2.
  std::size_t number_count() const { return number_count_; }

 private:
  void note(std::uint64_t tick, std::string_view by);

  TracedField field_;
  std::uint64_t version_ = 0, hash_ = 0;
  std::optional<World> copy_;
  std::vector<Change> changes_;
  std::size_t number_count_ = 0;
};

/// Its type is null where the world has no such field.
edit::Field find_field(const World& world, const TracedField& field);

}  // namespace orrery::editor
