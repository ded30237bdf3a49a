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

/// The part of a List that does not depend on its items' type.
struct RawList {
  void* items = nullptr;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;

  /// Moves the items by copying their bytes.
  void reserve(std::size_t count, std::size_t item_size);
  /// Frees the memory. The items must have been destroyed.
  void release(std::size_t item_size) noexcept;
};

}  // namespace detail

/// A growable list that components may hold. It copies by value.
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
    if (count <= raw_.capacity) [[likely]]
      return;
    if constexpr (std::is_trivially_copyable_v<T>) {
      raw_.reserve(count, sizeof(T));
    } else {
      List grown;
      grown.raw_.reserve(count > 2 * size() ? count : 2 * size(), sizeof(T));
      for (T& item : *this) new (grown.data() + grown.raw_.size++) T(std::move(item));
      std::swap(raw_, grown.raw_);
    }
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
    if (index == size()) return push_back(std::move(item));
    push_back(std::move(back()));
    for (T* place = end() - 2; place != data() + index; --place) *place = std::move(place[-1]);
    return data()[index] = std::move(item);
  }

  /// Keeps the order of the rest.
  void erase(std::size_t index) {
    for (T* place = data() + checked(index); place + 1 != end(); ++place) *place = std::move(place[1]);
    truncate(size() - 1);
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

  void resize(std::size_t count, T filler = T{}) {  // NOLINT(performance-unnecessary-value-param): it may be an item.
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
