#pragma once

#include <algorithm>
#include <functional>

#include "orrery/logic/detail/navigation/floor.hpp"

namespace orrery::nav {

/// The nodes that a search has come to, and the order in which to settle them. Starting afresh costs nothing.
class Frontier {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Visit {
    Effort effort = 0;
    Int2 node;
    std::uint32_t parent = none;  ///< The number of the visit before.
    std::uint32_t rank = 0;       ///< From 1, in the order of settling; 0 until then.
    std::uint32_t arrival = 0;    ///< The direction of the last step.
  };

  void restart(const Lattice& lattice) {
    if (numbers_.size() < lattice.count()) numbers_.resize(lattice.count());
    lattice_ = lattice;
    visits_.clear();
    heap_.clear();
    settled_ = 0;
  }

  const Visit& operator[](std::uint32_t number) const { return visits_[number]; }
  std::uint32_t settled() const { return settled_; }
  /// Null if the search has not come to it.
  const Visit* find(Int2 node) const {
    const std::uint32_t number = numbers_[lattice_.index_of(node)];
    return number < visits_.size() && visits_[number].node == node ? &visits_[number] : nullptr;
  }

  /// Keeps it if it is the best way yet to its node. `estimate()` gives the least effort that is still to come.
  template <class Estimate>
  void offer(const Visit& visit, Estimate estimate) {
    const Visit* known = find(visit.node);
    if (known && known->effort <= visit.effort) return;
    std::uint32_t& number = numbers_[lattice_.index_of(visit.node)];
    if (known) {
      visits_[number] = visit;
    } else {
      number = static_cast<std::uint32_t>(visits_.size());
      visits_.push_back(visit);
    }
    // No two keys are equal, so every heap gives the same order. Of equal efforts, the latest found comes first.
    heap_.push_back((visit.effort + estimate()) * most_nodes + (last_number - number));
    std::ranges::push_heap(heap_, std::greater{});
  }

  /// The number of the most promising visit that was not settled, or none.
  std::uint32_t settle() {
    while (!heap_.empty()) {
      const auto number = static_cast<std::uint32_t>(last_number - heap_.front() % most_nodes);
      std::ranges::pop_heap(heap_, std::greater{});
      heap_.pop_back();
      if (visits_[number].rank != 0) continue;
      visits_[number].rank = ++settled_;
      return number;
    }
    return none;
  }

 private:
  static constexpr std::uint64_t last_number = most_nodes - 1;

  Lattice lattice_;
  std::vector<Visit> visits_;
  std::vector<std::uint32_t> numbers_;  ///< By node. Those that earlier searches left point to other nodes' visits.
  std::vector<std::uint64_t> heap_;
  std::uint32_t settled_ = 0;
};

}  // namespace orrery::nav
