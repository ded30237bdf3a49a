#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "orrery/core/error.hpp"

namespace orrery {
namespace detail {

/// The part of a List that does not depend on its items' type. Items are moved by copying their bytes.
struct RawList {
  void* items = nullptr;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;

  void reserve(std::size_t count, std::size_t item_size);
  /// Frees the memory. The items must have been destroyed.
  void release(std::size_t item_size) noexcept;
};

}  // namespace detail

/// A growable list that components may hold. It copies by value, and its items must be describable.
/// An index out of range is a Fault.
template <class T>
class List {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  List() = default;
  List(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  List(const List& other) { append({other.data(), other.size()}); }
  List(List&& other) noexcept : raw_(std::exchange(other.raw_, {})) {}
  List& operator=(const List& other) {
    if (this != &other) *this = List(other);
    return *this;
  }
  List& operator=(List&& other) noexcept {
    List taken(std::move(other));
    std::swap(raw_, taken.raw_);
    return *this;
  }
  ~List() {
    clear();
    if (raw_.items) raw_.release(sizeof(T));
  }

  std::size_t size() const { return raw_.size; }
  bool empty() const { return raw_.size == 0; }
  T* data() { return static_cast<T*>(raw_.items); }
  const T* data() const { return static_cast<const T*>(raw_.items); }
  T* begin() { return data(); }
  T* end() { return data() + size(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }

  T& operator[](std::size_t index) { return data()[checked(index)]; }
  const T& operator[](std::size_t index) const { return data()[checked(index)]; }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size() - 1]; }
  const T& back() const { return (*this)[size() - 1]; }

  bool contains(const T& wanted) const {
    for (const T& item : *this) {
      if (item == wanted) return true;
    }
    return false;
  }

  void reserve(std::size_t count) {
    if (count > raw_.capacity) [[unlikely]]
      raw_.reserve(count, sizeof(T));
  }

  T& push_back(T item) {
    reserve(size() + 1);
    return *new (data() + raw_.size++) T(std::move(item));
  }

  /// `items` must not be part of this list.
  void append(std::span<const T> items) {
    reserve(size() + items.size());
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (!items.empty()) std::memcpy(end(), items.data(), items.size_bytes());
      raw_.size += static_cast<std::uint32_t>(items.size());
    } else {
      for (const T& item : items) push_back(item);
    }
  }

  /// Puts `item` before the one at `index`, which may equal the size.
  T& insert(std::size_t index, T item) {
    require(index <= size(), "List: the index is out of range");
    reserve(size() + 1);
    std::memmove(static_cast<void*>(data() + index + 1), data() + index, (raw_.size++ - index) * sizeof(T));
    return *new (data() + index) T(std::move(item));
  }

  /// Keeps the order of the rest.
  void erase(std::size_t index) {
    (*this)[index].~T();
    std::memmove(static_cast<void*>(data() + index), data() + index + 1, (--raw_.size - index) * sizeof(T));
  }

  /// Keeps the order of the rest, and returns how many went.
  template <class Test>
  std::size_t erase_if(Test test) {
    std::size_t kept = 0;
    for (T& item : *this) {
      if (!test(std::as_const(item))) std::swap(data()[kept++], item);
    }
    const std::size_t erased = size() - kept;
    truncate(kept);
    return erased;
  }

  void pop_back() { erase(size() - 1); }
  void clear() { truncate(0); }

  void resize(std::size_t count, T filler = T{}) {
    reserve(count);
    while (size() < count) push_back(filler);
    truncate(count);
  }

  friend bool operator==(const List& a, const List& b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }

 private:
  std::size_t checked(std::size_t index) const {
    require(index < size(), "List: the index is out of range");
    return index;
  }

  void truncate(std::size_t count) {
    for (std::size_t i = count; i < size(); ++i) data()[i].~T();
    raw_.size = static_cast<std::uint32_t>(count);
  }

  detail::RawList raw_;
};

}  // namespace orrery
