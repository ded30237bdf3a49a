#pragma once

#include "orrery/core/type_info.hpp"

namespace orrery::archive {

/// Makes in `into` the change that led from `before` to `after`, and leaves the rest of it alone. All three are of that
/// type. A list's items are followed by value as they move, and by position where they have changed.
void merge_change(const TypeInfo& type, void* into, const void* before, const void* after);

}  // namespace orrery::archive
