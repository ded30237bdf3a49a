#include "orrery/logic/actor.hpp"
#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/physics/body.hpp"

namespace orrery::parts {
namespace {

struct MoverSpeed {
  float value = 40;
};
ORRERY_DESCRIBE(MoverSpeed, (value, range(0, 1e5)));

List<Vec2> way_of(const World& world, Entity entity, const Mover& mover) {
  const Vec2 start = world.get<Transform>(entity).position;
  const Route route = route_of(world, mover.path);
  if (route.points.size() < 2) return {start, route.points.empty() ? start + mover.offset : route.points[0]};
  List<Vec2> points;
  for (const Vec2 point : route.points) points.push_back(start + (point - route.points[0]));
  if (route.is_closed || mover.repeat == MoverRepeat::loop) points.push_back(start);
  return points;
}

float length_of(const List<Vec2>& points) {
  float sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += distance(points[i - 1], points[i]);
  return sum;
}

Vec2 point_along(const List<Vec2>& points, float travelled) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const float leg = distance(points[i - 1], points[i]);
    if (travelled < leg) return lerp(points[i - 1], points[i], travelled / leg);
    travelled -= leg;
  }
  return points.back();
}

void carry_to(World& world, Entity entity, Vec2 point) {
  const Vec2 step = point - world.get<Transform>(entity).position;
  if (world.has<Body>(entity)) {
    const float dt = world.dt(entity);
    world.edit<Body>(entity).velocity = dt > 0 ? step / dt : Vec2{};
  } else if (world.has<Displacement>(entity) && world.time_scale(entity) > 0) {
    world.edit<Displacement>(entity).push(step / world.time_scale(entity));
  } else {
    world.edit<Transform>(entity).position = point;
  }
}

/// Returns the output to fire, if it has come to an end.
Name advance_mover(World& world, Entity entity, Mover& own) {
  MoverProgress& way = own.progress;
  if (way.points.empty()) way.points = way_of(world, entity, own);
  const float whole = length_of(way.points), end = way.goes_back ? 0 : whole;
  way.travelled = math::move_toward(way.travelled, end, own.speed * world.dt(entity));
  carry_to(world, entity, way.travelled < whole ? point_along(way.points, way.travelled) : way.points.back());
  if (way.travelled != end) return {};

  const Name output = way.goes_back ? "on_reached_start" : "on_reached_end";
  own.moving = own.repeat != MoverRepeat::once;
  if (own.moving) way.pause = world.timer(own.pause_seconds);
  if (own.repeat == MoverRepeat::loop && way.points.front() == way.points.back()) {
    way.travelled = whole - end;
  } else if (own.moving) {
    way.goes_back = !way.goes_back;
  }
  return output;
}

void run_movers(World& world, Query<Entity, const Mover, const Body*> movers) {
  for (const auto [entity, seen, body] : movers) {
    if (!seen.moving || seen.progress.pause.running()) {
      if (body && !seen.progress.points.empty() && body->velocity != Vec2{}) world.edit<Body>(entity).velocity = {};
      if (seen.moving) world.edit<Mover>(entity).progress.pause.advance(world.time_scale(entity));
    } else if (const Name output = advance_mover(world, entity, world.edit<Mover>(entity)); !output.empty()) {
      fire_output(world, entity, output);
    }
  }
}

void send_mover(const ActionCall& call, bool goes_back) {
  auto& own = call.world.edit<Mover>(call.self);
  const MoverProgress& way = own.progress;
  const bool is_there = goes_back ? way.travelled == 0 : !way.points.empty() && way.travelled == length_of(way.points);
  own.moving = !is_there || own.repeat != MoverRepeat::once;
  own.progress.goes_back = goes_back;
}

}  // namespace

void add_movers(Game& game) {
  part<Mover>(game, "A lift or a sliding wall. It moves by `offset`, or in the shape of the line `path`.")
      .input("start", "Sets it going towards its end.", [](const ActionCall& call) { send_mover(call, false); })
      .input("go_back", "Sets it going towards its start.", [](const ActionCall& call) { send_mover(call, true); })
      .input("toggle", "Sends it the other way.",
             [](const ActionCall& call) {
               const auto& own = call.world.get<Mover>(call.self);
               send_mover(call, !own.progress.goes_back && (own.moving || own.progress.travelled > 0));
             })
      .input("stop", "Stops it where it is.",
             [](const ActionCall& call) { call.world.edit<Mover>(call.self).moving = false; })
      .input("set_speed", "In pixels a second.",
             [](const ActionCall& call, const MoverSpeed& given) {
               call.world.edit<Mover>(call.self).speed = given.value;
             })
      .output("on_reached_end", "It has come to its end.")
      .output("on_reached_start", "It has come back.");
  game.system(Phase::forces, run_movers).named("parts.movers").early();
}

}  // namespace orrery::parts
