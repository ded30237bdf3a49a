#pragma once

#include "orrery/app/detail/player/recording.hpp"
#include "orrery/app/detail/window/station.hpp"
#include "orrery/timeline/playback.hpp"

namespace orrery::app {

/// Play at one machine, in a window, with its title, rewind and loading.
class SoloPlay {
 public:
  /// It starts as the command line says.
  explicit SoloPlay(Station& station);
  /// It plays on from where a replay stands.
  SoloPlay(Station& station, const Playback& playback);
  ~SoloPlay();

  /// Whether the requested ticks have run.
  bool is_over() const { return ticks_left_ == 0; }
  /// Returns false, having done nothing, if the player quits.
  bool play_frame(float seconds);
  /// Takes the devices back after a match. With a world, it plays on from that.
  void resume(std::optional<World> from);
  /// Writes all that is left to write, and prints the last line.
  void end();

  const World& world() const;
  /// As Recording has it.
  std::string whereabouts() const;

 private:
  struct Stretch;

  void await_last_recording();
  void begin(World start, const Replay* earlier = nullptr);
  void begin_new_game();
  /// Returns false if the user quits there.
  bool visit_editor();
  void end_stretch();
  void show_title();
  void obey_keys();
  void obey_menus();
  void run_tick();
  void pass_time(float seconds);
  void draw(float seconds, Image* thumbnail, bool is_last = false);
  void draw_and_keep(float seconds);

  Station& station_;
  const Launch& launch_ = station_.launch;
  Devices& devices_ = station_.screen.devices;
  Keeper& keeper_ = station_.keeper;
  Shell& shell_ = station_.shell;
  std::unique_ptr<Stretch> stretch_;
  std::optional<World> backdrop_;                ///< In place of that, at the title.
  bool jumps_ = true;                            ///< Whether the next frame does not follow on from the last.
  std::optional<Recorder> last_recording_;       ///< That of before the latest load, while it is written.
  Shell::Wish leaving_for_ = Shell::Wish::none;  ///< While the game is autosaved first.
  std::uint64_t ticks_left_ = launch_.request.ticks.value_or(UINT64_MAX);
};

}  // namespace orrery::app
