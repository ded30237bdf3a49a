#pragma once

#include "orrery/app/detail/dialogue/typed_text.hpp"
#include "orrery/app/dialogue_box.hpp"

namespace orrery {
class Menus;
}

namespace orrery::app {

/// The box that shows dialogue in a game that has none of its own.
class StockBox {
 public:
  /// A still is typed out already, and sends nothing.
  void show(Ui& ui, const Content& content, const ShownDialogue& shown, const DialogueLook& look, Menus* unless_still);
  /// For a frame with no dialogue.
  void hide() { *this = {}; }

 private:
  struct Showing {
    Ui& ui;
    const Content& content;
    const ShownDialogue& shown;
    const DialogueLook& look;
    Menus* menus;
  };

  void take_up(const ShownDialogue& shown);
  /// Returns its height, in units.
  float show_line(const Showing& frame, bool is_typed);
  void answer_line(const Showing& frame, bool is_typed);
  void show_options(const Showing& frame, float line_height);

  Entity dialogue_;
  std::uint32_t prompt_ = 0;
  TypedText line_;
  std::vector<TypedText> options_;
  float seconds_ = 0;        ///< Since the line began.
  float typed_seconds_ = 0;  ///< For which this prompt has been there in full.
  bool has_answered_ = false;
};

}  // namespace orrery::app
