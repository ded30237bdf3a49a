#include "orrery/server/detail/chat.hpp"

#include "orrery/archive/detail/printable.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t most_line_bytes = 240;
/// Saves wait in the same queue.
constexpr std::size_t most_jobs_before_a_whisper = 64;

void say_nearby(Hub& hub, const Residents& residents, const Resident& speaker, const std::string& text) {
  const Any line{ChatLine{ChatKind::area, speaker.name, text}};
  const Vec2 sight = hub.game.settings.sight;
  for (Resident* other : residents.seated()) {
    if (!other || other->level != speaker.level) continue;
    const Vec2 way = other->position - speaker.position;
    if (math::abs(way.x) > sight.x || math::abs(way.y) > sight.y) continue;
    // In a crowd, a player hears as much as they could read.
    if (other == &speaker || other->hearing.spend(hub.now)) hub.send(other->connection, line);
  }
}

void whisper(Hub& hub, Residents& residents, Resident& speaker, const std::string& to, const std::string& text) {
  const std::string key = name_key(to);
  const Any echo{ChatLine{ChatKind::whispered, to, text}};
  const ConnectionId connection = speaker.connection;
  for (Resident* other : residents.seated()) {
    Caller* hearer = other && other->key == key ? hub.find(other->connection) : nullptr;
    if (!hearer) continue;
    if (!hearer->hearing_whispers.spend(hub.now))
      return residents.tell(speaker, concat(to, " is getting too many whispers."));
    hub.send(other->connection, Any{ChatLine{ChatKind::whisper, speaker.name, text}});
    return hub.send(connection, echo);
  }
  if (hub.database->jobs_waiting() >= most_jobs_before_a_whisper)
    return residents.tell(speaker, "The server is too busy to look for them just now.");
  const auto absent = [&hub, connection, to] {
    hub.send(connection, Any{ChatLine{ChatKind::notice, {}, concat(to, " is not in the world.")}});
  };
  hub.database->ask(
      [=, &hub, from = speaker.name](Sql& sql) -> Database::Sequel {
        if (!forward_whisper(sql, from, to, text)) return absent;
        return [&hub, connection, echo] { hub.send(connection, echo); };
      },
      absent);
}

}  // namespace

void open_chat(Hub& hub, Residents& residents) {
  hub.on_message<SendChat>([&hub, &residents](Caller& caller, const SendChat& sent) {
    Resident* speaker = residents.played_by(caller);
    if (!speaker) return;
    if (sent.text.size() > most_line_bytes) return residents.tell(*speaker, "That is too long to say.");
    const std::string text = archive::printable(sent.text, most_line_bytes);
    if (text.find_first_not_of(' ') == std::string::npos) return;
    if (!speaker->chatting.spend(hub.now)) return residents.tell(*speaker, "You are talking too quickly.");
    if (sent.to.empty()) return say_nearby(hub, residents, *speaker, text);
    whisper(hub, residents, *speaker, archive::printable(sent.to, 64), text);
  });
}

}  // namespace orrery::serving
