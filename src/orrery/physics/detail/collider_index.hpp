#pragma once

#include <array>
#include <bitset>
#include <cstddef>

#include "orrery/physics/detail/colliders.hpp"
#include "orrery/world/detail/loop.hpp"

namespace orrery::detail {

enum class Asker : std::uint8_t {
  /// One of the engine's: no loop is running, and nobody holds a reference.
  system,
  /// A game's code, which may yet write through any reference that it has taken in this tick.
  query,
};

/// At least all that has come into an index, gone from it or changed in it.
struct ColliderChanges {
  bool are_unknown = true;  ///< Anything may have.
  std::vector<Box> areas;
  std::vector<Entity> arrivals;
  std::vector<Entity> islands_left;  ///< Those of the sleeping bodies that went.

  void clear();
};

/// Keeps a ColliderSet equal to some of a world's colliders, at a cost that follows what has changed.
///
/// Stamps tell when a reference was handed out, not when it is written through. So a span stays *open* from then until
/// a system asks or the tick ends, and open spans are compared with a copy on every update.
class ColliderIndex {
 public:
  /// The survey is of queries for Collider and Transform.
  void update(const World& world, const Survey& survey, Asker asker);

  const ColliderSet& set() const { return set_; }
  /// The set is the same as long as this is.
  std::uint64_t version() const { return version_; }

  /// Since whoever follows them last cleared them.
  ColliderChanges changes;

 private:
  /// What a row is made from. Those before `first_hashed` can be compared as bytes.
  enum Source : std::uint8_t {
    ids,
    colliders,
    transforms,
    sprites,
    bodies,
    sleepers,
    objects,
    outlines,
    extras,
    source_count,
    first_hashed = objects,
  };
  using Sources = std::bitset<source_count>;
  /// Null for a component that the table lacks.
  using Spans = std::array<const Span*, source_count>;

  struct Entry {
    ColliderSet::Handle pieces = ColliderSet::none;
    bool counts = false;
    std::uint64_t hash = 0;
  };

  /// One block, as it was when its pieces were made.
  struct Page {
    const Block* block = nullptr;
    Spans spans{};
    std::array<std::uint64_t, source_count> stamps{};
    Sources open;
    bool disturbed = false;
    std::vector<Entry> entries;
    std::array<std::vector<std::byte>, first_hashed> copies;
  };

  using Rows = std::bitset<block_rows>;

  static Page page_of(const Block& block);
  /// Returns the spans that may have been written since the last update.
  static Sources reopen(Page& page, bool references_ended);
  static std::uint64_t hash_row(const Page& page, std::uint32_t row);
  static Rows changed_rows(const World& world, const Page& page, const Survey::Part& part, Sources suspects);
  /// Follows the rows in which nothing but the Transform has changed, and adds those that it cannot to `changed`.
  void move_rows(Page& page, Rows& changed);
  void remove_row(Page& page, std::uint32_t row);
  void add_row(const World& world, Page& page, const Survey::Part& part, std::uint32_t row);
  void line_up_pages(const Survey& survey);
  void update_page(const World& world, Page& page, const Survey::Part& part);

  ColliderSet set_;
  std::vector<Page> pages_;
  bool is_whole_ = true;  ///< A Fault may leave it half made.
  /// Those of entities that a loop has reshaped, which are made anew each time.
  std::vector<ColliderSet::Handle> reshaped_;
  std::uint64_t tick_ = 0, version_ = 0;
};

}  // namespace orrery::detail
