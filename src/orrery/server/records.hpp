#pragma once

#include <cstdint>

#include "orrery/core/any.hpp"
#include "orrery/core/text.hpp"

// What a server tells a client, besides the world. All of the text is as someone typed it, so it is never markup.

namespace orrery {

struct CharacterListing {
  Text name;
  Any choices;
};
ORRERY_DESCRIBE(CharacterListing, name, choices);

enum class ChatKind : std::uint8_t { area, whisper, whispered, announcement, notice };
ORRERY_DESCRIBE(ChatKind, area, whisper, whispered, announcement, notice);

struct ChatLine {
  ChatKind kind = ChatKind::area;
  Text name;  ///< Of who said it or, for `whispered`, whom this player said it to.
  Text text;
};
ORRERY_DESCRIBE(ChatLine, kind, name, text);

struct Standing {
  Text account;
  double score = 0;
};
ORRERY_DESCRIBE(Standing, account, score);

struct Leaderboard {
  Text name;
  List<Standing> standings;  ///< From the best.
};
ORRERY_DESCRIBE(Leaderboard, name, standings);

/// What the server found in running a replay.
struct VerifiedScore {
  Text board;
  double score = 0;
  std::uint32_t place = 0;  ///< Of the account's best, from 1.
};
ORRERY_DESCRIBE(VerifiedScore, board, score, place);

}  // namespace orrery
