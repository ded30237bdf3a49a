#include "physics_scenes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "orrery/core/random.hpp"

namespace orrery::bench {
namespace {

using Kind = SceneBody::Kind;

SceneBody box(Kind kind, Vec2 position, Vec2 half) { return {kind, position, {{half}}}; }
SceneBody ball(Vec2 position, float radius) { return {Kind::dynamic, position, {{.radius = radius}}}; }

/// How much longer each side of a scene is.
float side_scale(std::size_t tenths) { return std::sqrt(static_cast<float>(tenths) / 10); }
int scaled(int count, float scale) { return static_cast<int>(std::lround(static_cast<float>(count) * scale)); }
float real(int number) { return static_cast<float>(number); }

auto all_within(Box area, const char* what) {
  return [area, what](const std::vector<Vec2>& positions) {
    const auto outside = std::ranges::count_if(positions, [area](Vec2 position) { return !area.contains(position); });
    if (outside > 0) throw std::runtime_error(fmt::format("{} bodies have left {}", outside, what));
  };
}

void add_pen(PhysicsScene& scene, Vec2 half) {
  for (const float side : {-1.0F, 1.0F}) {
    scene.bodies.push_back(box(Kind::fixed, {side * (half.x + 0.5F), 0}, {0.5F, half.y + 1}));
    scene.bodies.push_back(box(Kind::fixed, {0, side * (half.y + 0.5F)}, {half.x + 1, 0.5F}));
  }
  scene.check = all_within(Box::around({}, half), "the pen");
}

}  // namespace

PhysicsScene pyramid_scene(std::size_t tenths) {
  const int rows = scaled(100, side_scale(tenths));
  PhysicsScene scene{.bodies = {box(Kind::fixed, {0, -1}, {real(rows), 1})}};
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < rows - i; ++j) {
      scene.bodies.push_back(box(Kind::dynamic, {real(j) - real(rows - 1 - i) / 2, 0.5F + real(i)}, {0.5F, 0.5F}));
    }
  }
  scene.check = [rows](const std::vector<Vec2>& positions) {
    const float sunk = real(rows) - 0.5F - positions.back().y, drift = std::abs(positions.back().x);
    if (rows == 100) fmt::print(stderr, "the pyramid's top box sank {:.3f} and drifted {:.3f}\n", sunk, drift);
    if (rows <= 100 && !(sunk <= 0.75F && drift <= 0.05F)) throw std::runtime_error("the pyramid did not stand");
  };
  return scene;
}

PhysicsScene drum_scene(std::size_t tenths) {
  const float scale = side_scale(tenths), half = 10 * scale;
  SceneBody drum{.kind = Kind::kinematic, .spin = 0.5F};
  for (const float side : {-half, half}) {
    drum.shapes.push_back({{0.5F, half + 0.5F}, 0, {side, 0}});
    drum.shapes.push_back({{half + 0.5F, 0.5F}, 0, {0, side}});
  }
  PhysicsScene scene{.bodies = {drum}};
  const int rows = scaled(40, scale), columns = scaled(50, scale);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      scene.bodies.push_back(box(
          Kind::dynamic, Vec2{real(j) - real(columns - 1) / 2, real(i) - real(rows - 1) / 2} * 0.3F, {0.125F, 0.125F}));
    }
  }
  scene.check = [half](std::vector<Vec2> positions) {
    for (Vec2& position : positions) position = Rotation::from_radians(-0.5F * 10) * position;
    all_within(Box::around({}, {half, half}), "the drum")(positions);
  };
  return scene;
}

PhysicsScene crowd_scene(std::size_t tenths) {
  const int rows = scaled(50, side_scale(tenths)), columns = scaled(100, side_scale(tenths));
  PhysicsScene scene{.gravity = 0, .friction = 0};
  add_pen(scene, Vec2{real(columns), real(rows)} * 0.75F);
  std::vector<Vec2> velocities;
  std::uint32_t state = 12345;
  const auto draw = [&state] {
    state = 1664525 * state + 1013904223;
    return 10 * static_cast<float>(state >> 8) / 0x1p24F - 5;
  };
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      SceneBody body = ball(Vec2{real(j) - real(columns - 1) / 2, real(i) - real(rows - 1) / 2} * 1.5F, 0.5F);
      body.velocity = velocities.emplace_back(Vec2{draw(), draw()});
      scene.bodies.push_back(body);
    }
  }
  scene.before_step = [velocities](std::size_t step, const PhysicsScene::SetVelocity& set) {
    for (std::size_t k = step % 60; k < velocities.size(); k += 60) set(k, velocities[(k + step) % velocities.size()]);
  };
  return scene;
}

PhysicsScene level_scene(std::size_t tenths) {
  const int floors = 5 * static_cast<int>(tenths);
  PhysicsScene scene{.sleeps = true};
  for (int f = 0; f < floors; ++f) {
    for (int j = 0; j < 100; ++j) scene.bodies.push_back(box(Kind::fixed, {real(j), real(4 * f)}, {0.5F, 0.5F}));
    for (int k = 0; k < 20; ++k)
      scene.bodies.push_back(box(Kind::dynamic, {2.25F + real(5 * k), real(4 * f) + 0.9F}, {0.4F, 0.4F}));
  }
  scene.before_step = [tenths](std::size_t step, const PhysicsScene::SetVelocity& set) {
    for (std::size_t m = step % 60; m < 10 * tenths; m += 60) set(10 * m + 5, {step / 60 % 2 == 0 ? 1.5F : -1.5F, 5});
  };
  scene.check = all_within({{0, 0.5F}, {100, real(4 * floors)}}, "their floors");
  return scene;
}

/// A heap of boxes and balls from 0.1 to 6 metres across, some of which are thrown up each step.
PhysicsScene mixed_scene(std::size_t tenths) {
  const float scale = side_scale(tenths);
  PhysicsScene scene;
  const Vec2 pen = Vec2{30, 70} * scale + Vec2{0, 10};
  add_pen(scene, pen);
  // The largest heap is heavy enough to press a small body half into a wall, which still holds it.
  if (tenths > 10) scene.check = all_within(Box::around({}, pen + Vec2{0.1F, 0.1F}), "the pen");
  Random random = Random::seeded(1);
  Vec2 corner = Vec2{-29, -70} * scale - Vec2{0, 9};
  float row_height = 0;
  for (std::size_t i = 0; i < 300 * tenths; ++i) {
    const float half = i % 150 == 149 ? random.range(1, 3)
                       : i % 5 == 0   ? random.range(0.3F, 0.6F)
                                      : random.range(0.05F, 0.25F);
    if (corner.x + 2 * half > 29 * scale) corner = {-29 * scale, corner.y + std::exchange(row_height, 0)};
    const Vec2 position = corner + Vec2{half, half};
    scene.bodies.push_back(i % 2 == 0 ? ball(position, half)
                                      : box(Kind::dynamic, position, {half, half * random.range(0.4F, 1)}));
    corner.x += 2 * half + 0.05F;
    row_height = std::max(row_height, 2 * half + 0.05F);
  }
  scene.before_step = [tenths](std::size_t step, const PhysicsScene::SetVelocity& set) {
    set(step * 37 % (300 * tenths), {0, 12});
  };
  return scene;
}

/// A net of balls, each hinged to the one above and the one beside it, that hangs from the middle of its top row.
PhysicsScene net_scene(std::size_t tenths) {
  const int side = scaled(50, side_scale(tenths));
  PhysicsScene scene;
  for (int i = 0; i < side; ++i) {
    for (int j = 0; j < side; ++j) {
      const Vec2 position{real(j), real(-i)};
      const int body = i * side + j;
      scene.bodies.push_back(ball(position, 0.4F));
      if (i > 0 || std::abs(2 * j - side) <= side / 3)
        scene.hinges.push_back({body, i > 0 ? body - side : -1, position + Vec2{0, 0.5F}});
      if (j > 0) scene.hinges.push_back({body, body - 1, position - Vec2{0.5F, 0}});
    }
  }
  scene.check = all_within(Box::around({real(side) / 2, 0}, {real(2 * side), real(2 * side)}), "the net");
  return scene;
}

/// Ten kilometres of ledges, with a few crates and balls on each, of which some are kicked now and then.
PhysicsScene sparse_scene(std::size_t tenths) {
  PhysicsScene scene{.sleeps = true};
  Random random = Random::seeded(2);
  const std::size_t ledges = 50 * tenths;
  for (std::size_t i = 0; i < ledges; ++i) {
    const Vec2 middle{20 * static_cast<float>(i), random.range(-50, 50)};
    scene.bodies.push_back(box(Kind::fixed, middle, {random.range(6, 9), 0.5F}));
    for (const float side : {-5.0F, 5.0F}) scene.bodies.push_back(box(Kind::fixed, middle + Vec2{side, 4}, {0.25F, 4}));
    for (int k = 0; k < 3; ++k) scene.bodies.push_back(box(Kind::dynamic, middle + Vec2{0, 1 + real(k)}, {0.5F, 0.5F}));
    scene.bodies.push_back(ball(middle + Vec2{-3, 1}, 0.5F));
  }
  scene.before_step = [ledges](std::size_t step, const PhysicsScene::SetVelocity& set) {
    for (std::size_t ledge = step % 600; ledge < ledges; ledge += 600) set(4 * ledge + 3, {7, 3});
  };
  scene.check = all_within({{-10, -51}, {20 * static_cast<float>(ledges), 60}}, "their ledges");
  return scene;
}

}  // namespace orrery::bench
