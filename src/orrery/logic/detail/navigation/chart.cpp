#include "orrery/logic/detail/navigation/chart.hpp"

#include "orrery/physics/detail/space.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

using detail::Convex;

/// The costs of a patch of nodes, which is as large as a chunk of tiles.
using PatchCosts = std::array<Cost, chunk_side * chunk_side>;

/// What a traveller needs clear at a node: its own shape, and the node's share of the lattice, so that nothing can lie
/// unseen between two nodes.
class Footprint {
 public:
  explicit Footprint(const Chart::Plan& plan)
      : spacing_(plan.lattice.spacing),
        half_(upper_of(plan.traveller.size, spacing_) / 2),
        box_(convex_of(Box::around({}, plan.traveller.is_round ? spacing_ / 2 : half_))),
        disc_{.count = 1, .radius = plan.traveller.is_round ? plan.traveller.size.x / 2 : 0} {}

  Vec2 half() const { return half_; }

  /// The shape is relative to the patch's first node.
  void block(Convex shape, PatchCosts& costs) const {
    // A line has no inside, and could lie just between two footprints.
    constexpr float thinnest = 0.25F;
    if (math::min(shape.bounds().size().x, shape.bounds().size().y) < thinnest) shape.radius += thinnest / 2;
    const Box bounds = shape.bounds().grown(-detail::least_overlap);
    const Box within = Box::around({}, {2 * chunk_side, 2 * chunk_side});
    const IntBox nodes{floor_to_int2(within.nearest_to((bounds.min - half_) / spacing_)) + Int2{1, 1},
                       floor_to_int2(within.nearest_to((bounds.max + half_) / spacing_)) + Int2{1, 1}};
    const bool fills_bounds = disc_.radius == 0 && is_upright_box(shape);
    each_cell(nodes.intersection(cells_of({})), [&](Int2 node) {
      Cost& cost = costs[index_in_chunk(node)];
      const Vec2 at = to_vec2(node) * spacing_;
      if (cost == 0) return;
      if (fills_bounds || overlap(box_.moved(at), shape) || (disc_.radius > 0 && overlap(disc_.moved(at), shape))) {
        cost = 0;
      }
    });
  }

 private:
  Vec2 spacing_, half_;
  Convex box_, disc_;
};

/// A node may lie on the line between tiles, and then has the worst of them.
Cost cost_around(const Grounds::Reader& grounds, Vec2 point, Vec2 reach) {
  Cost worst = 0;
  for (const Vec2 corner : {reach, -reach, Vec2{reach.x, -reach.y}, Vec2{-reach.x, reach.y}}) {
    const Cost cost = grounds.cost_at(point + corner);
    if (cost == 0) return 0;
    worst = math::max(worst, cost);
  }
  return worst;
}

}  // namespace

Convex convex_of(Box box) { return Convex::of({{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}}); }

bool is_upright_box(const Convex& shape) {
  if (shape.count != 4 || shape.radius != 0) return false;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 side = shape.corners[(i + 1) % 4] - shape.corners[i];
    if (side.x != 0 && side.y != 0) return false;
  }
  return true;
}

Chart::Chart(const World& world, std::span<const Entity> maps, Plan of)
    : plan(std::move(of)),
      grounds_(world, maps, plan.traveller),
      floor_(plan.lattice, grounds_.cheapest, grounds_.dearest),
      patches_(chunk_of(plan.lattice.size - Int2{1, 1}) + Int2{1, 1}),
      is_smudged_(static_cast<std::size_t>(patches_.x) * static_cast<std::size_t>(patches_.y)) {
  smudge(plan.area);
}

void Chart::smudge(Box area) {
  const Vec2 reach = Footprint{plan}.half();
  const Int2 first = plan.lattice.node_at(area.min - reach), last = plan.lattice.node_at(area.max + reach);
  each_cell({chunk_of(first), chunk_of(last) + Int2{1, 1}}, [this](Int2 patch) {
    const std::int32_t index = patch.y * patches_.x + patch.x;
    if (!is_smudged_[static_cast<std::size_t>(index)]) smudged_.push_back(patch);
    is_smudged_[static_cast<std::size_t>(index)] = true;
  });
}

void Chart::repaint(const World& world) {
  for (; !smudged_.empty(); smudged_.pop_back()) {
    const Int2 patch = smudged_.back();
    paint(world, cells_of(patch).intersection(plan.lattice.nodes()));
    const std::int32_t index = patch.y * patches_.x + patch.x;
    is_smudged_[static_cast<std::size_t>(index)] = false;
  }
}

void Chart::paint(const World& world, IntBox nodes) {
  const Lattice& lattice = plan.lattice;
  const Footprint footprint{plan};
  const Vec2 origin = lattice.point_of(nodes.min), half = footprint.half();
  const Box reach{-half, to_vec2(nodes.size() - Int2{1, 1}) * lattice.spacing + half};
  const Box room = Box{plan.area.min + half, plan.area.max - half}.grown(detail::least_overlap);

  PatchCosts costs{};
  const IntBox inner = nodes.intersection({{1, 1}, lattice.size - Int2{1, 1}});
  each_cell(inner, [&](Int2 node) { costs[index_in_chunk(node)] = room.contains(lattice.point_of(node)) ? 1 : 0; });

  thread_local detail::Obstacles obstacles;
  detail::Space::of(world, plan.level, detail::Asker::query)
      .find_obstacles({reach, plan.traveller.layers, plan.traveller.mask}, {}, origin, obstacles);
  for (const Convex& piece : obstacles.pieces) footprint.block(piece, costs);

  const Grounds::Reader grounds{world, grounds_, reach.moved(origin)};
  IntBox changed{nodes.max, nodes.min};
  each_cell(inner, [&](Int2 node) {
    const Vec2 point = lattice.point_of(node);
    Cost cost = 0;
    if (costs[index_in_chunk(node)] != 0 && (!plan.keeps_to_maps || grounds.is_on_a_map(point))) {
      cost = plan.has_a_node_a_tile || !grounds.has_costs() ? grounds.cost_at(point)
                                                            : cost_around(grounds, point, lattice.spacing / 4);
    }
    if (!floor_.set_cost(node, cost)) return;
    changed = {{math::min(changed.min.x, node.x), math::min(changed.min.y, node.y)},
               {math::max(changed.max.x, node.x + 1), node.y + 1}};
  });
  if (changed.empty()) return;
  floor_.link(changed);
  for (const std::unique_ptr<Field>& field : fields_) field->goal.reset();
}

bool Chart::allows(const World& world, Vec2 point) const {
  const Grounds::Reader grounds{world, grounds_, {point, point}};
  return plan.area.contains(point) && (!plan.keeps_to_maps || grounds.is_on_a_map(point)) &&
         grounds.cost_at(point) != 0;
}

FlowField& Chart::field_to(Int2 goal) {
  auto found = std::ranges::find_if(fields_, [goal](const auto& field) { return field->goal == goal; });
  if (found == fields_.end()) {
    const std::size_t most_fields = math::clamp<std::size_t>((1 << 21) / plan.lattice.count(), 2, 64);
    if (fields_.empty() || (fields_.back()->goal && fields_.size() < most_fields)) {
      fields_.push_back(std::make_unique<Field>());
    }
    found = fields_.end() - 1;
    (*found)->goal = goal;
    (*found)->field.restart(floor_, goal);
  }
  std::rotate(fields_.begin(), found, found + 1);
  return fields_.front()->field;
}

}  // namespace orrery::nav
