#pragma once

#include <span>
#include <vector>

#include "orrery/physics/detail/awake_bodies.hpp"
#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/manifold.hpp"

namespace orrery::detail {

/// What the vector code works on.
struct ContactWork {
  Tuning tuning;
  Motion* motions = nullptr;
  const Vec2* centers = nullptr;
  const Manifold* manifolds = nullptr;
  BodyContact* contacts = nullptr;
  /// A contact for each lane of each batch. No two of a batch move the same body.
  std::vector<std::uint32_t> order;
  std::size_t first_of_walls = 0;  ///< In `order`. From there on, one side of each cannot move.

  struct alignas(64) Line {
    std::array<float, 16> floats;
  };
  std::vector<Line> batches;
};

/// Solves contacts by sequential impulses. They are sorted into colours, within which none shares a moving body with
/// another, so that the result is the same however many are solved at once.
class ContactSolver {
 public:
  /// Applies the forces that the contacts begin with. Both lists need room for one more, and must stay where they are.
  void begin(AwakeBodies& bodies, std::vector<Manifold>& manifolds, List<BodyContact>& contacts, const Tuning& tuning);
  /// Stops the bodies from going further into each other, and pushes them apart.
  void solve();
  /// Once they have moved, takes back the speed that pushing gave them.
  void relax();
  /// Leaves the forces in the contacts.
  void end();

 private:
  void sort_into_colours(std::span<const Manifold> manifolds, std::size_t body_count);

  /// For one body, among its contacts with bodies that move and with those that do not.
  struct Colours {
    std::array<std::uint32_t, 2> used{};
    std::array<std::uint32_t, 2> extra{};  ///< How many past those 32 it has.
  };

  ContactWork work_;
  std::vector<Colours> colours_;
  std::vector<std::uint32_t> colour_of_, places_;
};

}  // namespace orrery::detail
