#pragma once

#include <memory>

#include "orrery/archive/bytes.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/bundle.hpp"
#include "orrery/world/save_rules.hpp"

// Entities as the database has them. Each row is the save of a world that holds nothing else, so it follows the game's
// renamings and migrations just as saves do.

namespace orrery {
class Game;
}

namespace orrery::serving {

/// A bundle that knows levels by their names, as every server does.
struct Keepsake {
  struct NamedLevel {
    Level level;
    Name name;
  };

  Bundle bundle;
  List<NamedLevel> levels{};  ///< Its own, and those that its fields name.

  Name name_of(Level level) const;
  /// Empty if it is in none.
  Name level() const { return name_of(bundle.level); }
  std::uint64_t hash() const;
  template <class T>
  const T* find() const {
    for (const Any& component : bundle.entities[0].components) {
      if (const T* found = component.as<T>()) return found;
    }
    return nullptr;
  }
};

Keepsake keepsake_of(const World& world, Entity root);
/// It loads the level if need be. Returns none if the game has no such level any more.
Level level_called(World& world, Name name);
/// Returns the root, which is `onto` if that is alive.
Entity put_into(World& world, const Keepsake& keepsake, Level level, Entity onto = {});

/// Any thread may call it. Past the limits of a save it is a Fault.
Bytes pack(const Game& game, const Keepsake& keepsake);

/// A row's bytes, half read. Any thread may make one, which is the slow half.
class Unpacked {
 public:
  Unpacked(const Game& game, Bytes bytes);

  /// For the game's thread, once. `dropped` gets what this version of the game has no place for.
  Result<Keepsake> finish(std::vector<Dropped>& dropped) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace orrery::serving
