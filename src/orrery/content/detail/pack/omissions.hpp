#pragma once

#include <set>

#include "orrery/content/detail/library.hpp"

namespace orrery::content {

/// The files of a project that its pack is not to have. They are hidden from the game's folder from here on.
class Omissions {
 public:
  Omissions(const Content& content, const Settings& settings, bool is_for_players, Errors& warnings);

  bool has_servers_files() const { return has_servers_files_; }
  /// Whether the game would be another without it, given that something has looked for it.
  bool would_be_missed(Name file) const { return not_the_servers_.contains(file); }

 private:
  std::set<Name> not_the_servers_;
  bool has_servers_files_ = false;
};

/// A pattern that names a folder takes in all below it.
bool matches_any(std::span<const std::string> patterns, Name file);

}  // namespace orrery::content
