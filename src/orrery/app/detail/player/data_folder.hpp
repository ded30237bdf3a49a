#pragma once

#include <string>

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// Where one game keeps its player's files.
class DataFolder {
 public:
  explicit DataFolder(const Launch& launch);

  const std::string& path() const { return path_; }
  std::string saves() const { return path_ + "/saves"; }
  std::string scores() const { return path_ + "/scores"; }
  std::string profile() const { return path_ + "/profile.data"; }
  /// For the editor. It goes by where the game's files are, so it outlasts a change of the game's name.
  const std::string& unsaved_work() const { return unsaved_work_; }

  /// Makes the folder. For the stock program it notes there where the project is.
  Errors make() const;
  /// A path for a new recording. The oldest are removed to make room, but for any that the user has renamed.
  std::string new_recording() const;
  bool holds_recording(const std::string& file) const { return file.starts_with(path_ + "/replays/"); }
  /// Copies a recording from elsewhere to such a path.
  Errors keep_copy_of(const std::string& recording) const;

  /// Where the project was that a save or recording in some game's folder belongs to; otherwise empty.
  static std::string project_of(const std::string& file);

 private:
  std::string path_, project_, unsaved_work_;
};

/// What `--data` or ORRERY_DATA says, if either does.
std::string chosen_data_root(const Request& request);

/// A path in the folder that no file has, named after the present time.
std::string new_replay_in(const std::string& folder);

/// Seconds since 1970, in the user's time zone, as `strftime` would give them.
std::string local_time(std::int64_t seconds, const char* format);

}  // namespace orrery::app
