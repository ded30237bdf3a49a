#pragma once

#include <SDL_scancode.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "archive/scratch_folder.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/online_play.hpp"
#include "orrery/app/run.hpp"

namespace orrery::test {

struct Puff {
  Vec2 at;
};
ORRERY_DESCRIBE(Puff, at);

/// Each player slides about, and `action` cues a Puff.
Game skaters();
float skater_x(const World& world);

void set_key(SDL_Scancode key, bool down);
void tap(SDL_Scancode key);

/// Calls `run` off screen, with a data folder of its own.
class Harness : public testing::Test {
 protected:
  using Arguments = std::vector<std::string>;
  /// It is called on every frame until it returns true.
  using Step = std::function<bool(const World&)>;

  struct Outcome {
    int status;
    std::string out, err;
  };

  Harness();

  Outcome run_with(Game game, const View& view, const Arguments& arguments);
  /// Plays in a window. `on_frame` sees each frame's world, and returns whether to go on.
  Outcome run_in_window(Game game, const std::function<bool(const World&)>& on_frame, View view = {},
                        const Arguments& arguments = {"--ticks", "2000"});
  /// The same, for one step after another. It fails the test if play ends before they do.
  Outcome act(Game game, const std::vector<Step>& steps, const Arguments& arguments = {"--ticks", "2000"},
              const View& view = {});

  static Step once(const std::function<void()>& action);
  static Step press(SDL_Scancode key);
  static Step until_tick(std::uint64_t tick);
  static Step until(const std::function<bool()>& condition);
  static Step frames(int count);
  /// Until that screen is on top, and takes input.
  Step until_screen(const std::string& name);
  /// Calls `move` until the control has the focus, and then `accept`.
  Step steer_to(const std::string& control, const std::function<void()>& move, const std::function<void()>& accept);
  /// The same with an arrow and Return.
  Step choose(const std::string& control, SDL_Scancode arrow = SDL_SCANCODE_DOWN);
  /// Until a request has ended that no such step has waited for.
  Step until_done();

  std::string in_data(const std::string& name) const { return folder / ("skaters/" + name); }

  ScratchFolder folder;
  UserData data;
  OnlinePlay online;
  Menus menus;  ///< Without the title, unless a test asks for it.
  std::vector<SlotReport> reports;
  const app::FromProject* project = nullptr;  ///< For a game that is its folder.

 private:
  std::size_t reports_seen_ = 0;
};

}  // namespace orrery::test
