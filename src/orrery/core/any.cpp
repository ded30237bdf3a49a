#include "orrery/core/any.hpp"

#include "orrery/core/detail/pool.hpp"
#include "orrery/core/reflect.hpp"

namespace orrery {

Any::Any(const TypeInfo& type) : type_(&type), value_(detail::pool_allocate(type.size)) { type.construct(value_); }

Any::Any(const TypeInfo& type, const void* value) : type_(&type), value_(detail::pool_allocate(type.size)) {
  copy_construct(type, value_, value);
}

Any::~Any() {
  if (!type_) return;
  if (type_->destroy) type_->destroy(value_, 1);
  detail::pool_free(value_, type_->size);
}

}  // namespace orrery
