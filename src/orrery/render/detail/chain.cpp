#include "orrery/render/detail/chain.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"

namespace orrery::detail {

void Chain::add(const Content& content, Name name, std::span<const RenderPass> passes, float strength) {
  if (std::shared_ptr<const PassChain> named = name.empty() ? nullptr : content.fetch<PassChain>(name).value) {
    add(content, {}, named->pass, strength);
    held_.push_back(std::move(named));
  }
  for (const RenderPass& pass : passes) {
    const float both = pass.strength * strength;
    if (both > 0) links_.push_back({&pass, pass.kind == RenderPass::Kind::bloom ? both : math::min(both, 1.0F)});
  }
}

bool Chain::has_shader() const {
  return std::ranges::any_of(links_, [](Link link) { return link.pass->kind == RenderPass::Kind::shader; });
}

float Chain::reach() const {
  using enum RenderPass::Kind;
  float reach = 0;
  for (const auto [pass, strength] : links_) {
    if (pass->radius > 0 && (pass->kind == blur || pass->kind == bloom)) reach += pass->radius * 1.5F;
    if (pass->radius > 0 && pass->kind == shader) reach += pass->radius;
  }
  return reach;
}

std::uint64_t Chain::hash() const {
  std::uint64_t hash = 0;
  for (const auto [pass, strength] : links_) hash = mix(mix(hash, hash_value(*pass)), hash_value(strength));
  return hash;
}

}  // namespace orrery::detail
