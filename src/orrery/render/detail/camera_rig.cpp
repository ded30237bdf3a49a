#include "orrery/render/detail/camera_rig.hpp"

#include <cmath>

#include "orrery/render/detail/stage.hpp"

namespace orrery::detail {
namespace {

float scale_to_fit(Vec2 thing, Vec2 room) { return math::min(room.x / thing.x, room.y / thing.y); }

/// A whole number for a pixel-perfect camera, unless there is less than a pixel for each of the level's.
float usable_scale(const Camera& camera, float scale) {
  return camera.pixel_perfect && scale >= 1 ? math::floor(scale + 1e-3F) : scale;
}

Vec2 kept_within(Box bounds, Vec2 center, Vec2 size) {
  if (bounds.empty()) return center;
  const Vec2 slack = upper_of(bounds.size() - size, {}) / 2;
  return Box::around(bounds.center(), slack).nearest_to(center);
}

Box bounds_of_maps(const Moment& moment) {
  Box all;
  for_each_map(moment.world(), moment.level(), [&all](Entity, const MapReader& map) {
    if (!map.bounds().empty()) all = all.empty() ? map.bounds() : all.merged(map.bounds());
  });
  return all;
}

Entity subject_of(const Moment& moment, Player player, Entity last) {
  const World& world = moment.world();
  const Player* owner = world.find<Player>(last);
  if (owner && *owner == player && world.has<Transform>(last) && world.level_of(last) == moment.level()) return last;
  for (const auto [entity, other] : world.query<Entity, const Player, With<Transform>>().in(moment.level())) {
    if (other == player) return entity;
  }
  return {};
}

}  // namespace

Lens screen_lens_of(const Camera& camera, Int2 target_size) {
  const Vec2 size = camera.size;
  require(size.x > 0 && size.y > 0 && camera.zoom > 0 && math::is_finite(size.x + size.y + camera.zoom),
          "a Camera's size and zoom must be above 0");
  const float scale = usable_scale(camera, scale_to_fit(size, to_vec2(target_size)));
  const Int2 pixels = floor_to_int2(upper_of(nearest_whole(size * scale), {1, 1}));
  const Int2 corner{(target_size.x - pixels.x) / 2, (target_size.y - pixels.y) / 2};
  return {{}, scale, {corner, corner + pixels}, camera.pixel_perfect && scale >= 1};
}

Lens CameraRig::advance(const Camera& camera, const Lens& screen, const Moment& moment, std::span<const Player> players,
                        float seconds) {
  if (std::exchange(level_, moment.level()) != moment.level()) shot_.reset(), resting_.reset();
  if (camera.follow == Follow::first_player && !players.empty()) players = players.first(1);
  const std::optional<Box> group = find_players(moment, players);
  const Shot wanted = choose_shot(camera, moment, group);
  const auto scale_of = [&](const Shot& shot) { return usable_scale(camera, screen.scale * shot.zoom); };
  const auto size_of = [&](const Shot& shot) { return to_vec2(screen.viewport.size()) / scale_of(shot); };

  const Vec2 goal = kept_within(wanted.bounds, wanted.center, size_of(wanted));
  // It cuts to a place that is not even next to what it shows.
  if (!shot_ || !Box::around(shot_->center, size_of(*shot_)).contains(goal)) {
    shot_ = Shot{goal, wanted.zoom};
    whole_corner_.reset();
  }
  const float lag = camera.smoothing_seconds > 0 ? std::exp(-math::max(seconds, 0.0F) / camera.smoothing_seconds) : 0;
  shot_->zoom = math::lerp(wanted.zoom, shot_->zoom, lag);
  const Vec2 size = size_of(*shot_), before = shot_->center;
  // However it lags, its goal stays on the screen.
  const Vec2 center = Box::around(goal, size * 0.4F).nearest_to(lerp(goal, before, lag));
  shot_->center = kept_within(wanted.bounds, center, size);

  Lens lens{shot_->center - size / 2, scale_of(*shot_), screen.viewport};
  lens.snaps = camera.pixel_perfect && lens.scale >= 1;
  if (lens.snaps) lens.corner = on_whole_pixels(lens.corner, goal - size / 2, shot_->center - before);
  return lens;
}

/// Rounding the goal and the lag apart keeps a steadily moving player from trembling on the screen. Their sum may step
/// against the camera's motion, which is held back.
Vec2 CameraRig::on_whole_pixels(Vec2 corner, Vec2 goal, Vec2 motion) {
  Vec2 whole = nearest_whole(goal) + nearest_whole(corner - goal);
  if (whole_corner_) {
    const Vec2 step = whole - *whole_corner_;
    if (math::abs(step.x) == 1 && step.x * motion.x < 0) whole.x -= step.x;
    if (math::abs(step.y) == 1 && step.y * motion.y < 0) whole.y -= step.y;
  }
  whole_corner_ = whole;
  return whole;
}

std::optional<Box> CameraRig::find_players(const Moment& moment, std::span<const Player> players) {
  std::optional<Box> group;
  subjects_.resize(players.size());
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    const Entity entity = subjects_[seat] = subject_of(moment, players[seat], subjects_[seat]);
    if (!entity) continue;
    const Vec2 at = moment.transform_of(entity, moment.world().get<Transform>(entity)).position;
    if (math::is_finite(at.x + at.y)) group = group.value_or(Box{at, at}).merged({at, at});
  }
  return group;
}

CameraRig::Shot CameraRig::choose_shot(const Camera& camera, const Moment& moment, std::optional<Box> players) {
  const Vec2 size = camera.size / camera.zoom;
  Shot shot{camera.center.value_or(size / 2), camera.zoom, camera.bounds};
  if (camera.follow == Follow::none) return shot;
  const bool automatic = camera.follow == Follow::automatic;
  if (const Box wrap = moment.wrap().area; automatic && !wrap.empty()) {
    return {camera.center.value_or(wrap.center()), camera.zoom * scale_to_fit(wrap.size(), camera.size), camera.bounds};
  }

  if (shot.bounds.empty()) shot.bounds = bounds_of_maps(moment);
  if (automatic && shot.bounds.empty()) {
    const Box screen = Box::around(resting_.value_or(shot.center), size / 2).grown(-1);
    if (players && !(screen.contains(players->min) && screen.contains(players->max))) resting_ = players->center();
    shot.center = resting_.value_or(shot.center);
  } else if (players) {
    shot.center = players->center();
  } else if (shot_ && !camera.center) {
    return {shot_->center, shot_->zoom, shot.bounds};  // It waits where the players were.
  }
  if (players && players->size() != Vec2{}) {
    const float fitting = scale_to_fit(players->grown(camera.margin).size(), camera.size);
    if (!automatic || resting_ || !shot.bounds.empty()) {
      shot.zoom = math::min(camera.zoom, math::max(fitting, camera.zoom * camera.least_zoom));
    }
  }
  return shot;
}

}  // namespace orrery::detail
