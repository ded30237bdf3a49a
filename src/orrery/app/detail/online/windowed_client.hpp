#pragma once

#include "orrery/app/detail/online/chat_box.hpp"
#include "orrery/app/detail/window/station.hpp"

namespace orrery::app {

/// A visit to a server in a window, from connecting to the end of the connection.
class WindowedClient {
 public:
  /// What the player is typing or choosing on the ready screens.
  struct Forms {
    std::string account, password, password_again, character;
    Any choices;
    bool registers = false, is_deleting = false;
    int next_field = -1;  ///< The one that is to take the focus.
  };

  WindowedClient(Station& station, const std::string& dialled, const std::string& key);
  WindowedClient(const WindowedClient&) = delete;
  ~WindowedClient();

  void play_frame(float seconds);
  bool is_over() const;
  /// Whether the player has asked to end the program too.
  bool is_closing() const { return is_closing_; }
  bool has_connected() const { return has_connected_; }
  /// Why the connection ended, unless the player ended it.
  Errors errors() const;
  /// Where the program ends with it: writes all that is left to write, and prints the last line.
  void end();

  // For the Shell and the ready screens.

  /// The screen that shows while none is open; in play, none.
  std::string_view screen() const;
  bool is_in_play() const { return has_scene_; }
  /// Under any screen.
  void draw_hud(Ui& ui, const World& world);

  const std::string address;
  Client client;
  ChatBox chat;
  Forms forms;

 private:
  void obey_keys();
  void read_input(PlayerInput& input);
  void follow_stage();
  void draw(float seconds, Image* thumbnail, bool is_last = false);
  void draw_and_keep(float seconds);
  const World& world() const;

  Station& station_;
  const Launch& launch_ = station_.launch;
  Menus& menus_ = launch_.menus;
  World backdrop_;
  /// What was last seen, while the character passes to another server.
  std::optional<World> passing_;
  Player player_;
  ClientStage stage_ = ClientStage::connecting;
  std::size_t characters_ = 0;
  std::uint64_t ticks_ = 0;
  bool has_connected_ = false, has_scene_ = false, jumps_ = true, is_leaving_ = false, is_closing_ = false;
};

}  // namespace orrery::app
