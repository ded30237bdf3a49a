#pragma once

#include <optional>
#include <string>

#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/app/detail/screens/notices.hpp"
#include "orrery/timeline/recorder.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery::app {

/// Prints where play is being recorded, and has a crash say so. Returns a line for that, with a newline before it.
std::string announce_recording(const std::string& path);

/// The recording of one stretch of play in a window, from a start or a load to the next load or the end. It goes to the
/// data folder; or to `--record`'s file, and from there to the data folder once it is finished.
///
/// A failure is shown, and play goes on. If the program crashes meanwhile, it says where the recording is.
class Recording {
 public:
  /// With `earlier`, the timeline has taken over from that replay, and the recording begins as it does.
  /// With `follows_a_load` it is started in the background, unless `--record` asked for it.
  Recording(const Launch& launch, const DataFolder& folder, Notices& notices, Timeline& timeline, const Replay* earlier,
            bool follows_a_load);
  Recording(const Recording&) = delete;
  ~Recording();

  /// Has a crash mention this one again, after another has been announced.
  void mention_on_crash() const;
  /// Call it once a frame.
  void show_failures();
  /// A replay of all that has been played so far.
  Result<Bytes> so_far();
  /// Returns what went wrong with `--record`'s file.
  Errors finish();
  /// For a load. It returns the recorder if that is still writing.
  std::optional<Recorder> finish_in_background();
  /// A line for whoever reads of a crash, with a newline before it. Empty if nothing is being recorded.
  const std::string& whereabouts() const { return whereabouts_; }

 private:
  const DataFolder& folder_;
  Notices& notices_;
  Timeline& timeline_;
  bool was_asked_for_;
  std::string path_, whereabouts_;
  std::optional<Recorder> recorder_;
};

}  // namespace orrery::app
