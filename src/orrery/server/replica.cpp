#include "orrery/server/replica.hpp"

#include <atomic>

#include "orrery/server/detail/replication/frames.hpp"
#include "orrery/server/detail/replication/prediction.hpp"
#include "orrery/timeline/detail/clock_follower.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

using namespace replication;

namespace {

constexpr std::uint32_t packets_a_second = 30;
/// After a longer pause, the ticks that were missed are not made up for.
constexpr double longest_catching_up_seconds = 0.25;
constexpr std::uint32_t logged_seconds = 4;

std::uint32_t next_visit() {
  static std::atomic<std::uint32_t> last{0};
  return ++last;
}

/// Runs the client's ticks a little quicker or slower, so that the server always has about one frame to spare.
class Pace {
 public:
  void note(unsigned spare, double now) {
    if (now - began_ > window_seconds) {
      earlier_ = std::exchange(least_, spare);
      began_ = now;
    }
    least_ = std::min(least_, latest_ = spare);
  }

  /// In ticks a second.
  double extra(double tick_rate) const {
    const double change =
        latest_ < wanted ? 2.0 * (wanted - latest_) : -0.5 * (std::max(std::min(least_, earlier_), wanted) - wanted);
    return std::clamp(change, -0.1 * tick_rate, 0.1 * tick_rate);
  }

 private:
  static constexpr unsigned wanted = 2;
  static constexpr double window_seconds = 0.5;

  unsigned latest_ = wanted, least_ = wanted, earlier_ = wanted;
  double began_ = 0;
};

}  // namespace

struct Replica::State {
  State(const Game& game, Player own, const ReplicaOptions& options)
      : player(own),
        tick_rate(game.settings.tick_rate),
        round_seconds(static_cast<double>(ticks_a_round(tick_rate)) / tick_rate),
        visit(options.visit != 0 ? options.visit : next_visit()),
        scenery(options.keeps_world ? std::make_unique<Scenery>(game) : nullptr),
        prediction(options.keeps_world ? std::make_unique<Prediction>(game, own) : nullptr),
        mirror(static_cast<std::uint8_t>(visit), tick_rate, scenery.get()) {}

  void pass_time(double time) {
    if (!now || time < *now) now = time;
    const double seconds = time - *std::exchange(now, time);
    arrivals.pass(seconds / round_seconds);
    ticks_due += seconds * (tick_rate + pace.extra(tick_rate));
  }

  void note_heading(const Heading& heading) {
    const auto round = static_cast<double>(heading.round);
    const double far = std::exchange(has_heard, true) ? 1 / round_seconds : 0;
    if (const double error = math::abs(round - arrivals.ticks()); error < far) jitter += 0.05 * (error - jitter);
    // A busy server sends less often. More of a gap is heeded sooner than less, since it would show.
    if (heading.number == latest.number + 1 && heading.round > latest.round && latest.number > 0) {
      const auto rounds = static_cast<double>(std::min<std::int64_t>(heading.round - latest.round, most_turns));
      gap += (rounds > gap ? 0.5 : 0.05) * (rounds - gap);
    }
    latest = heading;
    arrivals.read(round, far);
    pace.note(heading.consumed.spare, *now);
    if (heading.consumed.spare == 0) return;
    const FrameLog::Made* made = frames.find(heading.consumed.frame + heading.consumed.spare - 1);
    if (made && made->sent_at >= 0) round_trip += (round_trip > 0 ? 0.05 : 1) * (*now - made->sent_at - round_trip);
  }

  void make_frame(InputSource source) {
    PlayerInput input;
    has_had_scene = has_had_scene || mirror.has_scene();
    if (source && has_had_scene) source(input);
    for (Any& command : input.commands) {
      mirror.translate(command);
      commands.push_back(std::move(command));
    }
    frames.made.push_back({harmless(input.frame)});
    ++frames.newest;
    ++unsent;
    if (frames.made.size() > logged_seconds * tick_rate + ClientPacket::most_frames) frames.made.pop_front();
  }

  void send_frames(Sender send) {
    thread_local ClientPacket packet;
    thread_local BitWriter out;
    const Consumption& consumed = mirror.heading().consumed;
    const std::int64_t lacked = consumed.spare > 0 ? consumed.frame + consumed.spare : consumed.frame - tick_rate / 4;
    const std::int64_t earliest = frames.newest + 1 - std::int64_t{ClientPacket::most_frames};
    packet.visit = visit;
    packet.receipt = mirror.receipt();
    packet.first_frame = std::max({std::min(lacked, frames.newest + 1 - unsent), earliest, frames.oldest()});
    packet.frame_count = 0;
    for (std::int64_t number = packet.first_frame; number <= frames.newest; ++number) {
      FrameLog::Made& made = frames.made[static_cast<std::size_t>(number - frames.oldest())];
      if (made.sent_at < 0) made.sent_at = *now;
      packet.frames[packet.frame_count++] = made.frame;
    }
    unsent = 0;
    out.clear();
    packet.put(out);
    send(out.bytes(), Delivery::unreliable);
  }

  /// In rounds. The next packet must have come by the time that the last has been played.
  double delay() const { return gap + 0.5 + math::min(3 * jitter, 0.5 / round_seconds); }

  /// `behind` is how many ticks ago this one was due.
  void show(double behind, std::uint32_t ticks) {
    const double tick = 1.0 / ticks_a_round(tick_rate);
    const double wanted = arrivals.ticks() - delay() - behind * tick, next = played + ticks * tick;
    const bool is_astray = math::abs(wanted - next) * round_seconds > 0.5 || !mirror.has_scene();
    played = math::max(played, is_astray ? wanted : next + (wanted - next) * math::min(4.0 / tick_rate, 1.0));
    scenery->advance(played);
    // It counts evenly, for what the view animates by it.
    const std::uint64_t true_tick = mirror.tick_at(played);
    shown_tick += ticks;
    if (shown_tick - true_tick + 2 > 4) shown_tick = true_tick;
    prediction->show(*scenery, mirror, frames, shown_tick);
    shows_scene = mirror.has_scene();
  }

  const Prediction& drawn() const {
    require(prediction != nullptr, "this Replica keeps no world");
    return *prediction;
  }

  Player player;
  std::uint32_t tick_rate;
  double round_seconds;
  std::uint32_t visit;
  std::unique_ptr<Scenery> scenery;
  std::unique_ptr<Prediction> prediction;
  Mirror mirror;

  std::optional<double> now;
  /// The first two go at once, so that the server has one to spare.
  double ticks_due = 2;
  Pace pace;
  FrameLog frames;
  std::uint32_t unsent = 0;
  List<Any> commands;

  online::ClockFollower arrivals;  ///< In rounds.
  Heading latest;
  double gap = 1;  ///< The rounds from one packet to the next.
  double jitter = 0, round_trip = 0, played = 0;
  std::uint64_t shown_tick = 0;
  bool has_heard = false, has_had_scene = false, shows_scene = false;
};

Replica::Replica(const Game& game, Player player, const ReplicaOptions& options) {
  require(player.index < max_players, "a player's index must be below max_players");
  state_ = std::make_unique<State>(game, player, options);
}

Replica::~Replica() = default;

void Replica::receive(ByteView bytes, Delivery /*delivery*/, double now) {
  state_->pass_time(now);
  if (state_->mirror.receive(bytes)) state_->note_heading(state_->mirror.heading());
}

void Replica::update(double now, InputSource source, Sender send) {
  State& state = *state_;
  state.pass_time(now);
  state.ticks_due = math::min(state.ticks_due, math::max(2.0, longest_catching_up_seconds * state.tick_rate));
  for (std::uint32_t ticks = 1; state.ticks_due >= 1; ++ticks) {
    state.ticks_due -= 1;
    state.make_frame(source);
    if (state.unsent == ClientPacket::most_frames) state.send_frames(send);
    // Only the last two are ever drawn.
    if (state.prediction && state.ticks_due < 2) state.show(state.ticks_due, std::exchange(ticks, 0));
  }
  if (state.unsent >= std::max(state.tick_rate / packets_a_second, 1U)) state.send_frames(send);
}

List<Any> Replica::take_commands() { return std::exchange(state_->commands, {}); }

Player Replica::player() const { return state_->player; }

bool Replica::has_scene() const { return state_->prediction ? state_->shows_scene : state_->mirror.has_scene(); }

const World& Replica::world() const { return state_->drawn().world(); }

const World& Replica::previous() const { return state_->drawn().previous(); }

float Replica::blend() const { return static_cast<float>(math::min(state_->ticks_due, 1.0)); }

std::span<const Cue> Replica::cues() const {
  return state_->scenery ? std::span<const Cue>{state_->scenery->cues} : std::span<const Cue>{};
}

void Replica::clear_cues() {
  if (state_->scenery) state_->scenery->cues.clear();
}

void Replica::each_sighting(Delegate<void(const Sighting&)> visit) const {
  const State& state = *state_;
  for (const Mirror::Entry& entry : state.mirror.entries()) {
    const Shape* shape = entry.shape;
    if (!shape || !entry.entity || !entry.standing.is_here || shape->flat_parts == 0) continue;
    if (shape->parts[0]->type != &type_of<Transform>()) continue;
    Transform at;
    Mirror::fill_in(entry, 0, &at);
    const double rounds =
        state.arrivals.ticks() - static_cast<double>(std::max(entry.round, state.mirror.complete_round()));
    visit({entry.entity, at.position, entry.standing.is_own, entry.standing.is_body, shape->has(type_of<Player>()),
           math::max(rounds, 0.0) * state.round_seconds + state.round_trip / 2, [shape](std::string_view component) {
             return std::ranges::any_of(shape->parts,
                                        [&](const Layout* part) { return part->type->name == component; });
           }});
  }
}

ReplicaStats Replica::stats() const {
  return {state_->round_trip, state_->delay() * state_->round_seconds,
          state_->prediction ? state_->prediction->corrections() : 0};
}

}  // namespace orrery
