#include "orrery/world/detail/terms.hpp"

#include <mutex>

#include "orrery/core/detail/type_index.hpp"

namespace orrery::detail {
namespace {

/// Made on first use, which may come before `main`.
std::mutex& components_mutex() {
  static std::mutex mutex;
  return mutex;
}

std::vector<const TypeInfo*>& components() {
  static std::vector<const TypeInfo*> types;
  return types;
}

}  // namespace

std::uint32_t note_component(const TypeInfo& type) {
  const std::scoped_lock lock{components_mutex()};
  components().push_back(&type);
  components().insert(components().end(), type.needs.begin(), type.needs.end());
  return type.index;
}

std::vector<const TypeInfo*> noted_components() {
  const std::scoped_lock lock{components_mutex()};
  return components();
}

TermList::TermList(std::initializer_list<Term> listed) : index(next_index<TermList>()), terms(listed) {}

}  // namespace orrery::detail
