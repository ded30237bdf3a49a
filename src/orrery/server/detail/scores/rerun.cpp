#include "orrery/server/detail/scores/rerun.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "orrery/core/reflect.hpp"
#include "orrery/scene/scores.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

bool is_default(const Any& any) { return any.empty() || hash_value(any) == hash_value(Any{*any.type()}); }

}  // namespace

Rerun::Rerun(const Game& game, const ServerOptions& options, Submission submission)
    : game_(game),
      options_(options),
      submission_(std::move(submission)),
      inputs_(submission_.replay, &game),
      checksums_(submission_.replay.checksums()) {}

bool Rerun::run_until(Clock::time_point deadline) {
  const Clock::time_point began = Clock::now();
  if (!world_) start();
  bool has_more = step();
  while (has_more && Clock::now() < deadline) has_more = step();
  work_ += Clock::now() - began;
  if (has_more && seconds_of_work() > options_.replays.most_seconds_of_work) {
    fail(concat("it takes more than the limit of ", options_.replays.most_seconds_of_work, " seconds to run"));
  }
  if (has_more) return false;
  require(!earned_.empty() || !has_brought_,
          "its player brought something of their own to the game, such as unlocks, and no board here allows that");
  require(!earned_.empty(), "it earns no score on any of this server's boards");
  return true;
}

void Rerun::start() {
  check_identity();
  if (submission_.replay.tick_rate() != game_.settings.tick_rate) {
    fail(concat("it has ", submission_.replay.tick_rate(), " ticks a second, and the game has ",
                game_.settings.tick_rate));
  }
  require(submission_.replay.first_tick() == 0, "it starts from a save; only a game played from its start counts");
  world_.emplace(game_.start({.seed = submission_.start.seed}));
  if (world_->checksum() == submission_.start.checksum) return;
  check_identity();
  fail("it starts from a save or a changed world; only a game played from its start counts");
}

bool Rerun::step() {
  const std::uint64_t tick = world_->tick();
  if (!checksums_.empty() && checksums_[0].tick == tick) {
    if (world_->checksum() != checksums_[0].checksum) {
      check_identity();
      fail(concat("it does not reproduce: by tick ", tick, ", its inputs give another world than it recorded"));
    }
    checksums_ = checksums_.subspan(1);
  }
  if (tick == submission_.replay.last_tick()) return false;
  const TickInput& input = **inputs_.at(tick);
  check_input(input);
  // Leaving and joining again could give fresh lives.
  if (!input.players.empty() && input.players[0].leave) return false;
  try {
    game_.step(*world_, input);
  } catch (const std::exception& fault) {
    fail(concat("the game failed in running it: ", fault.what()));
  }
  take_scores();
  return true;
}

void Rerun::check_input(const TickInput& input) {
  if (input.players.empty()) return;
  require(input.players.size() == 1, "it has more than one player; only solo games count");
  const PlayerInput& own = input.players[0];
  require(std::isfinite(own.frame.pointer.x) && std::isfinite(own.frame.pointer.y), "its pointer is at no place");
  has_brought_ = has_brought_ || !is_default(own.brings);
}

/// Unlike the archive's check, it loads nothing that a stranger names. So it sees more once the run has read more.
void Rerun::check_identity() const {
  const Identity& recorded = submission_.replay.identity();
  const Identity own = identity_of(game_);
  std::multimap<std::pair<std::string_view, std::string_view>, std::uint64_t> hashes;
  for (const Fingerprint& part : own.parts) hashes.insert({{part.kind, part.name}, part.hash});
  // A server raises the player limit.
  hashes.erase({"rules", "player limit"});

  Identity shared{recorded.engine, recorded.game, recorded.game_version};
  for (const Fingerprint& part : recorded.parts) {
    const auto [first, last] = hashes.equal_range({part.kind, part.name});
    if (first == last || std::any_of(first, last, [&](const auto& each) { return each.second == part.hash; })) continue;
    shared.parts.push_back(part);
    break;
  }
  if (const Errors errors = orrery::check_identity(shared, game_); !errors.empty()) fail(errors[0].message);
}

void Rerun::take_scores() {
  for (const Cue& cue : world_->cues()) {
    const auto* scored = cue.value.as<Scored>();
    if (scored == nullptr || scored->player.index != 0 || !std::isfinite(scored->value)) continue;
    const auto board = std::ranges::find(options_.boards, scored->board.view(), &BoardRule::name);
    if (board == options_.boards.end() || (has_brought_ && !board->allows_brings)) continue;
    const double score = scored->value + 0.0;  // Not -0.
    Earned now{*board, score, concat(world_->seed(), ' ', world_->tick(), ' ', score, ' ', board->name)};
    const auto best = std::ranges::find_if(earned_, [&](const Earned& each) { return each.board.name == board->name; });
    if (best == earned_.end()) {
      earned_.push_back(std::move(now));
    } else if (board->is_lowest_first ? score < best->score : score > best->score) {
      *best = std::move(now);
    }
  }
}

}  // namespace orrery::serving
