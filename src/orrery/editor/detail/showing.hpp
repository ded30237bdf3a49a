#pragma once

#include <memory>

#include "orrery/app/detail/start.hpp"
#include "orrery/app/detail/window/tools.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/edit/field_path.hpp"
#include "orrery/editor/detail/play.hpp"
#include "orrery/editor/detail/selection.hpp"

namespace orrery::editor {

class Problems;

/// A field whose past the timeline draws.
struct TracedField {
  Entity entity;  ///< None for a singleton,
  Level level;    ///< which may be a level's.
  const TypeInfo* component = nullptr;
  edit::FieldPath path;

  bool operator==(const TracedField&) const = default;
};

/// Which world the editor shows: the open file's, a game that it plays, or a match that it watches. It keeps that up to
/// date with the content.
class Showing {
 public:
  Showing(app::Station& station, Problems& problems);

  const World& world() const;
  Level level() const;
  bool is_playing() const { return play || watched; }
  std::uint64_t revision() const { return revision_ + (play ? play->revision() : 0); }

  /// A map, a world or a prefab.
  void open(Name file);
  /// Of the open map. The scene turns to it.
  void select_object(std::uint32_t id);
  Name file() const { return file_; }
  bool is_prefab() const { return is_prefab_; }
  /// Whether the tools may change it now. They may not while it shows an earlier version, as they would work blind.
  bool edits_map() const;
  /// Its entities before any tick, and why there are none.
  const World& still();
  const Errors& still_errors() const { return still_errors_; }
  /// Of a prefab, in the order of its bundle.
  std::span<const Entity> prefab_entities() const { return prefab_entities_; }
  /// For showing an edit before it is made or has loaded. The world is made again once the mouse lets go and the
  /// content has caught up.
  World& preview();

  /// They return why they cannot.
  Errors start_play();
  /// It then takes the players to a point of the open map.
  Errors start_play_at(Vec2 point);
  void play_on_from(const World& world, const Replay* replay);
  void stop_play();
  /// Whether the play came from `start_play`.
  bool is_own_play() const { return is_own_play_; }
  /// Null ends it.
  void watch(const app::Watched* match);

  void note_edit() { has_edit_ = true; }
  /// Takes up edits, waiting so long for them to load, and runs the ticks that are due.
  void update(float seconds, float patience_seconds, bool is_dragging);
  bool is_behind() const;
  /// How often the content has changed under the editor.
  std::uint64_t reloads() const { return reloads_; }

  std::unique_ptr<Play> play;
  const app::Watched* watched = nullptr;
  Selection selection;
  std::optional<Level> chosen_level;  ///< Otherwise that of the first player.
  bool looks_at_selection = false;    ///< For the scene to turn to it.
  std::optional<TracedField> traced;
  std::function<bool(const World&)> pauses_when;
  bool is_cut_short = false;  ///< The latest edit could not play all of the last seconds again.
  bool game_has_input = false;
  bool follows_players = true;  ///< Whether play is seen through the game's own camera.
  /// Of the scene's latest frame: whether it was of play, was given to the audio, and had the mouse over it.
  bool drew_play = false, was_heard = false, was_hovered = false;

 private:
  void make_still();
  void follow_content(float seconds, float patience_seconds);
  void note_other_world();

  app::Station& station_;
  Problems& problems_;
  ContentLoader& loader_;
  Name file_;
  bool is_prefab_ = false, is_tiled_map_ = false, is_stale_ = false, has_edit_ = false, is_own_play_ = false;
  std::optional<World> still_;
  Errors still_errors_;
  std::vector<Entity> prefab_entities_;
  std::uint64_t revision_ = 0, reloads_ = 0, revision_selected_ = 0;
};

}  // namespace orrery::editor
