#include "orrery/logic/detail/navigation/walker.hpp"

#include "orrery/physics/queries.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

constexpr std::uint64_t ticks_between_thoughts = 8;
/// No check outside the budget follows a line for more nodes than this.
constexpr std::int32_t furthest_look = 96;
/// Sliding leaves it this far from where it was sent.
constexpr float least_reach = 0.1F;

std::int32_t nodes_between(Int2 a, Int2 b) { return math::max(math::abs(a.x - b.x), math::abs(a.y - b.y)); }

}  // namespace

Walker::Walker(World& world, Terrain& terrain, Entity who, Scratch& scratch)
    : entity(who),
      navigator(world.edit<Navigator>(who)),
      journey(world.edit<Journey>(who)),
      position(world.get<Transform>(who).position),
      world_(world),
      terrain_(terrain),
      traveller_(scratch.traveller),
      corners_(world.get<JourneyCorners>(who).points),
      time_scale_(world.time_scale(who)),
      stride_(navigator.speed * world.dt() * time_scale_),
      thinks_((world.tick() + who.index) % ticks_between_thoughts == 0) {
  if (!math::is_finite(position.x + position.y + stride_)) {
    fail(to_string(who) + ": its position or its Navigator's speed is not finite");
  }
  offset = this->traveller().offset;
  half_size = traveller_.size / 2;
  is_round_ = traveller_.is_round;
  if (!scratch.chart || scratch.charted != traveller_) {
    scratch.chart = &terrain.chart_for(traveller_);
    scratch.charted = traveller_;
  }
  chart_ = scratch.chart;
  floor_ = &chart_->floor();
}

const Traveller& Walker::traveller() const {
  describe_traveller(world_, entity, traveller_);
  return traveller_;
}

Vec2 Walker::leg_end() const { return is_on_last_leg() ? journey.end : corners_[journey.next]; }

Vec2 Walker::latest() const { return stride_ > 0 ? navigator.velocity * (world_.dt() / stride_) : Vec2{}; }

float Walker::reach() const { return math::max(journey.within, least_reach); }

bool Walker::sees_goal() const {
  const Vec2 goal = journey.goal + offset;
  if (is_in_sight(world_, terrain_.level(), position + offset, goal, traveller(), {journey.target})) return true;
  // A point in a wall, such as where a door was kicked, is in sight from nowhere.
  return !journey.target && !fits(world_, {.radius = 0.25F}, {goal}, terrain_.level());
}

/// The further off it is, the less a move of its goal changes its way.
bool Walker::has_goal_drifted() const {
  const float tile = terrain_.tile();
  return length_squared(journey.goal - journey.sought) >
         math::max(tile * tile, length_squared(journey.goal - position) / 16);
}

bool Walker::has_waited(float seconds) const { return world_.tick() - journey.planned >= world_.ticks(seconds); }

void Walker::arrive() {
  navigator.status = Travel::arrived;
  journey.turn = journey.field_steps = 0;
  journey.nearest = distance(position, journey.goal);
}

void Walker::give_up() {
  navigator.status = Travel::no_way;
  journey.turn = journey.field_steps = 0;
  journey.last_position = position;
}

void Walker::lose_way() {
  navigator.status = Travel::searching;
  ask_for_search(true);
}

void Walker::ask_for_search(bool is_urgent) {
  // One that can carry on meanwhile lets others go first, but not for ever.
  const std::uint64_t turn = world_.tick() + 1 + (is_urgent ? 0 : world_.ticks(0.5F));
  journey.turn = journey.turn == 0 ? turn : math::min(journey.turn, turn);
  // Work on a flow field is not thrown away for a goal that keeps moving.
  if (journey.field_steps == 0) journey.sought = journey.goal;
}

void Walker::start_leg(Vec2 from) {
  journey.leg_start = from;
  journey.nearest = distance(position, leg_end());
  journey.stalled_ticks = 0;
}

bool Walker::find_target() {
  const Transform* at = world_.find<Transform>(journey.target);
  if (!at || world_.level_of(journey.target) != terrain_.level()) return false;
  describe_build(world_, journey.target, traveller_);
  journey.goal = *at * traveller_.offset - offset;
  if (!math::is_finite(journey.goal.x + journey.goal.y)) return false;

  const Collider* collider = world_.find<Collider>(journey.target);
  if (!collider || collider->sensor) return true;
  constexpr Vec2 margin{1, 1};
  const Vec2 apart = journey.goal - position, size = traveller_.size / 2;
  const Vec2 turned{math::abs(at->rotation.cos), math::abs(at->rotation.sin)};
  const Vec2 half = traveller_.is_round ? size : Vec2{dot(size, turned), dot({size.y, size.x}, turned)};
  const Vec2 both = half_size + half + margin;
  is_beside_target_ = is_round_ && traveller_.is_round ? length_squared(apart) <= both.x * both.x
                                                       : math::abs(apart.x) <= both.x && math::abs(apart.y) <= both.y;
  is_touching_ = is_beside_target_ && (journey.within == 0 || !world_.has<Displacement>(journey.target));
  return true;
}

bool Walker::try_going_straight() {
  Vec2 from = position;
  if (!terrain_.is_empty()) {
    const Int2 here = node_at(position), there = node_at(journey.goal);
    // Beside a road, a straight line is the best way only for a short stretch.
    const bool is_short = distance(position, journey.goal) < 4 * terrain_.tile();
    if (nodes_between(here, there) > furthest_look) return false;
    if (!floor_->is_clear(here, there, is_short ? plain_cost : floor_->cheapest())) return false;
    from = floor_->lattice.point_of(here) - offset;
  }
  const bool is_new_leg = navigator.status != Travel::moving || !is_on_last_leg() || journey.sought != journey.goal;
  navigator.status = Travel::moving;
  journey.next = static_cast<std::uint32_t>(corners_.size());
  journey.turn = journey.field_steps = 0;
  journey.seal = terrain_.seal();
  journey.is_complete = true;
  journey.is_outdated = false;
  if (is_new_leg) {
    journey.end = journey.sought = journey.goal;
    start_leg(from);
  }
  return true;
}

/// A crowd pushes its members off their lines, and then they need not all come back through one point.
void Walker::try_skipping_a_corner() {
  if (is_on_last_leg()) return;
  const Vec2 after = journey.next + 1 < corners_.size() ? corners_[journey.next + 1] : journey.end;
  const Int2 here = node_at(position), there = node_at(after);
  if (nodes_between(here, there) > furthest_look || !floor_->is_clear(here, there, floor_->cheapest())) return;
  ++journey.next;
  start_leg(floor_->lattice.point_of(here) - offset);
}

bool Walker::is_way_blocked() const {
  Int2 from = node_at(journey.leg_start);
  std::int32_t looked = 0;
  for (std::size_t index = journey.next; looked < furthest_look; ++index) {
    const Int2 to = node_at(index < corners_.size() ? corners_[index] : journey.end);
    if (!floor_->is_clear(from, to)) return true;
    if (index >= corners_.size()) break;
    looked += nodes_between(std::exchange(from, to), to) + 1;
  }
  return false;
}

void Walker::review_way() {
  if (distance(position, journey.last_position) > 2 * (terrain_.tile() + stride_)) return lose_way();
  if (journey.stalled_ticks >= static_cast<float>(world_.tick_rate())) {
    journey.stalled_ticks = 0;
    ask_for_search(false);
  }
  if (thinks_ && journey.turn == 0 && try_going_straight()) return;
  if (has_goal_drifted() && !try_going_straight()) ask_for_search(false);
  if (!thinks_) return;

  if (journey.seal != terrain_.seal()) {
    if (is_way_blocked()) return lose_way();
    journey.seal = terrain_.seal();
    journey.is_outdated = true;
  }
  if (journey.is_outdated && has_waited(1)) ask_for_search(false);
  try_skipping_a_corner();
}

void Walker::review() {
  if (journey.target && !find_target()) {
    journey.seal = 0;  // It tries again if the target comes back.
    return give_up();
  }
  const Travel status = navigator.status;
  const bool is_in_open = status == Travel::moving && is_on_last_leg() && journey.is_complete && !has_goal_drifted();
  if (is_near()) {
    // Being near does not count through a wall.
    const bool looks = thinks_ || (status == Travel::searching && journey.turn == 0);
    if (status == Travel::arrived ? !thinks_ || is_touching_ || sees_goal() : is_in_open || (looks && sees_goal())) {
      return arrive();
    }
  }

  if (status == Travel::moving) {
    review_way();
  } else if (status == Travel::no_way) {
    const bool has_moved = distance(position, journey.last_position) > terrain_.tile();
    const bool has_news = journey.seal != terrain_.seal() || has_goal_drifted() || has_moved;
    if (has_news ? has_waited(0.25F) : journey.goal != journey.sought && has_waited(1)) ask_for_search(false);
  } else if (status == Travel::arrived && journey.is_complete && distance(position, journey.goal) <= journey.nearest &&
             journey.goal == journey.sought && journey.seal == terrain_.seal()) {
    return;  // It is as near as it fits.
  } else if ((journey.turn != 0 && !thinks_) || !try_going_straight()) {
    lose_way();
  }
}

void Walker::set_out(const Path& path) {
  journey.turn = journey.field_steps = 0;
  journey.planned = world_.tick();
  journey.seal = terrain_.seal();
  journey.is_outdated = false;
  journey.is_complete = path.is_complete;
  if (!path) return give_up();
  journey.end = path.points.back() - offset;
  if (path.points.back() == journey.sought + offset) journey.end = journey.sought;

  if (!path.is_complete && !navigator.or_nearest) {
    // A way that ends short will do only if the goal is within reach from there.
    const Vec2 start = std::exchange(position, journey.end), goal = journey.goal;
    if (journey.target) find_target();
    const bool will_do = (is_near() || is_beside_target_) && sees_goal();
    position = start;
    if (journey.target) find_target();
    journey.goal = goal;
    if (!will_do) return give_up();
  }

  List<Vec2>& points = world_.edit<JourneyCorners>(entity).points;
  points.clear();
  for (std::size_t index = 1; index + 1 < path.points.size(); ++index) points.push_back(path.points[index] - offset);
  corners_ = points;
  navigator.status = Travel::moving;
  journey.next = 0;
  start_leg(position);
}

bool Walker::leaves_floor(Vec2 share) const {
  if (terrain_.is_endless()) return false;
  return !floor_->allows(node_at(position + share * stride_)) && floor_->allows(node_at(position));
}

Vec2 Walker::wish() {
  if (navigator.status != Travel::moving || !(stride_ > 0)) return {};
  const float tile = terrain_.tile();
  const Vec2 asked = navigator.velocity * world_.dt(), made = position - journey.last_position;
  if (journey.careful_ticks > 0) --journey.careful_ticks;
  if (dot(made, asked) < 0.7F * length_squared(asked)) journey.careful_ticks = 12;

  // A slow one starts on the next leg with what is left of its stride; a fast one stops at the corner.
  const float corner_reach = math::max(stride_ < tile / 8 ? stride_ : 0, least_reach);
  while (!is_on_last_leg()) {
    const Vec2 corner = leg_end(), past = position - corner;
    const bool has_passed = dot(past, corner - journey.leg_start) >= 0 && length_squared(past) < tile * tile;
    if (!has_passed && length_squared(past) > corner_reach * corner_reach) break;
    ++journey.next;
    start_leg(corner);
  }
  const bool follows_goal = is_on_last_leg() && journey.is_complete && journey.end == journey.sought;
  const Vec2 end = follows_goal && !has_goal_drifted() ? journey.goal : leg_end();
  const float left = distance(position, end);
  if (left < journey.nearest - 0.5F) {
    journey.nearest = left;
    journey.stalled_ticks = 0;
  }
  journey.stalled_ticks += time_scale_;

  // A wall may keep it from the very end.
  const bool is_held_up = journey.careful_ticks > 0 && journey.stalled_ticks > 6 && is_on_last_leg() &&
                          left < length(half_size) && !(follows_goal && has_room_to(end));
  if (is_on_last_leg() && (left <= least_reach || is_held_up)) {
    if (journey.goal != journey.sought && !follows_goal && !is_near()) {
      ask_for_search(true);
    } else if (journey.is_complete || ((is_near() || is_beside_target_) && sees_goal())) {
      arrive();
    } else {
      give_up();
    }
    return {};
  }

  const Vec2 direct = (end - position) / math::max(left, stride_);
  if (journey.careful_ticks == 0 && !leaves_floor(direct)) return direct;
  const Vec2 along = normalized(end - journey.leg_start);
  const float span = distance(journey.leg_start, end), ahead = math::max(tile / 4, stride_);
  const Vec2 aim =
      journey.leg_start + along * math::clamp(dot(position - journey.leg_start, along) + ahead, 0.0F, span);
  return (aim - position) / math::max(distance(position, aim), stride_);
}

bool Walker::has_room_to(Vec2 point) const {
  return Router{terrain_, traveller()}.slide(position + offset, point + offset) == point + offset;
}

bool Walker::trespasses(Vec2 share) const {
  const Vec2 middle = position + offset, next = middle + share * stride_;
  if (terrain_.is_endless() || floor_->allows(floor_->lattice.node_at(next))) return false;
  return !chart_->allows(world_, next) && chart_->allows(world_, middle);
}

void Walker::move(Vec2 share) {
  // No physics keeps it out of water or on the map, so it slides along those by itself.
  if (trespasses(share)) {
    const Vec2 across{share.x, 0}, down{0, share.y};
    share = !trespasses(across) ? across : !trespasses(down) ? down : Vec2{};
  }
  if (navigator.status != Travel::no_way) journey.last_position = position;
  navigator.velocity = share * (navigator.speed * time_scale_);
  if (share != Vec2{}) world_.edit<Displacement>(entity).push(share * (navigator.speed * world_.dt()));
}

}  // namespace orrery::nav
