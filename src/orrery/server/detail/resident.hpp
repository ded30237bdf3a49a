#pragma once

#include <deque>
#include <optional>

#include "orrery/net/detail/allowance.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/server/detail/keepsake.hpp"
#include "orrery/timeline/transport.hpp"
#include "orrery/world/input.hpp"

namespace orrery::serving {

/// A character that this server owns, from asking the database for it until its release has committed.
struct Resident {
  enum class Stage : std::uint8_t {
    fetching,
    queued,   ///< For a tick to join in.
    joining,  ///< In this tick.
    playing,
    leaving,  ///< It has had its last save.
  };

  std::int64_t account = 0;
  ConnectionId connection = 0;
  Stage stage = Stage::fetching;
  bool is_cut_off = false;  ///< Its client has gone.

  std::int64_t id = 0;
  std::string name{}, key{};  ///< The key is as `name_key` gives it.
  Any choices{};
  std::optional<Keepsake> saved{};  ///< Until it has joined.

  Player player{};
  Entity body{};
  Entity holder{};  ///< Of its Belongings, while it has some and no body.
  bool shows_name = true;
  Level level{};  ///< Of this server, in which it last ended a tick.
  Vec2 position{};

  std::deque<Any> commands{};
  net::Allowance commanding{30, 60}, chatting{1, 5}, hearing{5, 20}, being_told{0.5, 2};

  std::optional<double> log_off_asked_at{};
  double still_since = 0;

  std::uint64_t saved_hash = 0;
  std::vector<std::int64_t> delivered{};  ///< Parcels, since its last save.
};

}  // namespace orrery::serving
