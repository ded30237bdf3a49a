#include "orrery/physics/detail/contact_finder.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "orrery/core/hash.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

bool is_same(const BodyContact& contact, Entity a, Entity b, std::uint32_t pieces) {
  const auto bits = [](Entity entity) { return std::bit_cast<std::uint64_t>(entity); };
  return ((bits(contact.a) ^ bits(a)) | (bits(contact.b) ^ bits(b)) |
          ((contact.pieces & ~BodyContact::touching) ^ pieces)) == 0;
}

std::size_t slot_of(Entity a, Entity b, std::uint32_t pieces) {
  return static_cast<std::size_t>((std::uint64_t{a.index ^ pieces} << 20 ^ b.index) * 0x9e3779b97f4a7c15 >> 36);
}

}  // namespace

void ContactFinder::look_at(AwakeBodies& bodies, const Tuning& tuning) {
  bodies_ = &bodies;
  tuning_ = tuning;
  grid_.build(bodies.boxes);
}

Reach ContactFinder::reach_of(std::uint32_t piece) const {
  return {bodies_->boxes[piece].grown(tuning_.margin / 2), bodies_->facts[piece].layers, bodies_->facts[piece].mask};
}

Identity ContactFinder::identity_of(std::uint32_t piece) const {
  const std::uint32_t body = bodies_->facts[piece].body;
  return piece >= bodies_->boxes.size() ? walls_[piece - bodies_->boxes.size()].identity
                                        : Identity{bodies_->build(body).entity, bodies_->build(body).owner};
}

Vec2 ContactFinder::only_side_of(std::uint32_t piece) const {
  const std::uint32_t body = bodies_->facts[piece].body;
  if (piece >= bodies_->boxes.size()) return walls_[piece - bodies_->boxes.size()].material.only_side;
  return bodies_->entries[body].transform->rotation * bodies_->shapes->materials[piece].only_side;
}

void ContactFinder::each_near(const ColliderSet& set, Delegate<void(std::uint32_t, const Piece&)> visit) {
  const LooseGrid& solids = set.solids();
  const auto piece_count = static_cast<std::uint32_t>(bodies_->boxes.size());
  if (solids.size() == 0) return;
  if (8 * solids.size() >= piece_count) {
    for (std::uint32_t piece = 0; piece < piece_count; ++piece) {
      set.each_solid_near(piece, reach_of(piece),
                          [&set, &visit, piece](std::uint32_t id) { visit(piece, set.piece(id)); });
    }
    return;
  }
  found_.count = 0;
  solids.each([&](std::uint32_t id) { grid_.find_meeting(solids.reach(id).box.grown(tuning_.margin), id, found_); });
  for (std::size_t i = 0; i < found_.count; ++i) {
    if (reach_of(found_.second[i]).meets(solids.reach(found_.first[i])))
      visit(found_.second[i], set.piece(found_.first[i]));
  }
}

void ContactFinder::find_sleepers_touched(const ColliderSet& sleeping, const World& world, std::vector<Entity>& found) {
  // Nearer than a contact needs, or one that had just gone to sleep with no contact might be woken by the same gap.
  const auto test = [&](std::uint32_t piece, const Piece& sleeper) {
    if (identity_of(piece).ignores(sleeper.identity)) return;
    if (bodies_->facts[piece].is_kinematic && world.get<Body>(sleeper.identity.entity).kinematic) return;
    if (collide(bodies_->placed(piece), sleeper.shape, tuning_).gap() < tuning_.margin / 2)
      found.push_back(sleeper.identity.entity);
  };
  each_near(sleeping, std::cref(test));
}

/// Bodies that are spawned on one spot all overlap each other. A few such contacts each are enough to part them.
void ContactFinder::thin_out_heaps() {
  constexpr std::uint32_t enough = 6;
  const std::vector<Box>& boxes = bodies_->boxes;
  if (pairs_.count <= 16 * boxes.size()) return;
  const auto is_deep = [&](std::uint32_t a, std::uint32_t b) {
    const float within =
        bodies_->build(bodies_->facts[a].body).thinnest + bodies_->build(bodies_->facts[b].body).thinnest;
    return length_squared(boxes[a].center() - boxes[b].center()) < 0.7F * within * within && may_meet(a, b);
  };
  heaped_.assign(boxes.size(), {});
  for (std::size_t i = 0; i < pairs_.count; ++i) {
    const std::uint32_t a = pairs_.first[i], b = pairs_.second[i];
    if (is_deep(a, b)) ++heaped_[a].overlaps, ++heaped_[b].overlaps;
  }

  std::size_t kept = 0;
  for (std::size_t i = 0; i < pairs_.count; ++i) {
    const std::uint32_t a = pairs_.first[i], b = pairs_.second[i];
    if (heaped_[a].overlaps >= enough && heaped_[b].overlaps >= enough) {
      if ((heaped_[a].kept >= enough && heaped_[b].kept >= enough) || !is_deep(a, b)) continue;
      ++heaped_[a].kept, ++heaped_[b].kept;
    }
    pairs_.first[kept] = a;
    pairs_.second[kept++] = b;
  }
  pairs_.count = kept;
}

void ContactFinder::index_old() {
  old_table_.assign(std::bit_ceil(3 * old_.size()), 0);
  const std::size_t mask = old_table_.size() - 1;
  for (std::uint32_t i = 0; i < old_.size(); ++i) {
    std::size_t slot = slot_of(old_[i].a, old_[i].b, old_[i].pieces & ~BodyContact::touching);
    while (old_table_[slot & mask] != 0) ++slot;
    old_table_[slot & mask] = i + 1;
  }
}

/// Contacts mostly come in the same order as in the last tick.
inline const BodyContact* ContactFinder::find_old(Entity a, Entity b, std::uint32_t pieces) {
  if (next_old_ < old_.size() && is_same(old_[next_old_], a, b, pieces)) return &old_[next_old_++];
  if (old_table_.empty()) index_old();
  for (std::size_t slot = slot_of(a, b, pieces);; ++slot) {
    const std::uint32_t after = old_table_[slot & (old_table_.size() - 1)];
    if (after == 0) return nullptr;
    if (is_same(old_[after - 1], a, b, pieces)) return &old_[(next_old_ = after) - 1];
  }
}

inline bool ContactFinder::may_meet(std::uint32_t a, std::uint32_t b) const {
  const AwakeBodies::PieceFacts &first = bodies_->facts[a], &second = bodies_->facts[b];
  const bool is_ruled_out = (first.body == second.body) | (first.is_kinematic & second.is_kinematic) |
                            ((first.layers & second.mask) == 0) | ((second.layers & first.mask) == 0);
  if (is_ruled_out) return false;
  if (!(first.is_choosy | second.is_choosy)) [[likely]]
    return true;
  return !identity_of(a).ignores(identity_of(b)) && !ties_->pass_through_each_other(first.entity, second.entity);
}

/// A one-way side lets a new contact be only if the other piece has come down on it.
bool ContactFinder::passes_through(std::uint32_t a, std::uint32_t b, const Manifold& manifold) const {
  const Vec2 side = only_side_of(a) - only_side_of(b);
  if (side == Vec2{}) return false;
  const Vec2 velocity = bodies_->motions[manifold.body_b].velocity - bodies_->motions[manifold.body_a].velocity;
  const float approach = -dot(velocity, manifold.normal);
  return dot(manifold.normal, side) < 0.5F || manifold.gap() < -tuning_.margin - math::max(approach, 0.0F) * tuning_.dt;
}

Manifold ContactFinder::collide_pair(std::uint32_t a, std::uint32_t b) const {
  const Figure first = bodies_->facts[a].figure, second = bodies_->facts[b].figure;
  const Frame &frame_a = bodies_->frames[a], &frame_b = bodies_->frames[b];
  if (first == Figure::circle && second == Figure::circle)
    return collide_circles(frame_a, frame_b,
                           std::uint64_t{bodies_->facts[a].entity.index} << 32 | bodies_->facts[b].entity.index);
  if (first == Figure::circle && second == Figure::box) return collide_circle_and_box(frame_a, frame_b);
  if (first == Figure::box && second == Figure::circle) return flipped(collide_circle_and_box(frame_b, frame_a));
  const std::size_t piece_count = bodies_->boxes.size();
  return collide(bodies_->placed(a), b < piece_count ? bodies_->placed(b) : walls_[b - piece_count].shape, tuning_);
}

inline void ContactFinder::keep_if_near(std::uint32_t a, std::uint32_t b, const Manifold& found) {
  const float gap = found.gap();
  if (!(gap < tuning_.margin)) return;
  const AwakeBodies::PieceFacts &first = bodies_->facts[a], &second = bodies_->facts[b];
  const Frame &frame_a = bodies_->frames[a], &frame_b = bodies_->frames[b];
  Manifold& manifold = manifolds[contacts.size()] = {
      found.normal, found.gaps, found.points, frame_a.grip * frame_b.grip, math::max(frame_a.bounce, frame_b.bounce),
      first.body,   second.body};

  const std::uint32_t pieces = (first.number * 65'599 + second.number) & ~BodyContact::touching;
  const BodyContact* old = find_old(first.entity, second.entity, pieces);
  const bool is_as_before = old && dot(old->normal, manifold.normal) > 0.7F;
  if (!is_as_before && (first.is_choosy | second.is_choosy) && passes_through(a, b, manifold)) return;

  static constexpr BodyContact fresh;
  // Forces build up between bodies that are jammed into each other, and would fling them once one gave way.
  const bool is_jammed =
      gap < -tuning_.margin && b < bodies_->boxes.size() && !first.is_kinematic && !second.is_kinematic &&
      gap < -0.4F * math::min(bodies_->build(first.body).thinnest, bodies_->build(second.body).thinnest);
  const BodyContact& forces = is_as_before && !is_jammed ? *old : fresh;
  const bool is_touching = (gap < tuning_.slop) | (old && old->is_touching());
  contacts.push_back({first.entity, second.entity, manifold.points[manifold.gaps[1] < manifold.gaps[0] ? 1 : 0],
                      manifold.normal, forces.push, forces.grip, 0,
                      pieces | (is_touching ? BodyContact::touching : 0)});
}

void ContactFinder::add_wall(const Piece& wall, std::uint32_t carrier) {
  walls_.push_back(wall);
  bodies_->frames.push_back(frame_of(wall.shape, wall.material));
  bodies_->facts.push_back({wall.identity.entity, carrier, wall.material.layers, wall.material.mask, wall.number,
                            figure_of(wall.shape), true, wall.identity.owner || wall.material.only_side != Vec2{}});
}

/// A wall that lies wholly behind the surface that a piece is nearer to cannot be reached, so its corner is only a
/// seam.
bool ContactFinder::is_behind_nearer_wall(const WallContact& contact) const {
  const Convex& wall = walls_[contact.wall - bodies_->boxes.size()].shape;
  return std::ranges::any_of(wall_contacts_, [&](const WallContact& other) {
    const Manifold& nearer = other.manifold;
    if (nearer.gap() >= contact.manifold.gap() + tuning_.slop / 16 ||
        dot(nearer.normal, contact.manifold.normal) > 0.99999F ||
        only_side_of(other.wall) != only_side_of(contact.wall)) {
      return false;
    }
    const Vec2 surface = nearer.points[0] + nearer.normal * (nearer.gaps[0] / 2);
    return std::ranges::all_of(wall.points(), [&](Vec2 corner) {
      return dot(corner - surface, nearer.normal) - wall.radius > -tuning_.slop / 16;
    });
  });
}

void ContactFinder::meet_walls(std::uint32_t piece, std::uint32_t first_wall) {
  const std::vector<AwakeBodies::PieceFacts>& facts = bodies_->facts;
  make_room(facts.size() - first_wall);
  wall_contacts_.clear();
  for (std::uint32_t wall = first_wall; wall < facts.size(); ++wall) {
    if (!may_meet(piece, wall)) continue;
    if (facts[piece].figure == Figure::box && facts[wall].figure == Figure::box) {
      box_pairs_.add(piece, wall);
    } else if (const Manifold manifold = collide_pair(piece, wall); manifold.gap() < tuning_.margin) {
      wall_contacts_.push_back({wall, manifold});
    }
  }
  for (const WallContact& contact : wall_contacts_) {
    if (!is_behind_nearer_wall(contact)) keep_if_near(piece, contact.wall, contact.manifold);
  }
}

void ContactFinder::meet_walls(Space& space) {
  walls_.clear();
  near_walls_.clear();
  for (const ColliderSet* set : space.obstacles_to_bodies()) {
    each_near(*set, [this, are_characters = set != &space.fixed()](std::uint32_t piece, const Piece& wall) {
      near_walls_.push_back({piece, are_characters ? bodies_->carrier_of(wall.identity.owner) : 0, &wall});
    });
  }
  std::ranges::sort(near_walls_, [](const NearWall& a, const NearWall& b) {
    return a.piece != b.piece ? a.piece < b.piece : a.wall->comes_before(*b.wall);
  });

  auto next = near_walls_.begin();
  for (std::uint32_t piece = 0; piece < bodies_->boxes.size(); ++piece) {
    if (!space.has_maps() && next == near_walls_.end()) break;
    if (!space.has_maps()) piece = next->piece;
    const auto first_wall = static_cast<std::uint32_t>(bodies_->facts.size());
    for (; next != near_walls_.end() && next->piece == piece; ++next) add_wall(*next->wall, next->carrier);
    if (space.has_maps() && !bodies_->facts[piece].is_kinematic) {
      space.each_tile_piece(reach_of(piece), [this](const Piece& wall) { add_wall(wall); });
      const bool is_simple = bodies_->facts[piece].figure != Figure::other;
      const Vec2 middle = is_simple ? bodies_->frames[piece].center : bodies_->placed(piece).middle();
      if (const std::optional<Piece> way_out = space.way_out_of_tiles(reach_of(piece), middle)) add_wall(*way_out);
    }
    meet_walls(piece, first_wall);
  }
}

void ContactFinder::meet_each_other() {
  pairs_.count = 0;
  grid_.find_pairs(pairs_);
  thin_out_heaps();
  make_room(pairs_.count);
  box_pairs_.make_room(pairs_.count);
  const AwakeBodies::PieceFacts* facts = bodies_->facts.data();
  for (std::size_t i = 0; i < pairs_.count; ++i) {
    std::uint32_t a = pairs_.first[i], b = pairs_.second[i];
    if (!may_meet(a, b)) continue;
    const std::uint32_t swap = (a ^ b) & (0U - (facts[b].entity.index < facts[a].entity.index ? 1 : 0));
    a ^= swap;
    b ^= swap;
    if (facts[a].figure == Figure::box && facts[b].figure == Figure::box) {
      box_pairs_.first[box_pairs_.count] = a;
      box_pairs_.second[box_pairs_.count++] = b;
    } else {
      keep_if_near(a, b, collide_pair(a, b));
    }
  }
}

void ContactFinder::make_room(std::size_t more) {
  const std::size_t size = contacts.size() + more + 17;
  contacts.reserve(size);
  if (manifolds.size() < size) manifolds.resize(2 * size);
}

void ContactFinder::find(Space& space, const JointTies& ties, std::span<const BodyContact> before) {
  ties_ = &ties;
  old_ = before;
  old_table_.clear();
  next_old_ = box_pairs_.count = 0;
  contacts.clear();
  meet_each_other();
  meet_walls(space);

  // They are found in place, and those that are kept close up.
  make_room(box_pairs_.count);
  Manifold* const of_boxes = &manifolds[contacts.size()];
  collide_boxes(bodies_->frames.data(), box_pairs_, tuning_, of_boxes);
  for (std::size_t i = 0; i < box_pairs_.count; ++i)
    keep_if_near(box_pairs_.first[i], box_pairs_.second[i], of_boxes[i]);
}

}  // namespace orrery::detail
