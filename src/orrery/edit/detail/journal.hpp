#pragma once

#include <future>
#include <map>
#include <optional>

#include "orrery/edit/workspace.hpp"

namespace orrery::edit {

/// A folder with a file for each unsaved one. Several programs may share it: each takes over what it finds there as it
/// starts, and writes again whatever of its own has gone.
class Journal {
 public:
  struct Entry {
    Name file;
    std::uint64_t base = 0;  ///< The hash of what the disk had when the edits began.
    SharedText text;

    bool operator==(const Entry&) const = default;
  };

  /// With no folder it keeps nothing.
  explicit Journal(std::string folder) : folder_(std::move(folder)) {}
  Journal(const Journal&) = delete;
  ~Journal() { finish(); }

  /// The newest entry of each file. Older ones stay for a later start.
  std::vector<Entry> take_over();
  /// Has it hold just these. They are written on another thread, from now or from a later call. It returns what has
  /// gone wrong since the last.
  Errors keep(std::vector<Entry> entries);
  void finish();

 private:
  struct Kept {
    std::string path;
    Entry entry;
  };

  Errors write(const std::vector<Entry>& entries);

  std::string folder_;
  std::optional<std::vector<Entry>> waiting_;
  std::map<Name, Kept> kept_;  ///< The writer's, while there is one.
  std::future<Errors> writer_;
};

}  // namespace orrery::edit
