#pragma once

#include <string>
#include <string_view>

#include "orrery/edit/yarn_step.hpp"

// Between what a message shows and how a script spells that.
namespace orrery::edit::yarn_text {

/// Offsets into the spelling. With no speaker, `speech` is 0.
struct WordingPlaces {
  std::size_t speech = 0, end = 0;
};

/// Reads the speaker, the text and `has_markup` from the front of a line that the engine's scanner takes.
WordingPlaces read_wording(std::string_view spelt, YarnStep& into);
/// Those three, fit to start a line.
std::string spell_wording(const YarnStep& step);
/// What follows the speaker in that.
std::string spell_speech(const YarnStep& step);

}  // namespace orrery::edit::yarn_text
