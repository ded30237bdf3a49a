#pragma once

#include <optional>
#include <string>

#include "orrery/timeline/online_match.hpp"
#include "orrery/timeline/recorder.hpp"

// What a match writes. Apart from the recording that was asked for, it never replaces a file.

namespace orrery::online {

/// The recording of a match's confirmed ticks. One is kept in memory in any case, for the report of a desync.
class MatchRecording {
 public:
  explicit MatchRecording(std::string path) : path_(std::move(path)) {}

  /// Begins a part, after `finish` has ended any earlier one. It is null if the world is too large to be saved.
  Recorder* begin(const World& world);
  /// Unless it `is_kept`, the next part replaces this one.
  void finish(const World& world, bool is_kept = true);
  /// Empty if there is nothing to give.
  Bytes bytes(const World& world);
  Errors take_errors();

 private:
  void set_earlier_part_aside();
  void note(const Errors& errors) { errors_.insert(errors_.end(), errors.begin(), errors.end()); }

  std::string path_;
  std::optional<Recorder> recorder_;
  std::uint64_t first_tick_ = 0;
  bool has_earlier_part_ = false;
  Errors errors_;
};

/// What is known of a desync. The saves and the replay may be empty.
struct DesyncReport {
  std::uint64_t tick = 0;  ///< The first world's tick that differs.
  std::string guest;
  Bytes host_save{}, guest_save{}, replay{};
};

/// Writes what there is to a new folder inside `folder`, and says what differs.
MatchEvent report_desync(const DesyncReport& report, const std::string& folder);

/// Returns the new file's path.
Result<std::string> keep_save(const World& world, std::uint32_t peer_id, const MatchOptions& options);

}  // namespace orrery::online
