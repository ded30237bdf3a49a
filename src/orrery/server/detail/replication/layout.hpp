#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "orrery/core/any.hpp"
#include "orrery/core/name.hpp"

// What a description lets a client see of a type, as a row of numbers.

namespace orrery::replication {

struct Layout;

/// One innermost field.
struct Leaf {
  enum class Kind : std::uint8_t {
    // These are the same number for every client.
    boolean,
    unsigned_integer,
    signed_integer,
    enumeration,
    exact_float,
    exact_double,
    rounded,
    // Each client has numbers of its own for these.
    name,
    entity,
    level,
    // These have no fixed size. A long array counts as a list.
    list,
    text,
    any,
  };

  Kind kind = Kind::boolean;
  Audience viewer = Audience::everyone;
  std::uint32_t offset = 0, size = 0;
  const TypeInfo* type = nullptr;
  double step = 0, steps_in_one = 0;
  const Layout* item = nullptr;

  bool is_number() const { return kind <= Kind::rounded; }
  bool is_reference() const { return kind == Kind::entity || kind == Kind::level; }
  bool is_bulky() const { return kind >= Kind::list; }

  const void* in(const void* holder) const { return static_cast<const std::byte*>(holder) + offset; }
  void* in(void* holder) const { return static_cast<std::byte*>(holder) + offset; }

  /// The bytes of one that is not bulky.
  std::uint64_t bits_in(const void* holder) const {
    const auto as = [this, holder](auto bits) -> std::uint64_t {
      return std::memcpy(&bits, in(holder), sizeof bits), bits;
    };
    return size == 4   ? as(std::uint32_t{})
           : size == 8 ? as(std::uint64_t{})
           : size == 1 ? as(std::uint8_t{})
                       : as(std::uint16_t{});
  }
  /// For one that is not bulky. NaN gives 0, infinity the largest number, and a Name that only the server has, none.
  std::uint64_t get(const void* holder) const;
  /// A number that `get` cannot give is a Fault.
  void set(void* holder, std::uint64_t number) const;
};

struct Layout {
  const TypeInfo* type = nullptr;
  Audience viewer = Audience::everyone;
  /// Whether the viewer is told of a component or cue of this type at all.
  bool is_seen = false;
  bool is_bulky = false, has_references = false;
  std::vector<Leaf> leaves;
  Any sample;                           ///< The type's default.
  std::vector<std::uint64_t> defaults;  ///< Its leaves, but 0 for references and bulky ones.
};

/// Of a component, a cue or an Any's value. It lasts as long as the program.
const Layout& layout_of(const TypeInfo& type, Audience viewer);

/// The components that a client has of one entity.
struct Shape {
  std::vector<const Layout*> parts;
  /// Where each part's leaves start in the row of all, and then where that ends. Bulky parts come last.
  std::vector<std::uint32_t> firsts;
  std::uint32_t flat_parts = 0;

  /// The parts must be in that order.
  explicit Shape(std::vector<const Layout*> layouts = {});

  std::uint32_t flat_leaves() const { return firsts[flat_parts]; }
  /// The number of parts if there is none such.
  std::size_t index_of(const Layout* part) const;
  bool has(const TypeInfo& type) const;
};

/// Empty if it is a path with a folder called `server` in it.
Name public_name(Name name);

}  // namespace orrery::replication
