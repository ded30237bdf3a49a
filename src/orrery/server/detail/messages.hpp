#pragma once

#include "orrery/archive/identity.hpp"
#include "orrery/server/records.hpp"
#include "orrery/world/entity.hpp"

// The reliable messages between a client and a server. Each request gets one answer, which may be Denied.

namespace orrery::serving {

// From a client.

/// The first. It is answered by Greeted.
struct Greet {
  Text game, game_version;
  std::uint64_t build = 0;  ///< As `greeting_of` gives it.
};
ORRERY_DESCRIBE(Greet, game, game_version, build);

/// These five are answered by a Roster.
struct SignUp {
  Text account, password;
};
ORRERY_DESCRIBE(SignUp, account, password);

struct LogIn {
  Text account, password;
};
ORRERY_DESCRIBE(LogIn, account, password);

struct ShowTicket {
  Text ticket;
};
ORRERY_DESCRIBE(ShowTicket, ticket);

struct MakeCharacter {
  Text name;
  Any choices;
};
ORRERY_DESCRIBE(MakeCharacter, name, choices);

struct DeleteCharacter {
  Text name;
};
ORRERY_DESCRIBE(DeleteCharacter, name);

/// It is answered by Entered or GoElsewhere.
struct EnterWorld {
  Text name;
};
ORRERY_DESCRIBE(EnterWorld, name);

/// It is answered by ReplayVerified.
struct SubmitReplay {
  List<std::uint8_t> bytes;
};
ORRERY_DESCRIBE(SubmitReplay, bytes);

/// It is answered by a Leaderboard.
struct AskForBoard {
  Text name;
};
ORRERY_DESCRIBE(AskForBoard, name);

/// The rest are no requests.
struct SendCommand {
  Any command;
};
ORRERY_DESCRIBE(SendCommand, command);

struct SendChat {
  Text to;  ///< Empty for all who are near.
  Text text;
};
ORRERY_DESCRIBE(SendChat, to, text);

struct ShowName {
  bool shows = true;
};
ORRERY_DESCRIBE(ShowName, shows);

struct AskToLogOff {};
ORRERY_DESCRIBE(AskToLogOff);

/// Either end sends it when it has nothing else to say.
struct StillHere {};
ORRERY_DESCRIBE(StillHere);

// From a server, besides ChatLine and Leaderboard.

struct Greeted {
  List<Fingerprint> maps;  ///< Those that a client must have alike.
};
ORRERY_DESCRIBE(Greeted, maps);

struct Denied {
  Text why;
};
ORRERY_DESCRIBE(Denied, why);

struct Roster {
  List<CharacterListing> characters;
};
ORRERY_DESCRIBE(Roster, characters);

struct Entered {
  Player player;
};
ORRERY_DESCRIBE(Entered, player);

/// The character is in a level of another server, which takes the ticket in place of a password, once.
struct GoElsewhere {
  Text address, ticket, character;
};
ORRERY_DESCRIBE(GoElsewhere, address, ticket, character);

struct LoggingOff {
  float seconds = 0;  ///< 0 if it has been called off.
};
ORRERY_DESCRIBE(LoggingOff, seconds);

/// The character has been saved, and the account may enter another.
struct LoggedOff {};
ORRERY_DESCRIBE(LoggedOff);

struct ReplayVerified {
  List<VerifiedScore> scores;
};
ORRERY_DESCRIBE(ReplayVerified, scores);

/// The last, before the server closes the connection.
struct Dismissed {
  Text why;
};
ORRERY_DESCRIBE(Dismissed, why);

}  // namespace orrery::serving
