#include "orrery/archive/detail/matching.hpp"

#include <algorithm>
#include <tuple>

#include "orrery/core/error.hpp"
#include "orrery/world/detail/terms.hpp"

namespace orrery::archive {
namespace {

/// 0 for types that look the same, and more the more they differ.
std::size_t distance(const StoredType& stored, const TypeInfo& type) {
  const auto is_same = [](const StoredType* was, const TypeInfo* is) { return !was || was->name == is->name; };
  if (stored.item) {
    return stored.item_count == type.item_count && is_same(stored.item, &type.item()) ? 0 : 1;
  }
  const std::vector<const MemberInfo*> matches = match_members(stored, type);
  std::size_t left = 2 * (stored.members.size() + type.members.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (matches[i]) left -= is_same(stored.members[i].type, matches[i]->type) ? 4 : 3;
  }
  return left;
}

}  // namespace

std::vector<const MemberInfo*> match_members(const StoredType& stored, const TypeInfo& type) {
  std::vector<const MemberInfo*> matches(stored.members.size());
  const auto match_of = [&](std::string_view name) {
    const auto found = std::ranges::find(stored.members, name, &StoredMember::name);
    return found == stored.members.end() ? nullptr : &matches[static_cast<std::size_t>(found - stored.members.begin())];
  };

  std::vector<const MemberInfo*> unmatched;
  for (const MemberInfo& member : type.members) {
    const MemberInfo** match = match_of(member.name);
    if (match) *match = &member;
    if (!match) unmatched.push_back(&member);
  }
  // A file that lacks a member's name is from before its renaming. So the old name means that member, even if another
  // has the name now; and that one in turn looks for what it was called.
  for (std::size_t i = 0; i < unmatched.size(); ++i) {
    const MemberInfo* const member = unmatched[i];
    for (const std::string_view old_name : member->attributes.old_names) {
      const MemberInfo** match = match_of(old_name);
      if (!match || (*match && (*match)->name != old_name)) continue;
      if (*match) unmatched.push_back(*match);
      *match = member;
      break;
    }
  }
  return matches;
}

bool has_member_in_common(const StoredType& stored, const TypeInfo& type) {
  return std::ranges::any_of(match_members(stored, type), std::identity{});
}

const TypeInfo* match_type(const StoredType& stored, const std::vector<const TypeInfo*>& declared, bool for_component) {
  const std::vector<const TypeInfo*> components = detail::noted_components();
  using Rank = std::tuple<bool, bool, std::size_t, bool, bool>;
  std::vector<std::pair<Rank, const TypeInfo*>> ranked;
  for (const TypeInfo* type : types_called(stored.name)) {
    if (type->kind != stored.kind) continue;
    const bool is_declared = std::ranges::count(declared, type) > 0,
               is_component = std::ranges::count(components, type) > 0;
    const std::size_t apart = distance(stored, *type);
    // Otherwise it only happens to have the name of a type that is gone.
    if (is_declared || is_component || apart == 0 || has_member_in_common(stored, *type)) {
      const bool is_meant = (type->name == stored.name) == stored.has_reused_name;
      ranked.emplace_back(Rank{for_component && !is_component, !is_meant, apart, !is_declared, !is_component}, type);
    }
  }
  std::ranges::sort(ranked);
  if (ranked.size() > 1 && ranked[0].first == ranked[1].first) {
    fail(concat("the program has two types called ", stored.name, " that are equally like the stored one; rename one"));
  }
  return ranked.empty() ? nullptr : ranked[0].second;
}

}  // namespace orrery::archive
