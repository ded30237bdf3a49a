#pragma once

#include "orrery/app/detail/online/match_run.hpp"
#include "orrery/app/detail/window/station.hpp"

namespace orrery::app {

/// Online play in a window, from connecting to the end of the match.
class WindowedMatch {
 public:
  /// `solo` is the world of the solo play that this interrupts, and must outlive it. Without one, it is shown until the
  /// player closes it.
  static Result<std::unique_ptr<WindowedMatch>> host(Station& station, World start, HostRequest request,
                                                     const World* solo);
  static Result<std::unique_ptr<WindowedMatch>> join(Station& station, JoinRequest request, const World* solo);

  WindowedMatch(Station& station, std::unique_ptr<MatchRun> run, const MatchOptions& options, const World* solo);
  WindowedMatch(const WindowedMatch&) = delete;
  ~WindowedMatch();

  void play_frame(float seconds);
  bool is_over() const;
  /// Whether the player has asked to end the program too.
  bool is_closing() const { return is_closing_; }
  const MatchRun& run() const { return *run_; }
  /// As Recording has it.
  const std::string& whereabouts() const { return whereabouts_; }

  /// What went wrong, once it is over. It deals with the recording.
  Errors finish();
  /// In place of that, where the program ends with it: writes all that is left to write, and prints the last lines.
  void end();

 private:
  void offer_idle_input();
  void obey_keys();
  Result<Bytes> replay_so_far() const;
  void show(const MatchEvent& event);
  void draw(float seconds, Image* thumbnail, bool is_last = false);
  void draw_and_keep(float seconds);

  Station& station_;
  const Launch& launch_ = station_.launch;
  Devices& devices_ = station_.screen.devices;
  std::unique_ptr<MatchRun> run_;
  OnlineMatch& match_ = run_->match;
  std::optional<World> backdrop_;  ///< Where there is no solo world.
  const World& before_scene_;
  std::optional<InputFrame> idle_controls_;  ///< Of the last frame, if no tick took them.
  std::string recording_, whereabouts_;
  std::string& saved_ = station_.shell.match_save;
  bool was_recording_asked_for_;
  bool shows_network_ = launch_.request.online.shows_network;
  bool is_closing_ = false, showed_scene_ = false, jumps_ = false, shows_tools_ = false;
};

}  // namespace orrery::app
