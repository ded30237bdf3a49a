#include "orrery/logic/detail/yarn/types.hpp"

#include <algorithm>

namespace orrery::yarn {
namespace {

constexpr std::size_t most_cases = 1000;

/// What is wrong with a case, if anything.
std::string add_case(Enum& whole, const Statement& written, bool has_values) {
  if (whole.find(written.name)) return concat(whole.name, " already has a case ", written.name);
  if (written.values.empty() == has_values) return "give every case of an enum a value, or none of them";
  Datum value = Datum::of(whole.cases.size());
  if (has_values) {
    value = written.values[0].constant;
    if (value.kind != DatumKind::number && value.kind != DatumKind::text)
      return "a case's value is a plain number, or text in quotes";
  }
  for (const auto& [name, other] : whole.cases) {
    if (other.kind != value.kind) return "the values of an enum are all numbers, or all text";
    if (equal(other, value)) return concat("the case ", name, " has this value too");
  }
  whole.cases.emplace_back(written.name, std::move(value));
  return {};
}

}  // namespace

const Datum* Enum::find(std::string_view wanted) const {
  const auto found = std::ranges::find_if(cases, [&](const auto& each) { return each.first == wanted; });
  return found != cases.end() ? &found->second : nullptr;
}

std::string Enum::why_no_case(std::string_view wanted) const {
  std::vector<std::string_view> names;
  names.reserve(cases.size());
  for (const auto& each : cases) names.emplace_back(each.first);
  return concat(name, " has no case ", wanted, did_you_mean(wanted, names));
}

void add_enum(Enums& enums, const Statement& declaration, Name file, Findings& findings) {
  if (declaration.name.empty()) return;
  if (declaration.body.empty() || declaration.body.size() > most_cases)
    return findings.error(file, declaration.line,
                          concat("an enum has from 1 to ", most_cases, " lines of <<case Name>>"));
  Enum whole{declaration.name};
  for (const Statement& written : declaration.body) {
    if (std::string why = add_case(whole, written, !declaration.body[0].values.empty()); !why.empty())
      findings.error(file, written.line, std::move(why));
  }
  if (!whole.cases.empty() && !enums.emplace(declaration.name, std::move(whole)).second)
    findings.error(file, declaration.line, concat("there already is an enum called ", declaration.name));
}

Unknowns::Id Unknowns::add(Type type) {
  entries_.push_back({entries_.size(), type});
  return entries_.size() - 1;
}

Unknowns::Id Unknowns::root_of(Id id) {
  for (; entries_[id].parent != id; id = entries_[id].parent)
    entries_[id].parent = entries_[entries_[id].parent].parent;
  return id;
}

bool Unknowns::equate(Id a, Id b) {
  Entry &first = entries_[root_of(a)], &second = entries_[root_of(b)];
  if (first.type.is_known() && second.type.is_known()) return first.type == second.type;
  if (!first.type.is_known()) first.type = second.type;
  second.parent = first.parent;
  return true;
}

}  // namespace orrery::yarn
