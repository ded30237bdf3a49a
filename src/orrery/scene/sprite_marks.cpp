#include "orrery/scene/sprite_marks.hpp"

#include <algorithm>
#include <vector>

#include "orrery/core/message.hpp"
#include "orrery/scene/detail/pins.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

const SpriteSheet::Marks SpriteSheet::no_marks{};

namespace {

/// The marks of the frame that an entity shows.
class Shown {
 public:
  Shown(const World& world, Entity entity) : sprite_(world.find<Sprite>(entity)) {
    if (!sprite_ || sprite_->sheet.empty()) return;
    sheet_ = &world.content().get<SpriteSheet>(sprite_->sheet);
    marks_ = &sheet_->marks_of(sprite_->frame);
    if (sprite_->frame < sheet_->frames.size())
      origin_ = sprite_->pivot * to_vec2(sheet_->frames[sprite_->frame].area.size());
  }

  const SpriteSheet::Point* point(Name name) const {
    if (!marks_) return nullptr;
    const auto found = std::ranges::find(marks_->points, name, &SpriteSheet::Point::name);
    return found == marks_->points.end() ? nullptr : &*found;
  }

  /// In the entity's own coordinates. A Fault if no frame of the sheet has such a box.
  List<Box> boxes(Name name) const {
    List<Box> found;
    if (!marks_) return found;
    for (const SpriteSheet::HitBox& box : marks_->boxes) {
      if (box.name != name) continue;
      const Vec2 a = own(box.area.min), b = own(box.area.max);
      found.push_back({lower_of(a, b), upper_of(a, b)});
    }
    if (found.empty()) check_box_name(name);
    return found;
  }

  /// From pixels of the frame to the entity's own coordinates.
  Vec2 own(Vec2 pixel) const { return (pixel - origin_) * sprite_->scale; }
  /// 1 on each axis, or -1 where it is mirrored.
  Vec2 facing() const {
    return sprite_ ? Vec2{sprite_->scale.x < 0 ? -1.0F : 1.0F, sprite_->scale.y < 0 ? -1.0F : 1.0F} : Vec2{1, 1};
  }

 private:
  void check_box_name(Name name) const {
    const auto has_it = [name](const SpriteSheet::Marks& marks) {
      return std::ranges::find(marks.boxes, name, &SpriteSheet::HitBox::name) != marks.boxes.end();
    };
    if (std::ranges::any_of(sheet_->marks, has_it)) return;
    std::vector<std::string_view> names;
    for (const SpriteSheet::Marks& marks : sheet_->marks) {
      for (const SpriteSheet::HitBox& box : marks.boxes) names.push_back(box.name.view());
    }
    fail(concat(sprite_->sheet, ": it has no hit box called \"", name, '"', did_you_mean(name.view(), names)));
  }

  const Sprite* sprite_;
  const SpriteSheet* sheet_ = nullptr;
  const SpriteSheet::Marks* marks_ = nullptr;
  Vec2 origin_;
};

Rotation mirrored_direction(Rotation rotation, Vec2 facing) {
  return {rotation.cos * facing.x, rotation.sin * facing.y};
}

Box upright_around(const Transform& transform, Box box) {
  const Vec2 half = box.size() / 2, turn{math::abs(transform.rotation.cos), math::abs(transform.rotation.sin)};
  return Box::around(transform * box.center(), {dot(half, turn), dot(half, {turn.y, turn.x})});
}

/// Whether neither of the sides of `box` parts it from `other`.
bool reaches(const Transform& at, Box box, const Transform& other_at, Box other) {
  const Rotation back = at.rotation.inverse();
  return box.overlaps(upright_around({back * (other_at.position - at.position), back * other_at.rotation}, other));
}

}  // namespace

std::optional<Transform> point_of(const World& world, Entity entity, Name point) {
  const Shown shown{world, entity};
  const SpriteSheet::Point* found = shown.point(point);
  if (!found) return std::nullopt;
  return world.get<Transform>(entity) *
         Transform{shown.own(found->position), mirrored_direction(found->rotation, shown.facing())};
}

List<Box> boxes_of(const World& world, Entity entity, Name box) {
  List<Box> boxes = Shown{world, entity}.boxes(box);
  for (Box& each : boxes) each = upright_around(world.get<Transform>(entity), each);
  return boxes;
}

bool boxes_meet(const World& world, Entity attacker, Name blow, Entity target, Name body) {
  const List<Box> blows = Shown{world, attacker}.boxes(blow);
  const List<Box> bodies = Shown{world, target}.boxes(body);  // So a slip in either name shows before any blow.
  if (blows.empty()) return false;
  for (const Box other : bodies) {
    const Transform &from = world.get<Transform>(attacker), &to = world.get<Transform>(target);
    const auto meets = [&](Box box) { return reaches(from, box, to, other) && reaches(to, other, from, box); };
    if (std::ranges::any_of(blows, meets)) return world.level_of(attacker) == world.level_of(target);
  }
  return false;
}

void show_frame(World& world, Entity entity, std::uint16_t frame) {
  const auto& sprite = world.get<Sprite>(entity);
  detail::show_frame(world, entity, sprite, world.content().get<SpriteSheet>(sprite.sheet), frame);
}

void detail::show_frame(World& world, Entity entity, const Sprite& sprite, const SpriteSheet& sheet,
                        std::uint16_t frame) {
  const Vec2 pivot = sheet.marks_of(frame).pivot.value_or(sprite.pivot);
  if (sprite.frame == frame && sprite.pivot == pivot) return;
  auto& changed = world.edit<Sprite>(entity);
  changed.frame = frame;
  changed.pivot = pivot;
}

Transform detail::follow_pin(World& world, Entity child, Pinned pinned, Transform attached) {
  const Entity parent = world.parent_of(child);
  const Shown shown{world, parent};
  const SpriteSheet::Point* point = shown.point(pinned.point);
  const bool is_on_point = point || pinned.point.empty();
  if (pinned.is_on_point != is_on_point) world.edit<Pinned>(child).is_on_point = is_on_point;

  const Vec2 facing = shown.facing();
  if (point) attached = Transform{{}, point->rotation} * attached;
  const Vec2 position = (point ? shown.own(point->position) : Vec2{}) + attached.position * facing;
  const auto* sprite = world.find<Sprite>(child);
  if (!sprite) return {position, mirrored_direction(attached.rotation, facing)};

  const Vec2 scale = Vec2{math::abs(sprite->scale.x), math::abs(sprite->scale.y)} * facing;
  if (sprite->scale != scale) world.edit<Sprite>(child).scale = scale;
  if (const auto* leader = world.find<Sprite>(parent); leader && pinned.shares_frame && !sprite->sheet.empty()) {
    orrery::show_frame(world, child, leader->frame);
  }
  return {position, facing.x == facing.y ? attached.rotation : attached.rotation.inverse()};
}

}  // namespace orrery
