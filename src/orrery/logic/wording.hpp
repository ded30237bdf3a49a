#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orrery/logic/dialogue.hpp"

// What a player reads of a dialogue. It is for the view: wording is no part of a game's identity, so the simulation
// must not depend on it.
namespace orrery {

/// `[wave size=2]so[/wave]`, or `[pause=500/]`, which covers nothing.
struct Markup {
  std::string name;
  std::size_t begin = 0, end = 0;  ///< In bytes of `Wording::text`.
  /// `[wave=2]` has one called wave. Each is a number, a boolean or text.
  std::vector<std::pair<std::string, Datum>> properties;

  /// Null if it has none of that name.
  const Datum* find(std::string_view property) const;
};

struct Wording {
  std::string text;  ///< With its values put in and its markup taken out. It starts with any speaker.
  std::string speaker;
  std::size_t speech_begin = 0;  ///< Where the text goes on after "Speaker: ".
  std::string character;         ///< The speaker in the scripts' own language, to find a portrait or a voice by.
  std::vector<Markup> markup;    ///< In the order in which they open.
  /// Without their `#`. A line that options follow also has "lastline".
  std::vector<std::string> tags;
  bool leads_to_options = false;  ///< Options are sure to follow, so a box may go on at once and keep the line in view.
  bool is_loading = false;        ///< The translation is on its way, and this is in the scripts' language.

  std::string_view speech() const { return std::string_view{text}.substr(speech_begin); }
};

/// `language` is a tag such as "pt-BR". What it lacks comes from "pt", and then from the scripts. A value is always
/// shown as it is: nothing in one is markup.
Wording wording_of(const Content& content, const SpokenLine& line, std::string_view language = {});

/// That of the scripts, and then those of the translations. It is empty while they load, and if there are no scripts.
std::vector<std::string> dialogue_languages(const Content& content);

/// Adds a table in Yarn's CSV format from code.
void add_translation(Game& game, std::string_view language, std::string table);

}  // namespace orrery
