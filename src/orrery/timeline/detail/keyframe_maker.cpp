#include "orrery/timeline/detail/keyframe_maker.hpp"

#include <algorithm>

#include "orrery/archive/detail/refusal.hpp"
#include "orrery/archive/save.hpp"

namespace orrery::detail {
namespace {

using archive::Effort;
using archive::Keyframe;
using archive::Packed;

/// A save of this size takes well under a millisecond.
constexpr std::size_t small_save_bytes = 32 << 10;
constexpr std::size_t few_entities = 256;

}  // namespace

bool is_keyframe_due(double work, double played, std::size_t last_bytes, std::size_t all_bytes) {
  // A seek may take `quick_seek` while keyframes come to no more than `cheap_rate` bytes a second. Past that the two
  // share the cost: twice the time to seek for eight times the bytes. A long recording leans ever more to size.
  constexpr double quick_seek = 0.06, cheap_rate = 50, roomy_bytes = 32 << 20;
  constexpr std::size_t most_bytes = default_most_bytes / 2;
  const double slowness = work / quick_seek / (1 + static_cast<double>(all_bytes) / roomy_bytes);
  const double rate = static_cast<double>(last_bytes) / played;
  return all_bytes + last_bytes <= most_bytes && slowness >= 1 && slowness * slowness * slowness >= rate / cheap_rate;
}

void KeyframeMaker::begin(const World& world, const std::vector<Keyframe>& earlier, bool will_wait) {
  const auto latest_base =
      std::find_if(earlier.rbegin(), earlier.rend(), [](const Keyframe& old) { return old.is_base; });
  Packed base = latest_base != earlier.rend() && compresses_ ? latest_base->save : Packed{};
  const bool is_small =
      world.entity_count() <= few_entities && !earlier.empty() && earlier.back().save.raw_size <= small_save_bytes;
  if (will_wait || is_small) {
    std::promise<Result<Keyframe>> at_once;
    at_once.set_value(make(world, base));
    made_ = at_once.get_future();
    return;
  }
  copy_ = world;
  // Where there are no threads, it is made when it is taken.
  made_ = std::async(std::launch::async | std::launch::deferred,
                     [this, like = std::move(base)] { return make(*copy_, like); });
}

Result<Keyframe> KeyframeMaker::make(const World& world, const Packed& base) const {
  Result<Bytes> save = save_world(world, {.compress = false});
  if (!save) return save.errors();
  return archive::guarded<Result<Keyframe>>({}, [&]() -> Keyframe {
    if (!compresses_) return {world.tick(), true, {save->size(), *save}};
    const Effort effort = save->size() <= small_save_bytes ? Effort::thorough : Effort::quick;
    Keyframe alone{world.tick(), true, Packed::of(*save, effort)};
    if (base.stored.empty()) return alone;
    // Once the base is of little help, the keyframes to come do better with a new one.
    Keyframe alike{world.tick(), false, Packed::of(*save, effort, base.unpack())};
    return alike.save.stored.size() < alone.save.stored.size() / 4 * 3 ? alike : alone;
  });
}

}  // namespace orrery::detail
