#pragma once

#include <imgui.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "orrery/edit/map_file.hpp"
#include "orrery/edit/workspace.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
class Window;
namespace app {
class Station;
}
}  // namespace orrery

namespace orrery::editor {

struct Brush;
class Problems;
class Showing;
class Tabs;

/// What is drawn over the scene.
struct Overlays {
  bool grid = true, names = true, zones = true, wires = true, spawns = true, colliders = false, paths = false;
  bool lighting = true;
};

/// What the panels share: the project's files, the world that is shown, and the selection.
///
/// The game's content is made from the files with their unsaved edits, and follows an edit within a few frames. A file
/// that is broken keeps its last good version there. So keep the names of content, and never its addresses.
class Desk {
 public:
  explicit Desk(app::Station& owner);
  ~Desk();
  /// Follows the files and the selection. Call it once a frame, before the panels.
  void begin_frame(float since_last);
  /// For while no frames are drawn: the game then follows saved files on the disk by itself.
  void put_away();

 private:
  struct State;
  std::unique_ptr<State> state_;

 public:
  app::Station& station;
  Game& game;
  Window& window;
  edit::Workspace& files;
  Showing& showing;
  Problems& problems;
  Brush& brush;
  Tabs& tabs;
  Overlays overlays;
  float seconds = 0;  ///< Since the last frame.

  /// The game at the timeline's tick while it is being played, and otherwise the open map or prefab, before any tick.
  const World& world() const;
  Level level() const;
  bool is_playing() const;
  /// Whether the keys go to the game, so that panels must not act on them.
  bool game_has_keys() const;
  /// It rises whenever `world()` may have changed.
  std::uint64_t world_revision() const;
  /// The map that is open in the scene, if any.
  Name map() const;

  /// Entities of `world()`. The selection follows a map's objects through edits, and into play and out of it.
  std::span<const Entity> selection() const;
  /// The first of them, or none.
  Entity selected() const;
  void select(Entity entity);
  /// The next click in the scene gives it the entity under the mouse, and leaves the selection alone.
  void pick(std::function<void(Entity)> take);
  /// Takes up the brush, for that layer of the open map.
  void paint_on(std::size_t layer);
  /// Its name, or else its class or its first telling component, with its id.
  std::string label_of(Entity entity) const;

  /// The project's files whose names end so, unsaved ones too, sorted.
  std::vector<std::string> files_ending(std::string_view ending) const;
  const std::vector<std::string>& all_files() const;
  /// Shows a file in the panel for its kind, or else as text.
  void open(Name file, int line = 0);
  void open_as_text(Name file, int line = 0);

  /// Makes an edit, or shows why it cannot be made. All the edits of one frame, or of one drag, are undone together.
  bool change(const std::string& label, Name file, const Result<edit::Splices>& splices);
  bool change_map(const std::string& label, Name map, Delegate<Result<edit::Splices>(const edit::MapFile&)> make);
  bool create(const std::string& label, Name file, std::string text);
  /// These go back and forth over changes to the running game too.
  std::string undo_label() const;
  std::string redo_label() const;
  void undo();
  void redo();
  /// Changes the running game, as `Play::change` does, or shows why it cannot be.
  bool change_play(const std::function<void(World&)>& how);

  /// For a moment, at the foot of the window.
  void say(std::string message);
  void complain(const Errors& errors);
  const std::string& message() const;
  void draw_message() const;

  struct Texture {
    ImTextureID id{};
    Vec2 size;  ///< Zero while it loads, or if it is broken.
  };
  /// An Image of the content, for this frame.
  Texture texture(Name image);
};

}  // namespace orrery::editor
