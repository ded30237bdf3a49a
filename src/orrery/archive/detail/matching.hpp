#pragma once

#include <vector>

#include "orrery/archive/detail/schema.hpp"

// Finds today's types and members for those of a file.

namespace orrery::archive {

/// For each stored member, the member of `type` that it has become, or null.
std::vector<const MemberInfo*> match_members(const StoredType& stored, const TypeInfo& type);
bool has_member_in_common(const StoredType& stored, const TypeInfo& type);

/// The type that has the stored one's name, or had it; null if there is none. Of several it is the one that is most
/// like it, and then one of `declared`; but for a component, the program's components come before all else. It refuses
/// the data if that still leaves several.
const TypeInfo* match_type(const StoredType& stored, const std::vector<const TypeInfo*>& declared, bool for_component);

}  // namespace orrery::archive
