#include "orrery/core/name.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "orrery/core/error.hpp"

namespace orrery {
namespace {

struct Dictionary {
  std::mutex mutex;
  std::unordered_map<std::uint64_t, std::string> texts{{0, ""}};
};

/// Never destroyed, so that names work in the destructors of other statics.
Dictionary& dictionary() {
  static auto* const instance = new Dictionary;
  return *instance;
}

using Entry = std::pair<const std::uint64_t, std::string>;

/// Entries met lately, by hash. It lets a name in a hot loop skip the lock.
constinit std::array<std::atomic<const Entry*>, 4096> recent{};

}  // namespace

void Name::remember(std::uint64_t hash, std::string_view text) {
  auto& cached = recent[hash % recent.size()];
  if (const Entry* known = cached.load(std::memory_order_acquire); known && known->second == text) return;

  const std::scoped_lock lock{dictionary().mutex};
  const Entry& known = *dictionary().texts.try_emplace(hash, text).first;
  if (known.second != text)
    fail(concat("the names \"", known.second, "\" and \"", text, "\" have the same hash; rename one"));
  cached.store(&known, std::memory_order_release);
}

bool Name::is_known(std::string_view text) {
  const std::scoped_lock lock{dictionary().mutex};
  const auto found = dictionary().texts.find(hash_text(text));
  return found != dictionary().texts.end() && found->second == text;
}

std::string_view Name::view() const {
  auto& cached = recent[hash_ % recent.size()];
  if (const Entry* known = cached.load(std::memory_order_acquire); known && known->first == hash_) return known->second;

  const std::scoped_lock lock{dictionary().mutex};
  const auto found = dictionary().texts.find(hash_);
  require(found != dictionary().texts.end(), "that Name was not made from text");
  cached.store(&*found, std::memory_order_release);
  return found->second;
}

}  // namespace orrery
