#pragma once

#include <utility>

#include "orrery/core/describe.hpp"

namespace orrery {

/// One value of any described type, or nothing. It copies by value, and may be part of the state.
/// The value keeps its address when the Any is moved.
class Any {
 public:
  Any() = default;
  /// The type's default value.
  explicit Any(const TypeInfo& type);
  /// A copy of the value at `value`.
  Any(const TypeInfo& type, const void* value);
  template <Described T>
  explicit Any(const T& value) : Any(type_of<T>(), &value) {}

  Any(const Any& other) {
    if (other.type_) *this = Any(*other.type_, other.value_);
  }
  Any(Any&& other) noexcept
      : type_(std::exchange(other.type_, nullptr)), value_(std::exchange(other.value_, nullptr)) {}
  Any& operator=(Any other) noexcept {
    std::swap(type_, other.type_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~Any();

  bool empty() const { return type_ == nullptr; }
  /// Null when empty.
  const TypeInfo* type() const { return type_; }
  void* data() { return value_; }
  const void* data() const { return value_; }

  /// The value if it is a T, otherwise null.
  template <class T>
  T* as() {
    return type_ == &type_of<T>() ? static_cast<T*>(value_) : nullptr;
  }
  template <class T>
  const T* as() const {
    return type_ == &type_of<T>() ? static_cast<const T*>(value_) : nullptr;
  }

 private:
  const TypeInfo* type_ = nullptr;
  void* value_ = nullptr;
};

}  // namespace orrery
