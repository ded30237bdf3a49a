#include "orrery/app/draw_physics.hpp"

#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/joint.hpp"
#include "orrery/render/canvas.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::Convex;

constexpr Color wall_color = Color::rgb(0x4cf07a), awake_color = Color::rgb(0xff5ad2),
                asleep_color = Color::rgb(0x9aa8c0), kinematic_color = Color::rgb(0x4c9cff),
                mover_color = Color::rgb(0x40f0f0), sensor_color = Color::rgb(0xffe040),
                contact_color = Color::rgb(0xff3030), joint_color = Color::rgb(0xffa030);

class Sketch {
 public:
  Sketch(Canvas& canvas, const World& world)
      : canvas_(canvas), world_(world), level_(canvas.level()), pen_(canvas.area().size().y / 480) {}

  void draw_tiles() {
    detail::Space::of(world_, level_, detail::Asker::query)
        .each_tile_piece({canvas_.area(), all_layers, all_layers}, [this](const detail::Piece& piece) {
          draw_piece(piece.shape, piece.material, wall_color);
          canvas_.fill_circle(piece.shape.corners[0], 1.5F * pen_, wall_color);
        });
  }

  void draw_colliders() {
    detail::Pieces pieces;
    std::vector<detail::Material> materials;
    for (const auto [entity, collider, body] :
         world_.query<Entity, const Collider, const Body*, With<Transform>>().in(level_)) {
      const Transform at = canvas_.transform_of(entity);
      pieces.clear();
      materials.clear();
      add_pieces(pieces, world_, entity, collider, at, &materials);
      if (pieces.empty() || !detail::boxes_meet(detail::bounds_of(pieces), canvas_.area())) continue;
      const Color color = color_of(entity, body);
      for (std::size_t i = 0; i < pieces.size(); ++i)
        draw_piece(pieces[i], materials[i], materials[i].sensor ? sensor_color : color);
      if (!body) continue;
      const Vec2 center = at * mass_of(world_, entity).center;
      canvas_.fill_circle(center, 1.5F * pen_, color);
      canvas_.line(center, center + at.rotation.forward() * (7 * pen_), color, pen_);
    }
  }

  void draw_hit_boxes() {
    for (const auto [entity, sprite] : world_.query<Entity, const Sprite>().in(level_)) {
      const auto* sheet = world_.content().find<SpriteSheet>(sprite.sheet);
      if (!sheet) continue;
      for (const SpriteSheet::HitBox& marked : sheet->marks_of(sprite.frame).boxes) {
        for (const Box& box : boxes_of(world_, entity, marked.name)) canvas_.stroke_rect(box, contact_color, pen_);
      }
    }
  }

  void draw_contacts() {
    draw_contacts(world_.get<detail::BodyContacts>(level_).all, contact_color);
    for (const auto [island] : world_.query<const detail::SleepingIsland>().in(level_))
      draw_contacts(island.contacts, asleep_color);
  }

  void draw_joints() {
    for (const auto [entity, joint] : world_.query<Entity, const Joint, With<JointState>>().in(level_)) {
      const Entity a = joint.a ? joint.a : entity;
      if (!world_.has<Transform>(a) || (joint.b && !world_.has<Transform>(joint.b))) continue;
      const Transform at_b = joint.b ? canvas_.transform_of(joint.b) : Transform{};
      const Vec2 on_a = canvas_.transform_of(a) * joint.anchor_a, on_b = at_b * joint.anchor_b;
      canvas_.line(on_a, on_b, joint_color, pen_);
      canvas_.fill_circle(on_a, 2 * pen_, joint_color);
      canvas_.stroke_circle(on_b, 4 * pen_, joint_color, pen_);
      if (joint.kind != JointKind::prismatic && joint.kind != JointKind::wheel) continue;
      const auto end = [&](float limit) {
        return on_b + at_b.rotation * normalized(joint.axis) *
                          (math::is_finite(limit) ? limit : math::sign(limit) * 24 * pen_);
      };
      canvas_.line(end(joint.limit.low), end(joint.limit.high), joint_color.faded(0.6F), pen_);
    }
  }

 private:
  Color color_of(Entity entity, const Body* body) const {
    if (body) return world_.has<Asleep>(entity) ? asleep_color : body->kinematic ? kinematic_color : awake_color;
    return world_.has<Displacement>(entity) || world_.has<Attached>(entity) ? mover_color : wall_color;
  }

  void draw_piece(const Convex& shape, const detail::Material& material, Color color) {
    List<Vec2> outline;
    if (shape.radius == 0) outline.append(shape.points());
    const Rotation along = Rotation::facing(shape.corners[shape.count - 1] - shape.corners[0]);
    for (int step = 0; shape.radius > 0 && step < 26; ++step) {
      const bool is_first_end = step < 13;
      if (shape.count == 1 && step % 13 == 0) continue;
      const Rotation turn = Rotation::from_degrees(static_cast<float>(90 + 15 * (is_first_end ? step : step - 1)));
      outline.push_back(shape.corners[is_first_end ? 0 : shape.count - 1] + along * turn.forward() * shape.radius);
    }
    if (outline.size() == 2) {
      canvas_.polyline(outline, color, pen_);
    } else {
      canvas_.fill_polygon(outline, color.faded(0.2F));
      canvas_.stroke_polygon(outline, color, pen_);
    }
    if (material.only_side == Vec2{}) return;
    const Vec2 middle = shape.middle(), up = material.only_side * (5 * pen_);
    canvas_.polyline({middle + perpendicular(up), middle + up, middle - perpendicular(up)}, color, pen_);
  }

  void draw_contacts(std::span<const detail::BodyContact> contacts, Color color) {
    for (const detail::BodyContact& contact : contacts) {
      if (!contact.is_touching() || !canvas_.area().contains(contact.point)) continue;
      canvas_.fill_circle(contact.point, 2 * pen_, color);
      canvas_.line(contact.point, contact.point - contact.normal * (8 * pen_), color, pen_);
    }
  }

  Canvas& canvas_;
  const World& world_;
  Level level_;
  float pen_;  ///< The width of a line, which looks the same at any zoom.
};

}  // namespace

void draw_physics(Canvas& canvas, const World& world) {
  Sketch sketch{canvas, world};
  sketch.draw_tiles();
  sketch.draw_colliders();
  sketch.draw_hit_boxes();
  sketch.draw_contacts();
  sketch.draw_joints();
}

}  // namespace orrery
