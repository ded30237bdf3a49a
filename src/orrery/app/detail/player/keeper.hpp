#pragma once

#include <memory>
#include <span>

#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/app/detail/screens/notices.hpp"

namespace orrery::app {

/// The engine's side of UserData, for as long as someone plays in a window: it carries requests out, decides when to
/// autosave, keeps the profile written, and tells the player how it all went.
class Keeper {
 public:
  Keeper(const Launch& launch, const DataFolder& folder, Notices& notices);
  Keeper(const Keeper&) = delete;
  ~Keeper();

  /// What `--slot` or `--continue` asks for, or null. A Fault if that does not load.
  std::unique_ptr<World> load_at_start();
  /// Forgets what the view asked for while no one was playing.
  void forget_requests() { data_.waiting_.clear(); }

  /// What a person joins with.
  Any brought() const;
  /// Call it after each tick of solo play.
  void after_tick(const World& world);
  /// In a match, loads are refused and nothing is autosaved, since the autosave is the solo game's.
  void set_online(bool is_online);
  /// Gives the profile the cues that are meant for it. `after_tick` does so too.
  void earn(std::span<const Cue> cues);
  /// Whether the next `update` would save, if it were given a thumbnail.
  bool wants_thumbnail() const;
  /// Call it once a frame. It returns a world that has been loaded, to play on from.
  std::unique_ptr<World> update(const World& world, const Image& thumbnail, float seconds);

  /// Asks for the last autosave of a game that the player gives up for the title or a new one,
  void leave_game();
  /// and once nothing is busy, forgets that game.
  void begin_another_game();

  /// Takes no more requests but a last autosave. From now on `update` waits: call it until nothing is busy.
  void begin_closing();
  /// Returns what could not be written since `begin_closing`.
  Errors finish();

 private:
  void ask_for_autosave();
  bool is_worth_autosaving(const World& world);
  void start_requests(const World& world, const Image& thumbnail);
  void conclude(const SlotReport& report);
  void tell(const SlotReport& report);
  void keep_profile(float seconds);

  const Launch& launch_;
  UserData& data_;
  Notices& notices_;
  std::string profile_path_;
  SaveSlots slots_;

  bool is_online_ = false, is_leaving_ = false;
  bool is_loading_ = false, is_autosaving_ = false, is_autosave_due_ = false;
  std::uint64_t unsaved_ticks_ = 0;  ///< Played since the last autosave or load.
  /// Whether the autosave is of this very game, rather than of an earlier one.
  bool owns_autosave_ = false;
  Errors closing_errors_;
  float profile_rest_seconds_ = 0;
  std::size_t profile_drops_told_ = 0;
};

}  // namespace orrery::app
