#pragma once

#include <future>
#include <map>
#include <optional>

#include "orrery/archive/file_lock.hpp"
#include "orrery/edit/workspace.hpp"

namespace orrery::edit {

/// A folder with a file for each unsaved one. Several programs may share it: each holds a lock that its files are
/// named for, and as it starts takes over those of any that has ended.
class Journal {
 public:
  struct Entry {
    Name file;
    std::uint64_t base = 0;  ///< The hash of what the disk had when the edits began.
    SharedText text;

    bool operator==(const Entry&) const = default;
  };

  /// With no folder it keeps nothing.
  explicit Journal(std::string folder);
  Journal(const Journal&) = delete;
  ~Journal();

  /// The newest entry of each file. Older ones stay for a later start.
  std::vector<Entry> take_over();
  /// Has it hold just these. They are written on another thread, from now or from a later call. It returns what has
  /// gone wrong since the last.
  Errors keep(std::vector<Entry> entries);

 private:
  struct Kept {
    std::string path;
    Entry entry;
  };

  Errors write(const std::vector<Entry>& entries);

  std::string new_path();

  std::string folder_, owner_;
  std::optional<FileLock> lock_;  ///< From when it first has a file.
  int paths_made_ = 0;
  std::optional<std::vector<Entry>> waiting_;
  std::map<Name, Kept> kept_;  ///< The writer's, while there is one.
  std::future<Errors> writer_;
};

}  // namespace orrery::edit
