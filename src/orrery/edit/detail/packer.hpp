#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "orrery/core/type_info.hpp"

namespace orrery::edit {

/// Values in as few bits as their descriptions allow. Each call writes what it is given, or reads into it, so that one
/// function states a format for both.
class Packer {
 public:
  /// Thrown for a value that may not be, and for bits that run out.
  struct Refused {
    std::string why;
  };

  /// To write.
  Packer() = default;
  /// To read.
  explicit Packer(std::vector<bool> bits) : bits_(std::move(bits)), is_reading_(true) {}

  bool is_reading() const { return is_reading_; }
  const std::vector<bool>& bits() const { return bits_; }
  std::size_t bits_left() const { return bits_.size() - at_; }

  // These return what they have written or read.

  /// From the highest bit.
  std::uint64_t fixed(std::uint64_t number, int bit_count);
  bool flag(bool value) { return fixed(value ? 1 : 0, 1) != 0; }
  /// From 0 to `most`.
  std::uint64_t bounded(std::uint64_t number, std::uint64_t most);
  /// Any, with small ones short: those of `free_bits` bits take one more, and each further bit takes two.
  std::uint64_t open(std::uint64_t number, int free_bits);
  /// How many items follow. It is refused if so many could not.
  std::size_t count(std::size_t items, std::size_t item_size);

  void value(const TypeInfo& type, void* value, const MemberInfo* field = nullptr);

 private:
  void integer(const TypeInfo& type, void* value, const MemberInfo* field);
  void real(const TypeInfo& type, void* value, const MemberInfo* field);
  void enumeration(const TypeInfo& type, void* value);
  std::string text(std::string value);

  std::vector<bool> bits_;
  std::size_t at_ = 0, bytes_made_ = 0;
  int depth_ = 0;
  bool is_reading_ = false;
};

/// Of all that decides how a type is packed, and what that means.
std::uint64_t hash_of_packing(const TypeInfo& type);

}  // namespace orrery::edit
