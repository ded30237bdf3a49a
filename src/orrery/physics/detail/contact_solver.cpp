#include "orrery/physics/detail/contact_solver.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/physics/detail/contact_solver.cpp"
#include <hwy/foreach_target.h>

#include "orrery/physics/detail/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

/// One direction in which a contact pushes. An arm is how far the push moves its point for a radian of that body.
struct Row {
  Floats arm_a, arm_b, mass, impulse;
};

/// Both points lie on one line along the surface, so they share one row of friction.
struct Batch {
  std::uint32_t a[lanes], b[lanes];
  Floats nx, ny, friction;
  Row pushes[2], grip;
  Floats gaps[2];
  Floats total;
};

Batch* batches_of(ContactWork& work) { return reinterpret_cast<Batch*>(work.batches.data()); }

/// The two bodies of each lane.
struct Bodies {
  Four a, b;              // The velocity, spin and inverse mass.
  Four moved_a, moved_b;  // The movement, turn and inverse inertia.

  HWY_INLINE Bodies(const Motion* motions, const Batch& batch)
      : a(gather([&](std::size_t lane) { return &motions[batch.a[lane]].velocity; })),
        b(gather([&](std::size_t lane) { return &motions[batch.b[lane]].velocity; })),
        moved_a(gather([&](std::size_t lane) { return &motions[batch.a[lane]].moved; })),
        moved_b(gather([&](std::size_t lane) { return &motions[batch.b[lane]].moved; })) {}

  HWY_INLINE void put_back(Motion* motions, const Batch& batch) const {
    scatter(a, [&](std::size_t lane) { return &motions[batch.a[lane]].velocity; });
    scatter(b, [&](std::size_t lane) { return &motions[batch.b[lane]].velocity; });
  }

  HWY_INLINE Floats speed(const Row& row, Floats x, Floats y) const {
    return ((b.x - a.x) * x + (b.y - a.y) * y) + (b.z * row.arm_b - a.z * row.arm_a);
  }

  HWY_INLINE void apply(const Row& row, Floats x, Floats y, Floats impulse) {
    a.x = a.x - impulse * (x * a.w);
    a.y = a.y - impulse * (y * a.w);
    a.z = a.z - impulse * (row.arm_a * moved_a.w);
    b.x = b.x + impulse * (x * b.w);
    b.y = b.y + impulse * (y * b.w);
    b.z = b.z + impulse * (row.arm_b * moved_b.w);
  }

  HWY_INLINE void change(Row& row, Floats x, Floats y, Floats impulse) {
    apply(row, x, y, impulse - row.impulse);
    row.impulse = impulse;
  }

  HWY_INLINE Row row(Floats arm_a, Floats arm_b, Floats impulse) const {
    const Floats give = a.w + b.w + moved_a.w * arm_a * arm_a + moved_b.w * arm_b * arm_b;
    return {arm_a, arm_b, pick(give > all(0), all(1) / give, all(0)), impulse};
  }
};

template <bool pushing>
HWY_INLINE void solve_batches(Motion* motions, Batch* batch, const Batch* end, const Softness& softness,
                              const Tuning& tuning) {
  const Floats zero = all(0), one = all(1), per_substep = all(1 / tuning.h);
  const Floats bias_rate = all(softness.bias_rate), fastest_push = all(-tuning.fastest_push);
  const Floats mass_scale = all(softness.mass_scale), kept_share = all(1 - softness.impulse_scale);
  for (; batch != end; ++batch) {
    Bodies bodies{motions, *batch};
    const Floats nx = batch->nx, ny = batch->ny;
    const Floats parted = (bodies.moved_b.x - bodies.moved_a.x) * nx + (bodies.moved_b.y - bodies.moved_a.y) * ny;
    for (std::size_t i = 0; i < 2; ++i) {
      Row& row = batch->pushes[i];
      const Floats gap = batch->gaps[i] + (parted + (bodies.moved_b.z * row.arm_b - bodies.moved_a.z * row.arm_a));
      // Points that are apart may close the gap in this substep, and no more.
      const Mask is_apart = gap > zero;
      const Floats bias = pick(is_apart, gap * per_substep, pushing ? greater(gap * bias_rate, fastest_push) : zero);
      const Floats mass = pushing ? row.mass * pick(is_apart, one, mass_scale) : row.mass;
      const Floats kept = pushing ? row.impulse * pick(is_apart, one, kept_share) : row.impulse;
      bodies.change(row, nx, ny, greater(kept - mass * (bodies.speed(row, nx, ny) + bias), zero));
    }

    const Floats pressed = batch->pushes[0].impulse + batch->pushes[1].impulse, most = batch->friction * pressed;
    const Floats wanted = batch->grip.impulse - batch->grip.mass * bodies.speed(batch->grip, hn::Neg(ny), nx);
    bodies.change(batch->grip, hn::Neg(ny), nx, lesser(greater(wanted, hn::Neg(most)), most));
    if (!pushing) batch->total = batch->total + pressed;
    bodies.put_back(motions, *batch);
  }
}

}  // namespace

std::size_t lane_count() { return lanes; }

void begin_contacts(ContactWork& work) {
  const std::size_t count = work.order.size() / lanes;
  const std::size_t lines = count * sizeof(Batch) / sizeof(ContactWork::Line) + 1;
  if (work.batches.size() < lines) work.batches.resize(2 * lines);

  const Floats h = all(work.tuning.h);
  for (std::size_t number = 0; number < count; ++number) {
    Batch& batch = batches_of(work)[number];
    const std::uint32_t* order = &work.order[number * lanes];
    const Four faces = gather([&](std::size_t lane) { return &work.manifolds[order[lane]].normal; });
    const Four points = gather([&](std::size_t lane) { return work.manifolds[order[lane]].points.data(); });
    const Four rest = gather([&](std::size_t lane) { return &work.manifolds[order[lane]].friction; });
    const Four forces = gather([&](std::size_t lane) { return work.contacts[order[lane]].push.data(); });
    const hn::RebindToUnsigned<Tag> numbers;
    hn::StoreU(hn::BitCast(numbers, rest.z), numbers, batch.a);
    hn::StoreU(hn::BitCast(numbers, rest.w), numbers, batch.b);
    const Four center_a = gather([&](std::size_t lane) { return &work.centers[batch.a[lane]]; });
    const Four center_b = gather([&](std::size_t lane) { return &work.centers[batch.b[lane]]; });

    Bodies bodies{work.motions, batch};
    const Floats nx = batch.nx = faces.x, ny = batch.ny = faces.y;
    const auto push_row = [&](Floats x, Floats y, Floats force) HWY_ATTR {
      return bodies.row((x - center_a.x) * ny - (y - center_a.y) * nx, (x - center_b.x) * ny - (y - center_b.y) * nx,
                        force * h);
    };
    batch.pushes[0] = push_row(points.x, points.y, forces.x);
    batch.pushes[1] = push_row(points.z, points.w, forces.y);
    const Floats x = pick(faces.w < faces.z, points.z, points.x), y = pick(faces.w < faces.z, points.w, points.y);
    batch.grip = bodies.row((x - center_a.x) * nx + (y - center_a.y) * ny,
                            (x - center_b.x) * nx + (y - center_b.y) * ny, forces.z * h);
    batch.gaps[0] = faces.z;
    batch.gaps[1] = faces.w;
    batch.friction = rest.x;
    batch.total = all(0);

    for (const Row& row : batch.pushes) bodies.apply(row, nx, ny, row.impulse);
    bodies.apply(batch.grip, hn::Neg(ny), nx, batch.grip.impulse);
    bodies.put_back(work.motions, batch);
  }
}

void solve_contacts(ContactWork& work) {
  Batch *const first = batches_of(work), *const of_walls = first + work.first_of_walls / lanes;
  solve_batches<true>(work.motions, first, of_walls, work.tuning.contact, work.tuning);
  solve_batches<true>(work.motions, of_walls, first + work.order.size() / lanes, work.tuning.wall_contact, work.tuning);
}

void relax_contacts(ContactWork& work) {
  solve_batches<false>(work.motions, batches_of(work), batches_of(work) + work.order.size() / lanes, {}, work.tuning);
}

void end_contacts_work(ContactWork& work) {
  const Floats per_substep = all(1 / work.tuning.h);
  for (std::size_t number = 0; number < work.order.size() / lanes; ++number) {
    const Batch& batch = batches_of(work)[number];
    const std::uint32_t* order = &work.order[number * lanes];
    scatter({batch.pushes[0].impulse * per_substep, batch.pushes[1].impulse * per_substep,
             batch.grip.impulse * per_substep, batch.total},
            [&](std::size_t lane) { return work.contacts[order[lane]].push.data(); });
  }
}

}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(lane_count);
HWY_EXPORT(begin_contacts);
HWY_EXPORT(solve_contacts);
HWY_EXPORT(relax_contacts);
HWY_EXPORT(end_contacts_work);

/// Contacts with what cannot move come last, so that nothing is left pushed into a wall.
void ContactSolver::sort_into_colours(std::span<const Manifold> manifolds, std::size_t body_count) {
  colours_.assign(body_count, {});
  colour_of_.resize(manifolds.size());
  places_.assign(64, 0);
  for (std::size_t i = 0; i < manifolds.size(); ++i) {
    const std::uint32_t a = manifolds[i].body_a, b = manifolds[i].body_b;
    const bool moves_a = work_.motions[a].inverse_mass > 0, moves_b = work_.motions[b].inverse_mass > 0;
    const std::uint32_t kind = moves_a && moves_b ? 0 : 1;
    Colours &first = colours_[moves_a ? a : b], &second = colours_[moves_b ? b : a];
    const std::uint32_t used = first.used[kind] | second.used[kind], bit = ~used & (used + 1);
    auto colour = static_cast<std::uint32_t>(std::countr_zero(bit));
    first.used[kind] |= bit;
    second.used[kind] |= bit;
    if (bit == 0) [[unlikely]] {
      first.extra[kind] = second.extra[kind] = math::max(first.extra[kind], second.extra[kind]) + 1;
      colour = 31 + first.extra[kind];
      places_.resize(math::max<std::size_t>(places_.size(), 2 * colour + 2));
    }
    ++places_[colour_of_[i] = 2 * colour + kind];
  }

  const auto lanes = static_cast<std::uint32_t>(HWY_DYNAMIC_DISPATCH(lane_count)());
  std::uint32_t end = 0;
  for (std::size_t kind = 0; kind < 2; ++kind) {
    work_.first_of_walls = end;
    for (std::size_t colour = kind; colour < places_.size(); colour += 2) {
      end += (std::exchange(places_[colour], end) + lanes - 1) & ~(lanes - 1);
    }
  }
  work_.order.assign(end, static_cast<std::uint32_t>(manifolds.size()));
  for (std::uint32_t i = 0; i < manifolds.size(); ++i) work_.order[places_[colour_of_[i]]++] = i;
}

void ContactSolver::begin(AwakeBodies& bodies, std::vector<Manifold>& manifolds, List<BodyContact>& contacts,
                          const Tuning& tuning) {
  work_.tuning = tuning;
  work_.motions = bodies.motions.data();
  sort_into_colours(std::span{manifolds}.first(contacts.size()), bodies.end());
  // Spare lanes get a contact that does nothing, and the centres are loaded two at a time.
  manifolds[contacts.size()] = {};
  new (contacts.end()) BodyContact;
  bodies.centers.emplace_back();
  work_.centers = bodies.centers.data();
  work_.manifolds = manifolds.data();
  work_.contacts = contacts.data();
  HWY_DYNAMIC_DISPATCH(begin_contacts)(work_);
}

void ContactSolver::solve() { HWY_DYNAMIC_DISPATCH(solve_contacts)(work_); }
void ContactSolver::relax() { HWY_DYNAMIC_DISPATCH(relax_contacts)(work_); }
void ContactSolver::end() { HWY_DYNAMIC_DISPATCH(end_contacts_work)(work_); }

}  // namespace orrery::detail
#endif
