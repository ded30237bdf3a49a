#pragma once

#include <list>

#include "../harness.hpp"
#include "orrery/rpg/inventory.hpp"
#include "orrery/server/client.hpp"
#include "orrery/server/server.hpp"
#include "realm.hpp"

namespace orrery::test {

/// Plays a player's copy of realm in a window, on servers that run between its frames, on loopback.
class RealmVisit : public Harness {
 protected:
  struct Host {
    ProjectGame project;
    std::unique_ptr<Server> server;
    std::string address;
  };

  RealmVisit();
  ~RealmVisit() override;

  Host& start_server(const std::vector<std::string>& levels = {});
  /// It joins the first server, which is started if there is none.
  Outcome play(const std::vector<std::vector<Step>>& scenes, Arguments arguments = {});

  /// By keyboard, from the first screen: registers, makes a knight of that name, and enters.
  std::vector<Step> newcomer(const std::string& name);
  /// Another player with no window, who gets as far.
  Step friend_enters(const std::string& name);
  template <class Command>
  Step friend_sends(const Command& command) {
    return once([this, command] { friends_commands.push_back(Any{command}); });
  }

  static Step type(const std::string& text);
  /// With a few frames for it to take effect.
  static Step key(SDL_Scancode code);
  Step click(const std::string& control);
  Step until_stage(ClientStage stage);
  /// In the client's world.
  Step until_holds(Name item, std::int64_t count);
  /// The server moves a character to an object of its level, and a little aside.
  Step put(const std::string& name, Name object, Vec2 aside);
  /// Presses Space once there is a verb to use, until that has opened a screen or a dialogue.
  Step use();

  /// The server's world in which that character is, and its body there.
  std::pair<World*, Entity> find(std::string_view name);
  std::int64_t count_held(std::string_view name, Name item);
  Entity own_body(const World& world) const;
  bool has_heard(std::string_view text) const;

  std::list<Host> hosts;
  std::unique_ptr<Client> friend_client;
  List<Any> friends_commands;
  std::vector<ChatLine> friend_heard;
  std::string database = folder / "world.sqlite";

 private:
  void run_others();

  std::filesystem::path working_folder_ = std::filesystem::current_path();
};

}  // namespace orrery::test
