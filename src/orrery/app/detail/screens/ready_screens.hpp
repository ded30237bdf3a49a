#pragma once

#include "orrery/app/detail/window/station.hpp"

namespace orrery::app {

void title_screen(Shell& shell, Ui& ui, const World& world);
void pause_screen(Shell& shell, Ui& ui, const World& world);
void save_screen(Shell& shell, Ui& ui, const World& world);
void load_screen(Shell& shell, Ui& ui, const World& world);
void settings_screen(Shell& shell, Ui& ui, const World& world);
void controls_screen(Shell& shell, Ui& ui, const World& world);
void online_screen(Shell& shell, Ui& ui, const World& world);
void host_screen(Shell& shell, Ui& ui, const World& world);
void join_screen(Shell& shell, Ui& ui, const World& world);
/// The lobby, or why the match is not running.
void match_screen(Shell& shell, Ui& ui, const World& world);
// These are for a visit to a server, and close at any other time.
void connecting_screen(Shell& shell, Ui& ui, const World& world);
void log_in_screen(Shell& shell, Ui& ui, const World& world);
void characters_screen(Shell& shell, Ui& ui, const World& world);
void new_character_screen(Shell& shell, Ui& ui, const World& world);
void chat_screen(Shell& shell, Ui& ui, const World& world);
void dismissed_screen(Shell& shell, Ui& ui, const World& world);
/// What "pause" is there.
void visit_menu(Shell& shell, Ui& ui, const World& world);

void scores_screen(Shell& shell, Ui& ui, const World& world);
void achievements_screen(Shell& shell, Ui& ui, const World& world);

/// Says so if a match is being left, or is held up.
void match_banner(const MatchRun& run, Ui& ui);
/// The oldest, until its time is up.
void show_toasts(Station& station, Ui& ui);
void ask_to_leave_match(Shell& shell);

inline void back_button(Shell& shell, Ui& ui) {
  if (ui.button("Back")) shell.menus.close();
}

inline void note(Ui& ui, std::string_view text) { ui.label(text, {0.85F, ui.theme.dim, Align::center}); }

/// A text field for one of the MenuPreferences.
inline void preference_field(Shell& shell, Ui& ui, std::string_view text, Text MenuPreferences::* field,
                             std::size_t most_bytes) {
  std::string value{(shell.profile.get<MenuPreferences>().*field).view()};
  if (ui.text_field(text, value, most_bytes)) shell.profile.edit<MenuPreferences>().*field = value;
}

inline void name_field(Shell& shell, Ui& ui) { preference_field(shell, ui, "Name", &MenuPreferences::name, 32); }

/// The part of a box between two heights, given as fractions of it.
inline Box band_of(Box box, float top, float bottom) {
  return {{box.min.x, math::lerp(box.min.y, box.max.y, top)}, {box.max.x, math::lerp(box.min.y, box.max.y, bottom)}};
}

}  // namespace orrery::app
