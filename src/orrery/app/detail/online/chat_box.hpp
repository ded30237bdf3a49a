#pragma once

#include <deque>
#include <string>

#include "orrery/server/client.hpp"
#include "orrery/ui/ui.hpp"

namespace orrery::app {

/// As it is shown, on one line and with who said it.
std::string words_of(const ChatLine& line);

/// What has been said on a server, and what the player is typing.
class ChatBox {
 public:
  void hear(ChatLine line);
  /// Sends what has been typed, which may start with `/w NAME` or `/r`.
  void send_draft(Client& client);
  void pass_time(float seconds) { seconds_ += seconds; }

  /// During play: the latest lines in a corner, and over those who said them.
  void show_latest(Ui& ui, const World& world) const;
  /// The window to type in. It returns whether it is to close.
  bool show_open(Ui& ui, Client& client);

 private:
  struct Heard {
    ChatLine line;
    double at;
  };

  /// From the bottom of the box up, leaving out the newest `skipped`.
  void draw_lines(Ui& ui, Box box, std::size_t skipped, bool fades) const;
  void draw_bubbles(Ui& ui, const World& world) const;

  std::deque<Heard> heard_;
  std::string draft_, last_whisperer_;
  double seconds_ = 0;
  std::size_t scrolled_ = 0;
};

}  // namespace orrery::app
