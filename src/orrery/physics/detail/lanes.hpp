// Vector helpers. A file that Highway compiles once for each target includes this after <hwy/highway.h>.
// Nothing here is fused or approximate, so the width never reaches a result.

#if defined(ORRERY_PHYSICS_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ORRERY_PHYSICS_LANES
#undef ORRERY_PHYSICS_LANES
#else
#define ORRERY_PHYSICS_LANES
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t lanes = hn::MaxLanes(Tag{});

HWY_INLINE Floats all(float value) { return hn::Set(Tag{}, value); }
HWY_INLINE Floats load(const float* values) { return hn::LoadU(Tag{}, values); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, Tag{}, to); }
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }

// Only x86's own minimum and maximum treat signed zeros and NaNs as these comparisons do.
HWY_INLINE Floats lesser(Floats a, Floats b) {
  return HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3 ? hn::Min(a, b) : pick(a < b, a, b);
}
HWY_INLINE Floats greater(Floats a, Floats b) {
  return HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3 ? hn::Max(a, b) : pick(a > b, a, b);
}

/// Four floats in a row from each lane's record.
struct Four {
  Floats x, y, z, w;
};

#if HWY_TARGET == HWY_SCALAR

template <class Where>
HWY_INLINE Four gather(Where where) {
  const auto* from = reinterpret_cast<const float*>(where(0));
  return {load(from), load(from + 1), load(from + 2), load(from + 3)};
}

template <class Where>
HWY_INLINE void scatter(const Four& four, Where where) {
  auto* to = reinterpret_cast<float*>(where(0));
  store(four.x, to), store(four.y, to + 1), store(four.z, to + 2), store(four.w, to + 3);
}

#else

/// Within each 128 bits.
HWY_INLINE Four transposed(const Four& in) {
  const Tag floats;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto a = hn::BitCast(pairs, hn::InterleaveLower(floats, in.x, in.y));
  const auto b = hn::BitCast(pairs, hn::InterleaveLower(floats, in.z, in.w));
  const auto c = hn::BitCast(pairs, hn::InterleaveUpper(floats, in.x, in.y));
  const auto d = hn::BitCast(pairs, hn::InterleaveUpper(floats, in.z, in.w));
  return {hn::BitCast(floats, hn::InterleaveLower(pairs, a, b)), hn::BitCast(floats, hn::InterleaveUpper(pairs, a, b)),
          hn::BitCast(floats, hn::InterleaveLower(pairs, c, d)), hn::BitCast(floats, hn::InterleaveUpper(pairs, c, d))};
}

/// The records of every fourth lane from `first` on, side by side.
template <std::size_t first, class Part, class Where>
HWY_INLINE hn::Vec<Part> load_records(Part part, Where where) {
  if constexpr (hn::MaxLanes(Part{}) == 4) {
    return hn::LoadU(part, reinterpret_cast<const float*>(where(first)));
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, load_records<first + hn::MaxLanes(hn::Half<Part>{})>(half, where),
                       load_records<first>(half, where));
  }
}

template <std::size_t first, class Part, class Where>
HWY_INLINE void store_records(Part part, hn::Vec<Part> records, Where where) {
  if constexpr (hn::MaxLanes(Part{}) == 4) {
    hn::StoreU(records, part, reinterpret_cast<float*>(where(first)));
  } else {
    const hn::Half<Part> half;
    store_records<first>(half, hn::LowerHalf(half, records), where);
    store_records<first + hn::MaxLanes(hn::Half<Part>{})>(half, hn::UpperHalf(half, records), where);
  }
}

/// `where(lane)` points at that lane's four floats.
template <class Where>
HWY_INLINE Four gather(Where where) {
  const Tag tag;
  return transposed({load_records<0>(tag, where), load_records<1>(tag, where), load_records<2>(tag, where),
                     load_records<3>(tag, where)});
}

/// Lanes that share a record must agree on it.
template <class Where>
HWY_INLINE void scatter(const Four& four, Where where) {
  const Four records = transposed(four);
  store_records<0>(Tag{}, records.x, where);
  store_records<1>(Tag{}, records.y, where);
  store_records<2>(Tag{}, records.z, where);
  store_records<3>(Tag{}, records.w, where);
}

#endif

}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
