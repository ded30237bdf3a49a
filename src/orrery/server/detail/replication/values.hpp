#pragma once

#include "orrery/server/detail/replication/bits.hpp"
#include "orrery/server/detail/replication/layout.hpp"

// Whole values, with their lists, text and Anys.

namespace orrery::replication {

/// An Entity or a Level, other than none, within a value.
struct Reference {
  const Leaf* leaf = nullptr;
  std::uint64_t id = 0;
  std::uint32_t position = 0;  ///< Among all of them, none included.
};

/// Sums up what can be seen of values. References stay out of the hash, since what they mean depends on the client.
class Digest {
 public:
  explicit Digest(std::vector<Reference>& references) : references_(references) {}

  /// A hash of a bulky leaf, and 0 for a reference.
  std::uint64_t of(const Leaf& leaf, const void* holder, unsigned depth = 0);
  std::uint64_t of_all(const Layout& layout, const void* value, unsigned depth = 0);
  /// About how many bytes they have come to.
  std::uint32_t weight() const { return weight_; }

 private:
  std::vector<Reference>& references_;
  std::uint32_t weight_ = 0, position_ = 0;
};

class ValueWriter {
 public:
  void put_leaf(BitWriter& out, const Leaf& leaf, const void* holder, unsigned depth = 0);
  /// Leaves that are as in `before` take one bit.
  void put_value(BitWriter& out, const Layout& layout, const void* value, const void* before, unsigned depth = 0);

  /// The client's number for a name, an entity or a level. That of none is 0.
  virtual std::uint64_t to_wire(const Leaf& leaf, std::uint64_t value) = 0;
  virtual std::uint32_t id_of(const Layout& layout) = 0;

 protected:
  ~ValueWriter() = default;
};

class ValueReader {
 public:
  void take_leaf(BitReader& in, const Leaf& leaf, void* holder, unsigned depth = 0);
  void take_value(BitReader& in, const Layout& layout, void* value, const void* before, unsigned depth = 0);

  virtual std::uint64_t from_wire(const Leaf& leaf, std::uint64_t number) const = 0;
  virtual const Layout& take_layout(BitReader& in) const = 0;

 protected:
  ~ValueReader() = default;

  /// The memory that may yet be taken for lists and Anys.
  std::size_t bytes_left_ = 0;

 private:
  void spend(std::size_t count, std::size_t size);
};

}  // namespace orrery::replication
