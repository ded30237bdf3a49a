#pragma once

#include <unordered_set>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/describe.hpp"

// Described values as bare bytes. Unlike a save they carry no names, since both ends have the same types.

namespace orrery::online {

void put_value(Bytes& out, const TypeInfo& type, const void* value);

template <class T>
void put_value(Bytes& out, const T& value) {
  put_value(out, type_of<T>(), &value);
}

/// Reads the values of one sender. It refuses, with a Fault, whatever is cut short or larger than its bytes could
/// account for, a number that is outside its `range` or not finite, and an enum's value that has no name.
class ValueReader {
 public:
  /// The text of a Name is kept for the life of the program, so a sender may use only so many. With 0, it may use
  /// only those that the program knows already, and any other is read as "?".
  explicit ValueReader(std::size_t most_names) : most_names_(most_names) {}

  /// `into` must hold the type's default.
  void take(archive::ByteReader& in, const TypeInfo& type, void* into);

  template <class T>
  T take(archive::ByteReader& in) {
    T value{};
    take(in, type_of<T>(), &value);
    return value;
  }

 private:
  class Reading;

  std::size_t most_names_;
  std::unordered_set<std::uint64_t> names_;
};

}  // namespace orrery::online
