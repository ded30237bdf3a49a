#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/archive/save.hpp"

namespace orrery {

/// A save as a menu shows it.
struct SaveSlot {
  std::string name;
  std::string path;
  SaveInfo info;
  Image thumbnail;  ///< It may have no pixels.
  /// Why it would not load, as far as its header shows.
  Errors errors;
};

enum class SlotAction : std::uint8_t { save, quick_save, autosave, load, quick_load, remove };

/// How a request ended.
struct SlotReport {
  SlotAction action = SlotAction::save;
  std::string slot;
  /// If there are any, every file and the running world are as they were.
  Errors errors;
  /// Of a load.
  std::vector<Dropped> dropped;
  /// Of a quick save or an autosave: why it left its usual slot alone and took the next.
  Errors passed_over;

  bool is_load() const { return action == SlotAction::load || action == SlotAction::quick_load; }
};

/// One game's saves in one folder, which is made when the first is written. Any text is a slot's name.
///
/// Requests return at once, and run in order on another thread. No save ever replaces a file that this game cannot
/// read. Destroying it waits for them all. A game that calls `run` uses this through UserData.
class SaveSlots {
 public:
  static constexpr std::string_view quick_name = "quick", autosave_name = "autosave";

  struct Done {
    SlotReport report;
    std::unique_ptr<World> world;  ///< Of a load that worked.
  };

  /// The game must outlive it.
  SaveSlots(const Game& game, std::string folder, const std::optional<Key>& key = {});
  SaveSlots(SaveSlots&&) noexcept;
  ~SaveSlots();

  /// What is there now, newest first. It reads only headers and thumbnails.
  std::vector<SaveSlot> list() const;

  /// The caller pays for one copy of the world. A cover with no time gets the present.
  void save(std::string name, const World& world, SaveCover cover = {});
  /// To "quick". While that holds a file that cannot be read, to "quick 2", and so on.
  void quick_save(const World& world, SaveCover cover = {});
  /// The same for "autosave", whose old file becomes "autosave (previous)". Unless the last load or autosave was of
  /// that slot, the old file is also kept as one of five "earlier game" slots, which go to the longest games.
  void autosave(const World& world, SaveCover cover = {});
  /// Says that a new game has begun, for the next autosave.
  void begin_another_game();
  void load(std::string name);
  void quick_load();
  /// Even a file that cannot be read.
  void remove(std::string name);

  /// The requests that `poll` and `wait` have yet to report.
  std::size_t pending() const;
  /// The oldest request, if it has ended. For a load it runs the game's SaveRules, so call it on the game's thread.
  std::optional<Done> poll();
  /// The same, but it is empty only if none is pending.
  std::optional<Done> wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Why a save of this game must not take the place of that file: it is no save, or is damaged, too new or another
/// game's. Nothing, if there is no file.
Errors check_save_replaceable(const std::string& path, const Game& game, const std::optional<Key>& key = {});

}  // namespace orrery
