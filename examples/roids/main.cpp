#include "roids.hpp"

int main(int argc, char** argv) {
  orrery::Game game{"roids"};
  game.add(roids::rules);

  // The best score outlives a run: it comes in with each player, and goes out as a cue.
  orrery::UserData data;
  data.bring<roids::Career>();
  data.on_cue<roids::Career>([](orrery::Profile& profile, const roids::Career& reached) {
    int& best = profile.edit<roids::Career>().best_score;
    best = orrery::math::max(best, reached.best_score);
  });
  return run(game, roids::make_view(), data, argc, argv);
}
