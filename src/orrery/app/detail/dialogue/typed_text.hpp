#pragma once

#include <vector>

#include "orrery/logic/wording.hpp"
#include "orrery/ui/ui.hpp"

namespace orrery::app {

/// A line of dialogue that wraps, has the colours of its markup, and comes letter by letter. Lengths are in units.
class TypedText {
 public:
  TypedText() = default;
  /// It leaves out the speaker.
  explicit TypedText(Wording wording);

  const Wording& wording() const { return wording_; }
  /// When the last letter comes.
  float seconds(float letters_per_second) const;

  /// Breaks it into rows, and returns their height. Call it before `draw`.
  float fit(Ui& ui, float width);
  /// The widest row.
  float width() const { return widest_; }
  /// Draws the letters that have come after so long. The box is in the canvas's coordinates.
  void draw(Ui& ui, Box box, Color color, float letters_per_second = 0, float elapsed_seconds = 0) const;

 private:
  struct Letter {
    std::size_t begin = 0, end = 0;  ///< In the wording's text.
    float beats = 0, pauses = 0;     ///< It comes after so many letters' time, and so many seconds more.
  };

  struct Row {
    std::size_t first = 0, end = 0;  ///< Of the letters.
  };

  std::string_view text_of(std::size_t first, std::size_t end) const;
  bool may_break_before(std::size_t letter) const;
  Color color_of(const Letter& letter, const Theme& theme, Color plain) const;

  Wording wording_;
  std::vector<Letter> letters_;
  std::vector<Row> rows_;
  float widest_ = 0;
  std::tuple<float, float, Name> fitted_for_;  ///< The width, the size on the canvas and the font.
  bool is_leftward_ = false;
};

}  // namespace orrery::app
