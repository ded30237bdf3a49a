#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/logic/wording.hpp"

namespace orrery {

struct Speaker {
  Text name;  ///< As the scripts have it before the colon.
  /// If it is not empty, this entry is only for lines with that tag, and comes before one with none.
  Text tag{};
  Name portrait{};  ///< A picture or a sheet.
  std::uint16_t frame = 0;
  Color color{0, 0, 0, 0};  ///< Of the name. By default it is the theme's accent.
};
ORRERY_DESCRIBE(Speaker, name, tag, portrait, frame, color);

/// How the stock box shows dialogue, in code or as dialogue.toml. The rest comes from the Theme.
struct DialogueLook {
  List<Speaker> speakers;
  float letters_per_second = 50;  ///< With 0, a line is there at once.
  bool is_at_top = false;
  bool shows_unavailable = false;  ///< Whether options whose conditions fail are shown, dimmed.
};
ORRERY_DESCRIBE(DialogueLook, speakers, (letters_per_second, range(0, 1000)), is_at_top, shows_unavailable);

/// In the profile: what the player has chosen in the settings. If it is empty, they read the scripts' own.
struct DialogueLanguage {
  Text tag;
};
ORRERY_DESCRIBE(DialogueLanguage, tag);

/// What a box shows, in the player's language. It answers with `menus.send(ContinueDialogue{prompt}, seat)` or
/// `menus.send(ChooseOption{prompt, index}, seat)`.
struct ShownDialogue {
  struct Option {
    Wording wording;
    bool is_available = true;
  };

  Entity dialogue;
  std::uint32_t prompt = 0, seat = 0;
  std::optional<Wording> line;  ///< With options, the line that came just before them, if any did.
  std::vector<Option> options;
};

}  // namespace orrery
