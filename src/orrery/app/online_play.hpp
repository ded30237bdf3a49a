#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "orrery/net/online.hpp"
#include "orrery/timeline/online_match.hpp"
#include "orrery/world/controls.hpp"

namespace orrery {
namespace app {
class MatchRun;
}

/// Of `match`, the engine fills in `content`, `brings`, `ticket`, `record`, `folder` and `save_key` where they are
/// left.
struct HostRequest {
  HostingOptions network{};
  MatchOptions match{};
  /// Whether the guests come into the world that is being played, which then goes on without them after the match.
  bool from_present_world = false;
  std::optional<std::uint64_t> seed{};  ///< Of a new world. By default it is random.
};

struct JoinRequest {
  JoiningOptions network{};
  MatchOptions match{};
};

/// What a host tells those who are to join, as `Hosting` has it.
struct Invitation {
  std::string address, key, invite;
};

/// The controls in a frame of a match that no tick takes them in. A name that the game has not declared is a Fault.
struct IdleInput {
  const Controls& controls;
  InputFrame frame, frame_before;

  /// What has been held since the last tick was not pressed.
  bool pressed(std::string_view button) const {
    return frame.button(controls.button_slot(button)) && !frame_before.button(controls.button_slot(button));
  }
  Vec2 axis(std::string_view name) const { return frame.axis(controls.axis_slot(name)); }
};

/// Online play, for a game's view to start and steer from its own menus. Give it to `run`.
///
///     OnlinePlay online;
///     online.engine_screens = false;
///     view.on_input([&](const World& world, Player player, PlayerInput&) {
///       if (Inputs{world}.of(player).pressed("host")) online.host({.network = {.relay = "relay.example:7777"}});
///     });
///     view.overlay([&](Canvas& canvas, const World&) {
///       if (online.status() == MatchStatus::lobby) canvas.text(online.invitation().invite, {8, 8});
///     });
///     return run(game, view, online, argc, argv);
///
/// Solo play stands still from `host` or `join` until the match ends, and is what the view is given until it starts.
/// The `host` and `join` commands show through it too. Headless and in a replay, `host` and `join` come to nothing.
class OnlinePlay {
 public:
  /// Whether the engine draws the lobby, and says that a match is paused, waiting or reconnecting.
  bool engine_screens = true;
  /// Whether P pauses for all and F4 shows the network.
  bool engine_keys = true;
  /// Whether the engine says on screen who comes and goes. It always shows failures.
  bool notices = true;

  /// All of these return at once, and take effect before the next frame, in order. `host` and `join` do nothing during
  /// a match, and the others nothing outside one.
  void host(HostRequest request) { wish_for(std::move(request)); }
  void join(JoinRequest request) { wish_for(std::move(request)); }
  void start();
  void set_ready(bool is_ready);
  void set_paused(bool is_paused);
  void remove(std::uint32_t peer_id);
  /// Goes back to solo play, or ends the program if its command was `host` or `join`.
  void leave();

  /// For its lobby, stats and local players. Null in solo play. Keep no reference into it between frames.
  const OnlineMatch* match() const { return match_; }
  /// `ended` in solo play, and `connecting` straight after `host` or `join`.
  MatchStatus status() const;
  /// Empty unless this machine is hosting.
  const Invitation& invitation() const { return invitation_; }
  /// Why the latest match could not begin, or ended badly.
  const Errors& errors() const { return errors_; }

  /// Told of each event between frames. Every `host` and `join` leads to one `ended`, even if it fails at once.
  void on_event(std::function<void(const MatchEvent&)> function) { event_handlers_.push_back(std::move(function)); }
  /// Gets the first seat's controls in each frame of a match in which no tick takes them: in the lobby, while paused or
  /// reconnecting, and for a spectator. `View::on_input` is not called then.
  void on_idle_input(std::function<void(const IdleInput&)> function) { idle_handlers_.push_back(std::move(function)); }

 private:
  friend class app::MatchRun;

  using Wish = std::variant<HostRequest, JoinRequest>;

  void wish_for(Wish wish);
  void order(std::function<void(OnlineMatch&)> function);

  std::unique_ptr<Wish> wish_;
  std::vector<std::function<void(OnlineMatch&)>> orders_;
  bool wants_to_leave_ = false;
  const OnlineMatch* match_ = nullptr;
  Invitation invitation_;
  Errors errors_;
  std::vector<std::function<void(const MatchEvent&)>> event_handlers_;
  std::vector<std::function<void(const IdleInput&)>> idle_handlers_;
};

}  // namespace orrery
