#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "orrery/archive/profile.hpp"
#include "orrery/archive/slots.hpp"

namespace orrery {
namespace app {
class Keeper;
}

/// A cue that asks for an autosave, as at a checkpoint: `world.cue_when_confirmed(Autosave{})`.
struct Autosave {};
ORRERY_DESCRIBE(Autosave);

/// What a player keeps between runs, for a game's view to use: their saves and their profile. Give it to `run`.
///
///     UserData data;
///     data.bring<Unlocks>();
///     data.on_cue<Won>([](Profile& profile, const Won& won) { profile.edit<Unlocks>().levels = won.level; });
///     view.on_input([&](const World& world, Player player, PlayerInput&) {
///       if (Inputs{world}.of(player).pressed("save")) data.save("slot 1", "The cellar");
///     });
///     return run(game, view, data, argc, argv);
///
/// Only play in a window reaches the user's files. Headless and in a replay there are no slots, requests come to
/// nothing and the profile holds defaults.
class UserData {
 public:
  /// Encrypts saves and the profile.
  std::optional<Key> key;
  /// Whether F5, F9 and F8 save, load and list the slots.
  bool engine_keys = true;
  /// Whether the engine says on screen what was saved or loaded. It always shows failures.
  bool notices = true;

  /// `run` opens it, and writes what changes within a second. Keep no reference into it from before `run`.
  Profile profile;

  /// Each local player joins with the profile's T, which `Game::on_join` gets as its third parameter.
  template <Described T>
  void bring() {
    brought_ = &type_of<T>();
  }
  /// `function(Profile&, const T&)`, for a cue sent with `cue_when_confirmed`. Replays and bots earn nothing.
  template <Described T, class Function>
  void on_cue(Function function) {
    cue_handlers_.push_back({&type_of<T>(), [function](Profile& to, const Any& cue) { function(to, *cue.as<T>()); }});
  }

  /// The game's data folder, for files of its own, such as levels. It is empty unless a window is open.
  const std::string& folder() const { return folder_; }

  /// Newest first. It is cheap to call in every frame, and the list stays as it is until the next.
  const std::vector<SaveSlot>& slots();

  /// These return at once, and take effect between ticks, in order. Any text is a slot's name.
  void save(std::string slot, std::string label = {}) { ask({SlotAction::save, std::move(slot), std::move(label)}); }
  void load(std::string slot) { ask({SlotAction::load, std::move(slot)}); }
  void remove(std::string slot) { ask({SlotAction::remove, std::move(slot)}); }
  void quick_save() { ask({SlotAction::quick_save}); }
  void quick_load() { ask({SlotAction::quick_load}); }

  /// Whether some request has yet to end.
  bool busy() const { return !waiting_.empty() || (slots_ && slots_->pending() > 0); }
  /// Told how each request and each autosave ended.
  void on_done(std::function<void(const SlotReport&)> function) { done_handlers_.push_back(std::move(function)); }

 private:
  friend class app::Keeper;

  struct Wish {
    SlotAction action;
    std::string slot{}, label{};

    bool operator==(const Wish&) const = default;
  };

  struct CueHandler {
    const TypeInfo* type;
    std::function<void(Profile&, const Any&)> handle;
  };

  void ask(Wish wish);

  const TypeInfo* brought_ = nullptr;
  std::vector<CueHandler> cue_handlers_;
  std::vector<std::function<void(const SlotReport&)>> done_handlers_;
  std::vector<Wish> waiting_;
  bool is_closing_ = false;
  std::string folder_;
  SaveSlots* slots_ = nullptr;
  std::optional<std::vector<SaveSlot>> listed_;
};

}  // namespace orrery
