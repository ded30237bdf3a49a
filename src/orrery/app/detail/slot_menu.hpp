#pragma once

#include <optional>

#include "orrery/app/detail/screen.hpp"

namespace orrery::app {

/// The list of saves that F8 opens. It uses only what UserData gives any game.
class SlotMenu {
 public:
  explicit SlotMenu(UserData& data) : data_(data) {}

  /// Obeys this frame's keys, and returns whether to stay open.
  bool update(const Screen& screen);
  void draw(Canvas& canvas);

 private:
  /// Row 0 makes a new save, and the slots follow.
  const SaveSlot* slot_at(std::size_t row);
  bool accept();

  UserData& data_;
  std::size_t row_ = 0, top_row_ = 0;
  std::optional<std::string> doomed_;  ///< The slot that Delete has been pressed on once.
  std::vector<Box> row_boxes_;         ///< As last drawn, from `top_row_`.
};

}  // namespace orrery::app
