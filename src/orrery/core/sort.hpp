#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "orrery/core/list.hpp"

namespace orrery {
namespace detail {

/// A merge sort. It stays within `items` whatever `less` answers.
template <class T, class Less>
void merge_sort(std::span<T> items, List<T>& scratch, Less& less) {
  constexpr std::size_t short_run = 12;
  if (items.size() <= short_run) {
    for (std::size_t next = 1; next < items.size(); ++next) {
      T item = std::move(items[next]);
      std::size_t place = next;
      for (; place > 0 && less(item, items[place - 1]); --place) items[place] = std::move(items[place - 1]);
      items[place] = std::move(item);
    }
    return;
  }

  const std::size_t half = items.size() / 2;
  merge_sort(items.first(half), scratch, less);
  merge_sort(items.subspan(half), scratch, less);
  if (!less(items[half], items[half - 1])) return;
  for (T& item : items.first(half)) scratch.push_back(std::move(item));
  T *to = items.data(), *right = to + half, *const end = to + items.size();
  for (T* left = scratch.begin(); left != scratch.end();) {
    *to++ = std::move(right != end && less(*right, *left) ? *right++ : *left++);
  }
  scratch.clear();
}

}  // namespace detail

/// Sorts a List, a vector, an array or a span by `less(a, b)`. Equal items keep their order, so the result is the same
/// everywhere, which that of `std::sort` is not. It reuses its memory from call to call.
template <class Items, class Less>
void sort_with(Items&& items, Less less) {
  const std::span all{std::data(items), std::size(items)};
  using Item = typename decltype(all)::value_type;
  thread_local List<Item> spare;
  List<Item> scratch = std::move(spare);  // `less` may itself sort.
  detail::merge_sort(all, scratch, less);
  spare = std::move(scratch);
}

/// The same by rising `key(item)`: `sort_by(targets, [](const Target& target) { return target.distance; })`.
template <class Items, class Key>
void sort_by(Items&& items, Key key) {
  sort_with(items, [&key](const auto& a, const auto& b) { return key(a) < key(b); });
}

}  // namespace orrery
