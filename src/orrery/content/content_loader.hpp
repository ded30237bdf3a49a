#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "orrery/world/world.hpp"

namespace orrery {

struct LoaderOptions {
  std::uint32_t threads = 2;
  /// Whether files that have been loaded are watched for changes.
  bool watches = true;
  /// How long an image or a sound stays in memory once no one holds it or asks for it.
  float keep_seconds = 10;
  /// How long `Content::fetch` may wait in all in one frame, so that something small shows in the frame that needs it.
  float patience_seconds = 0.004F;
  /// Give it the audio layer's `prefetch_sound`, to have a level's sounds load with it.
  void (*prefetch_sound)(const Content& content, Name file, bool is_streamed) = nullptr;
};

/// The pieces that have been asked for since the loader was last idle.
struct LoadProgress {
  std::size_t done = 0, total = 0;

  bool is_done() const { return done == total; }
  float fraction() const { return is_done() ? 1 : static_cast<float>(done) / static_cast<float>(total); }
};

/// What came of some files being saved.
struct Reload {
  std::vector<Name> files;
  /// What is wrong with them. The last good version of each piece that they spoil stays in use.
  Errors errors;
  /// If what the simulation reads has changed: the world, brought up to date. Play on from it in a new Timeline, with a
  /// new recording, and never step or draw an earlier world again.
  std::optional<World> world;
};

/// Loads a game's content on worker threads, releases what has gone out of use, and reloads what is edited. While it
/// lasts, `Content::fetch` and `prefetch` go through it. A tick that needs a piece still waits for it, so the
/// simulation cannot tell. Only the thread that uses the Game may call it.
class ContentLoader {
 public:
  /// The game must have had `use_folder`, and must be fully set up.
  explicit ContentLoader(const Game& game, const LoaderOptions& options = {});
  ~ContentLoader();

  /// Starts on all that a level needs: its maps' images, and its entities' sheets, sounds and fonts. Prefetching a map
  /// or a prefab by name brings those too. The sounds and fonts stay until the next call.
  void prepare(const World& world, Level level);
  LoadProgress progress() const;
  /// Waits until the progress is done, or for so long.
  void finish(float most_seconds = 1e6F);

  /// Call it once a frame, between ticks, with the real time since the last call. It returns any edit that it has taken
  /// up. Online or in a replay, `may_change_simulation` is false, and such an edit is refused.
  std::optional<Reload> update(float seconds, const World& world, bool may_change_simulation = true);
  /// Call it when play goes on in a world from elsewhere, such as a save, in which ids mean other things.
  void forget_entities();

  // For an editor.

  /// The same, but the world is asked for only when there is an edit to take up. With null there is none to bring up to
  /// date, and no earlier world may be stepped again.
  std::optional<Reload> update(float seconds, Delegate<const World*()> world);
  /// Looks for edits at once, and waits so long for them to load. They must be whole, as drafts are.
  void look_now(float most_seconds);
  /// Whether `update` has yet to return what that finds.
  bool is_behind() const;
  struct Refusal {
    Name piece;
    Errors errors;
  };
  /// The pieces that are still as they were before their latest edit, by name.
  std::vector<Refusal> refusals() const;
  /// Has the next look try those again, and returns whether there are any.
  bool retry_refused();
  /// Frees the pieces that edits have replaced. No world from before the latest edit may be used again.
  void release_replaced();

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery
