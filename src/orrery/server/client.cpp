#include "orrery/server/client.hpp"

#include <algorithm>
#include <deque>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/net/detail/allowance.hpp"
#include "orrery/net/pinned.hpp"
#include "orrery/server/detail/build.hpp"
#include "orrery/server/detail/channel.hpp"

namespace orrery {

using namespace serving;

namespace {

constexpr std::size_t most_message_bytes = std::size_t{1} << 20, most_names = 65'536, most_events = 1024;
constexpr double keep_alive_seconds = 1, silence_seconds = 15;
/// A ticket lasts half a minute.
constexpr double seconds_to_pass = 20, seconds_between_dials = 0.5;

std::string plain(const Text& text) { return archive::printable(text, 1000); }

}  // namespace

struct Client::State {
  /// One connection.
  struct Link {
    std::unique_ptr<Transport> transport;
    ConnectionId connection = 0;
    bool is_open = false;
    double heard_at = 0, spoke_at = 0;
    Inbox inbox{most_names};
    std::deque<Bytes> outgoing{};
    net::Allowance sending{250, 250};
  };

  State(const Game& played, ClientOptions given) : game(played), options(std::move(given)) {}

  void dial() {
    Result<std::unique_ptr<Transport>> transport = options.dial(passage ? plain(passage->address) : options.address);
    if (!transport) return end(to_string(transport.errors()));
    link.emplace(to_known_host(*std::move(transport), [this](const std::string& shown) -> std::string {
      if (!key.empty()) return shown == key ? "" : "the next server has another key than the last";
      std::string doubts = options.doubts(shown);
      if (doubts.empty()) key = shown;
      return doubts;
    }));
    link->connection = link->transport->connect();
    link->heard_at = now;
  }

  void hang_up() {
    if (link) link->transport->close(link->connection);
    if (link) link->transport->flush(now);
    link.reset();
  }

  void end(std::string why) {
    hang_up();
    stage = ClientStage::ended;
    is_waiting = false;
    replica.reset();
    log_off_at.reset();
    note({.kind = ClientEvent::Kind::ended, .text = std::move(why)});
  }

  void note(ClientEvent event) {
    if (events.size() >= most_events) events.erase(events.begin());
    events.push_back(std::move(event));
  }

  void send(const Any& message) {
    if (!link) return;
    for (Bytes& packet : packets_of(message)) link->outgoing.push_back(std::move(packet));
  }

  /// A request that cannot be made now is refused, as the server would.
  void ask(ClientStage needed, const Any& request) {
    if (stage != needed || is_waiting) return note({.text = "that cannot be asked for now"});
    is_waiting = true;
    send(request);
  }

  void receive() {
    while (link) {
      const std::optional<TransportEvent> event = link->transport->receive();
      if (!event) return;
      if (event->connection != link->connection) continue;
      link->heard_at = now;
      if (event->kind == TransportEvent::Kind::opened) {
        link->is_open = true;
        send(Any{greeting_of(game)});
      } else if (event->kind == TransportEvent::Kind::message) {
        take(*event);
      } else if (passage && !link->is_open && event->kind == TransportEvent::Kind::closed && now < pass_by) {
        hang_up();
        dial_at = now + seconds_between_dials;
      } else {
        end(event->reason.empty() ? "the connection to the server was lost" : event->reason);
      }
    }
  }

  void take(const TransportEvent& event) {
    bytes_received += event.bytes.size() + link->transport->header_bytes();
    const Inbox::Arrival arrival = link->inbox.take(event.bytes, event.delivery, most_message_bytes);
    if (!arrival.replication) return take(arrival.message);
    if (stage == ClientStage::playing) replica->receive(*arrival.replication, event.delivery, now);
  }

  void take(const Any& message) {
    if (const auto* line = message.as<ChatLine>()) {
      note({.kind = ClientEvent::Kind::chat, .line = {line->kind, plain(line->name), plain(line->text)}});
    } else if (const auto* countdown = message.as<LoggingOff>()) {
      log_off_at = countdown->seconds > 0 ? std::optional{now + countdown->seconds} : std::nullopt;
    } else if (message.as<LoggedOff>()) {
      leave_world(ClientStage::choosing);
      replica.reset();
    } else if (const auto* dismissed = message.as<Dismissed>()) {
      end(plain(dismissed->why));
    } else if (const auto* greeted = message.as<Greeted>()) {
      take_greeting(*greeted);
    } else if (!message.empty() && !message.as<StillHere>()) {
      is_waiting = false;
      take_answer(message);
    }
  }

  void take_greeting(const Greeted& greeted) {
    const std::string why = options.replica.keeps_world ? why_maps_differ(game, greeted.maps) : "";
    if (!why.empty()) return end(why);
    if (passage) return ask(stage, Any{ShowTicket{passage->ticket}});
    if (const std::string unkept = options.pin ? options.pin(key) : ""; !unkept.empty()) return end(unkept);
    stage = ClientStage::signed_out;
  }

  void take_answer(const Any& message) {
    if (const auto* roster = message.as<Roster>()) {
      characters = roster->characters;
      has_account = true;
      if (passage) return ask(stage, Any{EnterWorld{passage->character}});
      stage = ClientStage::choosing;
    } else if (const auto* entered = message.as<Entered>()) {
      require(entered->player.index < max_players, "there is no such seat");
      replica = std::make_unique<Replica>(game, entered->player, options.replica);
      stage = ClientStage::playing;
      passage.reset();
    } else if (const auto* onwards = message.as<GoElsewhere>()) {
      leave_world(ClientStage::entering);
      passage = *onwards;
      pass_by = now + seconds_to_pass;
      has_account = false;
      hang_up();
    } else if (const auto* denied = message.as<Denied>()) {
      if (stage == ClientStage::entering) stage = has_account ? ClientStage::choosing : ClientStage::signed_out;
      if (passage) replica.reset();
      passage.reset();
      note({.text = plain(denied->why)});
    } else if (const auto* board = message.as<Leaderboard>()) {
      note({.kind = ClientEvent::Kind::board, .board = *board});
    } else if (const auto* verified = message.as<ReplayVerified>()) {
      note({.kind = ClientEvent::Kind::verified, .scores = verified->scores});
    } else {
      fail(concat("a server may not send ", message.type()->name));
    }
  }

  void leave_world(ClientStage next) {
    stage = next;
    log_off_at.reset();
  }

  void play(Replica::InputSource source) {
    replica->update(now, source, [this](ByteView bytes, Delivery delivery) {
      bytes_sent += send_replication(*link->transport, link->connection, bytes, delivery);
      link->spoke_at = now;
    });
    for (Any& command : replica->take_commands()) send(Any{SendCommand{std::move(command)}});
  }

  void flush() {
    if (link->is_open && link->outgoing.empty() && now - link->spoke_at > keep_alive_seconds) send(Any{StillHere{}});
    for (; link->is_open && !link->outgoing.empty() && link->sending.spend(now); link->outgoing.pop_front()) {
      link->transport->send(link->connection, link->outgoing.front(), Delivery::reliable);
      bytes_sent += link->outgoing.front().size() + link->transport->header_bytes();
      link->spoke_at = now;
    }
    link->transport->flush(now);
  }

  const Game& game;
  ClientOptions options;
  std::string key;
  std::optional<Link> link;
  double now = 0, dial_at = 0;

  ClientStage stage = ClientStage::connecting;
  bool is_waiting = false, has_account = false;
  List<CharacterListing> characters;
  std::optional<GoElsewhere> passage;  ///< Until the character has entered the next server.
  double pass_by = 0;
  std::unique_ptr<Replica> replica;
  std::optional<double> log_off_at;
  std::vector<ClientEvent> events;
  std::uint64_t bytes_received = 0, bytes_sent = 0;
};

Client::Client(const Game& game, ClientOptions options) : state_(std::make_unique<State>(game, std::move(options))) {
  require(state_->options.dial && state_->options.doubts, "a Client needs its options' dial and doubts");
}

Client::~Client() { state_->hang_up(); }

void Client::update(double now, Replica::InputSource source) {
  State& own = *state_;
  own.now = now;
  try {
    own.receive();
  } catch (const Fault& fault) {
    own.end(concat("the server sent what cannot be: ", fault.what()));
  }
  if (own.link && now - own.link->heard_at > silence_seconds) own.end("the server has stopped answering");
  if (!own.link && own.stage != ClientStage::ended && now >= own.dial_at) own.dial();
  if (own.stage == ClientStage::playing) own.play(source);
  if (own.link) own.flush();
}

std::vector<ClientEvent> Client::take_events() { return std::exchange(state_->events, {}); }
ClientStage Client::stage() const { return state_->stage; }
bool Client::is_waiting() const { return state_->is_waiting; }

void Client::sign_up(std::string_view account, std::string_view password) {
  state_->ask(ClientStage::signed_out, Any{SignUp{account, password}});
}

void Client::log_in(std::string_view account, std::string_view password) {
  state_->ask(ClientStage::signed_out, Any{LogIn{account, password}});
}

void Client::make_character(std::string_view name, const Any& choices) {
  state_->ask(ClientStage::choosing, Any{MakeCharacter{name, choices}});
}

void Client::delete_character(std::string_view name) { state_->ask(ClientStage::choosing, Any{DeleteCharacter{name}}); }

void Client::enter(std::string_view name) {
  const bool may = stage() == ClientStage::choosing && !is_waiting();
  state_->ask(ClientStage::choosing, Any{EnterWorld{name}});
  if (may) state_->stage = ClientStage::entering;
}

void Client::submit(ByteView replay) {
  SubmitReplay request;
  request.bytes.append({reinterpret_cast<const std::uint8_t*>(replay.data()), replay.size()});
  state_->ask(ClientStage::choosing, Any{request});
}

void Client::ask_for_board(std::string_view name) {
  const bool is_connected = stage() == ClientStage::choosing || stage() == ClientStage::playing;
  state_->ask(is_connected ? stage() : ClientStage::signed_out, Any{AskForBoard{name}});
}

const List<CharacterListing>& Client::characters() const { return state_->characters; }

void Client::say(std::string_view text) { whisper({}, text); }

void Client::whisper(std::string_view character, std::string_view text) {
  // The server tells of a line that is too long, but dismisses for a message that is.
  state_->send(Any{SendChat{character.substr(0, 256), text.substr(0, 1024)}});
}

void Client::show_name(bool shows) { state_->send(Any{ShowName{shows}}); }
void Client::log_off() { state_->send(Any{AskToLogOff{}}); }

float Client::seconds_to_log_off() const {
  // It is not over until the server says so.
  return state_->log_off_at ? std::max(static_cast<float>(*state_->log_off_at - state_->now), 0.001F) : 0;
}

const Replica* Client::replica() const { return state_->replica.get(); }
Replica* Client::replica() { return state_->replica.get(); }
std::uint64_t Client::bytes_received() const { return state_->bytes_received; }
std::uint64_t Client::bytes_sent() const { return state_->bytes_sent; }

}  // namespace orrery
