#include "orrery/content/detail/replacement.hpp"

#include <algorithm>

#include "orrery/archive/save.hpp"
#include "orrery/content/detail/broken_images.hpp"
#include "orrery/scene/follow_edits.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

using detail::Shelves;
using Piece = Shelves::Piece;

void swap_values(Shelves& shelves, std::vector<KeyedPiece>& pieces) {
  const std::scoped_lock lock{shelves.mutex};
  for (auto& [key, other] : pieces) {
    Piece& shelved = shelves.by_type[key.shelf].pieces.at(key.name);
    std::swap(shelved.loaded, other.loaded);
    std::swap(shelved.origin, other.origin);
  }
}

/// The old value stays, and is tried again when any file of the failed attempt next changes.
void keep_old(Shelves& shelves, Piece& old, const Piece& failed, Errors why) {
  old.refusal = std::move(why);
  auto origin = std::make_shared<const Shelves::Origin>(
      Shelves::Origin{old.origin->values, failed.origin->files, failed.origin->parts});
  const std::scoped_lock lock{shelves.mutex};
  old.origin = std::move(origin);
}

bool changes_simulation(const Shelves::Shelf& shelf, const Piece& old, const Piece& fresh) {
  if (!old.is_read) return false;
  return shelf.kind_name().empty() ? !shelf.is_releasable : shelf.hash_of(old.loaded) != shelf.hash_of(fresh.loaded);
}

/// Loading carries changed tiles over by name, checks the result, and leaves no cache behind.
World through_a_save(const World& world) {
  return std::move(
      load_world(world.game(), *save_world(world, {.compress = false}), {.name = "the running game"})->world);
}

/// `old` holds the pieces that have just been taken off the shelves.
Result<World> brought_up_to_date(const World& running, const std::vector<KeyedPiece>& old,
                                 std::span<const Spawned> spawned) try {
  World world = through_a_save(running);
  const Content& content = world.content();
  Shelves& shelves = detail::shelves_of(content);
  for (const auto& [key, piece] : old) {
    if (!piece.loaded) continue;
    if (key.shelf == shelves.shelf_of<TileMap>()) {
      follow_edit(world, key.name, *static_cast<const TileMap*>(piece.loaded->get()), *content.find<TileMap>(key.name));
    }
    if (key.shelf != shelves.shelf_of<Prefab>()) continue;
    for (const auto& [root, prefab] : spawned) {
      if (prefab != key.name || !world.alive(root)) continue;
      follow_edit(world, root, *static_cast<const Prefab*>(piece.loaded->get()), *content.find<Prefab>(key.name));
    }
  }

  World updated = through_a_save(world);
  world.game().step(world);  // An edit that the game's systems cannot stand is a broken one too.
  return updated;
} catch (const Fault& fault) {
  return Error{.message = fault.what()};
}

}  // namespace

Reload replace_pieces(Replacement replacement, const Content& content, const World* world) {
  Shelves& shelves = detail::shelves_of(content);
  Reload reload{std::move(replacement.files)};
  spoil_users_of_broken_images(shelves, replacement.pieces);
  std::vector<KeyedPiece> swapped;
  bool is_simulation_changed = false;
  for (auto& [key, fresh] : replacement.pieces) {
    Piece* old = shelves.find(key);
    if (!old || !old->origin || !fresh.origin) {
      shelves.put(key, std::move(fresh));
    } else if (fresh.loaded || !old->loaded) {
      is_simulation_changed =
          is_simulation_changed || (world && changes_simulation(shelves.by_type[key.shelf], *old, fresh));
      swapped.push_back({key, std::move(fresh)});
    } else {
      // A part of a file may be gone for good. If it is still needed, the whole says so.
      const bool is_part = key.name.view().find('#') != std::string_view::npos;
      keep_old(shelves, *old, fresh, is_part ? Errors{} : fresh.loaded.errors());
      for (const Error& error : old->refusal) {
        if (std::ranges::count(reload.errors, error) == 0) reload.errors.push_back(error);
      }
    }
  }

  swap_values(shelves, swapped);
  if (is_simulation_changed) {
    Result<World> updated =
        replacement.may_change_simulation
            ? brought_up_to_date(*world, swapped, replacement.spawned)
            : Error{.message = "it changes what the simulation reads, which only a solo game can take up"};
    if (!updated) {
      swap_values(shelves, swapped);

      for (const Error& error : updated.errors()) {
        reload.errors.push_back({.file = std::string{reload.files.front().view()}, .message = to_string(error)});
      }
      for (const auto& [key, refused] : swapped) keep_old(shelves, *shelves.find(key), refused, reload.errors);
      return reload;
    }
    reload.world.emplace(*std::move(updated));
  }

  for (auto& [key, old] : swapped) {
    shelves.find(key)->refusal.clear();
    old.is_first = std::exchange(shelves.find(key)->is_first, false);
    if (!shelves.by_type[key.shelf].is_releasable || shelves.find(key)->is_pinned)
      shelves.retired.push_back(std::move(old));
  }
  if (swapped.empty()) return reload;
  ++shelves.revision;
  shelves.reported.clear();
  shelves.reports_taken = 0;
  return reload;
}

}  // namespace orrery::content
