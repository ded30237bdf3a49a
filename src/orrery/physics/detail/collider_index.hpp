#pragma once

#include <array>
#include <bitset>
#include <cstddef>

#include "orrery/physics/detail/colliders.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/detail/loop.hpp"

namespace orrery::detail {

enum class Asker : std::uint8_t {
  /// One of the engine's: no loop is running, nobody holds a reference, and the order of the pieces matters.
  system,
  /// A game's code, which may yet write through any reference that it has taken in this tick.
  query,
};

/// Keeps a ColliderSet equal to some of a world's colliders, at a cost that follows what has changed.
///
/// Stamps tell when a reference was handed out, not when it is written through. So a span stays *open* from then until
/// a system asks or the tick ends, and open spans are compared with a copy on every update.
class ColliderIndex {
 public:
  /// The survey is of queries for Collider and Transform. A system gets the set that a new index would make.
  void update(const World& world, const Survey& survey, Asker asker);

  const ColliderSet& set() const { return set_; }
  /// For a system, the set is the same as long as this is.
  std::uint64_t rebuilds() const { return rebuilds_; }

 private:
  /// What a shape is made from. All but the last can be compared as bytes.
  enum Source : std::uint8_t { ids, colliders, transforms, sprites, objects, source_count };
  using Sources = std::bitset<source_count>;
  /// Null for a component that the table lacks.
  using Spans = std::array<const Span*, source_count>;

  struct Entry {
    std::uint32_t first_piece = 0, end_piece = 0;
    bool counts = false;
  };

  /// One block, as it was when its pieces were made.
  struct Page {
    const Block* block = nullptr;
    Spans spans{};
    std::array<std::uint64_t, source_count> stamps{};
    Sources open;
    bool disturbed = false;
    std::vector<Entry> entries;
    std::array<std::vector<std::byte>, objects> copies;
    std::vector<Outline> outlines;  ///< By row, as far as the last collider that has one for its shape.
  };

  using Rows = std::bitset<block_rows>;

  static Spans spans_of(const Block& block);
  /// Returns the spans that may have been written since the last update.
  static Sources reopen(Page& page, bool references_ended);
  static Rows changed_rows(const World& world, const Page& page, const Survey::Part& part, Sources suspects);
  static void copy_rows(Page& page, std::uint32_t first, std::uint32_t end);
  void add_row(const World& world, Page& page, const Survey::Part& part, std::uint32_t row);
  /// False if rebuilding is needed, or would be cheaper.
  bool patch(const World& world, const Survey& survey, Asker asker);
  void rebuild(const World& world, const Survey& survey);

  ColliderSet set_;
  std::vector<Page> pages_;
  bool is_whole_ = false;         ///< A Fault may leave it half made.
  std::uint32_t row_pieces_ = 0;  ///< Those after them belong to reshaped entities, and are made anew each time.
  std::size_t searched_ = 0;      ///< About how many pieces outside the tree have been looked at since it was built.
  std::uint64_t tick_ = 0, rebuilds_ = 0;
};

}  // namespace orrery::detail
