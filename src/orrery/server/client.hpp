#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/server/records.hpp"
#include "orrery/server/replica.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

struct ClientOptions {
  std::string address;
  /// Makes a guest's transport, with no encryption. It is called again when a character passes to another server.
  std::function<Result<std::unique_ptr<Transport>>(const std::string& address)> dial;
  /// Is asked of the first server's key, before anything is said to it, and returns why that is not to be trusted, or
  /// nothing. Every later server must have the same.
  std::function<std::string(const std::string& key)> doubts;
  ReplicaOptions replica{};
  /// Is given that key to keep, once its server has proved to be one that this game can join and before any password is
  /// sent. It returns why it could not be kept, which ends the connection, or nothing.
  std::function<std::string(const std::string& key)> pin{};
};

enum class ClientStage : std::uint8_t {
  connecting,
  signed_out,  ///< It may `sign_up` or `log_in`.
  choosing,    ///< It may make, delete and `enter` characters, and `submit` replays.
  entering,    ///< Also while its character passes to another server.
  playing,
  ended,
};

struct ClientEvent {
  enum class Kind : std::uint8_t {
    refused,  ///< A request was, and `text` says why.
    chat,
    board,
    verified,
    ended,  ///< `text` says why.
  };

  Kind kind = Kind::refused;
  std::string text{};
  ChatLine line{};
  Leaderboard board{};
  List<VerifiedScore> scores{};
};

/// One person's connection to a persistent world. No call blocks.
class Client {
 public:
  /// The game must outlive it.
  Client(const Game& game, ClientOptions options);
  Client(const Client&) = delete;
  /// It closes the connection, and the character then logs off as if the cable had been pulled.
  ~Client();

  /// `now` is in seconds since some fixed time. While playing, `source` is asked for each tick's input.
  void update(double now, Replica::InputSource source = {});
  std::vector<ClientEvent> take_events();

  ClientStage stage() const;
  /// Whether a request has yet to be answered. Make no other until it has.
  bool is_waiting() const;

  // Requests. Each changes the stage or `characters`, or gives an event.
  void sign_up(std::string_view account, std::string_view password);
  void log_in(std::string_view account, std::string_view password);
  /// `Game::on_join` gets the choices whenever it enters.
  void make_character(std::string_view name, const Any& choices = {});
  void delete_character(std::string_view name);
  void enter(std::string_view name);
  void submit(ByteView replay);
  /// It needs no account.
  void ask_for_board(std::string_view name);

  const List<CharacterListing>& characters() const;

  // While playing.
  void say(std::string_view text);
  void whisper(std::string_view character, std::string_view text);
  /// Whether others see the character's NameTag. It is saved with the character.
  void show_name(bool shows);
  /// The character goes once it has stood still for the server's three seconds, and the stage is then `choosing`.
  /// Touching the controls calls that off.
  void log_off();
  /// What is left of those seconds, or 0.
  float seconds_to_log_off() const;

  /// Null unless it is playing, or passing to another server. Each server entered gives a new one.
  const Replica* replica() const;
  Replica* replica();
  /// With all headers.
  std::uint64_t bytes_received() const;
  std::uint64_t bytes_sent() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
