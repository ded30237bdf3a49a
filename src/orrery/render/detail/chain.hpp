#pragma once

#include <memory>
#include <span>
#include <vector>

#include "orrery/scene/shading.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

/// The passes to run on one picture in this frame. Those that were added directly must outlive it.
class Chain {
 public:
  struct Link {
    const RenderPass* pass;
    float strength;  ///< Above 0. It takes the place of the pass's own.
  };

  /// The PassChain of that name, if there is one and it has loaded, and then `passes`.
  void add(const Content& content, Name name, std::span<const RenderPass> passes, float strength);

  std::span<const Link> links() const { return links_; }
  bool empty() const { return links_.empty(); }
  bool has_shader() const;
  /// How far it may spread a picture.
  float reach() const;
  std::uint64_t hash() const;

 private:
  std::vector<Link> links_;
  std::vector<std::shared_ptr<const PassChain>> held_;
};

}  // namespace orrery::detail
