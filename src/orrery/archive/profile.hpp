#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orrery/archive/key.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/error.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery {

class Game;

/// What outlives a game, such as unlocks: one value of each of any described types, in one file.
///
/// Types change as they do in saves. What this build has no type, field or enum value for stays in the file for a build
/// that has. Two programs may have one profile open: `edit` first takes in what the other has written, and only
/// changes are written.
class Profile {
 public:
  /// One with no file, which forgets everything.
  Profile();
  /// With no file there it starts empty. One that cannot be read is an error, and is never written.
  /// With a game, which must outlive it, Names follow its `saves.rename`.
  static Result<Profile> open(const std::string& path, const std::optional<Key>& key = {}, const Game* game = nullptr);
  Profile(Profile&&) noexcept;
  Profile& operator=(Profile&&) noexcept;
  /// It saves and waits, but cannot report a failure: call `save` and `wait` first.
  ~Profile();

  /// The default, until it has been edited. Both references last until the Profile is replaced.
  template <Described T>
  const T& get() const {
    return *get(type_of<T>()).template as<T>();
  }
  template <Described T>
  T& edit() {
    return *edit(type_of<T>()).template as<T>();
  }
  const Any& get(const TypeInfo& type) const;
  /// What the types that have been asked for had no place for.
  const std::vector<Dropped>& dropped() const;

  /// Has another thread write what has changed, and returns whether anything had. What fails to be written is tried
  /// again with the next change, and by `wait`.
  bool save();
  /// What has failed since the last call.
  Errors take_errors();
  /// Waits for the writing. Returns why the file lacks a change, if it does.
  Errors wait();

  /// All that the file held when it was opened, whatever types the program has.
  Errors write_json(std::ostream& out) const;

 private:
  Any& edit(const TypeInfo& type);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
