#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "orrery/archive/serialize.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/text.hpp"

// A profile's file. A build cannot write a field that it does not know, so it never replaces a value that it read only
// in part. It adds what it read and what it made of that, and whoever reads them later applies the difference.

namespace orrery::archive {

/// Two values, each serialized. A type's first change has no `before`.
struct ProfileChange {
  List<std::uint8_t> before, after;
};
ORRERY_DESCRIBE(ProfileChange, before, after);

struct ProfileEntry {
  Text type;
  List<ProfileChange> changes;
};
ORRERY_DESCRIBE(ProfileEntry, type, changes);

struct StoredProfile {
  List<ProfileEntry> profile_entries;

  /// An absent file is an empty profile.
  static Result<StoredProfile> read(const std::string& path, const std::optional<Key>& key);

  /// The default, with every change applied. `dropped` gets what the type has no place for.
  /// `game` may be null; it gives renamed content.
  Any get(const TypeInfo& type, std::vector<Dropped>& dropped, const Game* game) const;
  /// Applies the change from one value of a type to another.
  void change(const Any& before, const Any& after, const Game* game);
  Errors write_json(std::ostream& out) const;
};
ORRERY_DESCRIBE(StoredProfile, profile_entries);

}  // namespace orrery::archive
