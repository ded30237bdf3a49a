#include "workshop.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"crates"};
  game.add(crates::rules);

  // Medals outlive a run: they come in with each player, and go out as cues.
  orrery::UserData data;
  data.bring<crates::Cabinet>();
  data.on_cue<crates::Award>(
      [](orrery::Profile& profile, const crates::Award& award) { profile.edit<crates::Cabinet>().add(award); });

  orrery::Menus menus;
  menus.title = "Crates";
  menus.subtitle = "Blow them all off the screen";
  const crates::Workshop workshop{game, menus, data};
  return run(game, crates::make_view(), data, menus, argc, argv);
}
