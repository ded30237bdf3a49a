#pragma once

#include <vector>

#include "orrery/content/content_loader.hpp"
#include "orrery/world/detail/shelves.hpp"

// The last step of a hot reload, on the game's thread.

namespace orrery::content {

struct KeyedPiece {
  detail::PieceKey key;
  detail::Shelves::Piece piece;
};

struct Spawned {
  Entity root;
  Name prefab;
};

struct Replacement {
  std::vector<Name> files;
  /// New versions of the pieces that were made from those files, and whatever else they turned out to need.
  std::vector<KeyedPiece> pieces;
  std::vector<Spawned> spawned{};  ///< Some may be long gone.
  bool may_change_simulation = true;
};

/// Puts on the shelves what loaded and, if the simulation reads it, can be played on with. There may be no world.
Reload replace_pieces(Replacement replacement, const Content& content, const World* world);

}  // namespace orrery::content
