#pragma once

#include <optional>
#include <string>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/key.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"

// A pack is a project in one file. `use_folder` and `open_project` take its path in place of a folder's.

namespace orrery {

class Game;

struct PackOptions {
  /// What `open_project` will give as the start.
  Name start{};
  /// Leaves out all that is in folders called `server`.
  bool is_for_players = false;
  std::optional<Key> key{};
  /// Takes only the start and the files that it leads to, where the rest of the folder may be anything.
  bool is_start_alone = false;
};

/// Checks the game's folder and compiles it. Equal files and options give equal bytes.
///
/// The game must have had `use_folder`, and must have loaded nothing. It is of no further use.
Result<Bytes> make_pack(Game& game, const PackOptions& options = {}, Errors* warnings = nullptr);

/// The key that this program opens encrypted packs with. Set it before any is opened.
void set_pack_key(const std::optional<Key>& key);

/// Whether that is a file which begins as a pack does, or is called one.
bool is_pack(const std::string& path);
/// Reads every piece of a pack, and returns what is wrong with it.
Errors check_pack(const Game& game, const std::string& path);

}  // namespace orrery
