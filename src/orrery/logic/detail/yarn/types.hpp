#pragma once

#include <map>
#include <string>
#include <vector>

#include "orrery/logic/detail/yarn/script.hpp"

namespace orrery::yarn {

struct Enum {
  std::string name;
  std::vector<std::pair<std::string, Datum>> cases;  ///< Never empty.

  /// Null if it has no such case.
  const Datum* find(std::string_view wanted) const;
  std::string why_no_case(std::string_view wanted) const;
};

using Enums = std::map<std::string, Enum, std::less<>>;

/// Adds what an `<<enum>>` declares.
void add_enum(Enums& enums, const Statement& declaration, Name file, Findings& findings);

struct Type {
  DatumKind kind = DatumKind::none;  ///< None while it is not known. For an enum, that of its values.
  const Enum* enumeration = nullptr;

  bool is_known() const { return kind != DatumKind::none; }
  std::string name() const { return enumeration ? concat("a ", enumeration->name) : std::string{kind_name(kind)}; }
  /// What a variable that nothing declares starts as.
  Datum zero() const { return enumeration ? enumeration->cases.front().second : Datum{.kind = kind}; }
  bool operator==(const Type&) const = default;
};

/// Types, of which some are known so far only to be the same as others.
class Unknowns {
 public:
  using Id = std::size_t;

  Id add(Type type = {});
  Type type_of(Id id) { return entries_[root_of(id)].type; }
  /// False, and nothing changes, if they are known to differ.
  bool equate(Id a, Id b);

 private:
  struct Entry {
    Id parent;
    Type type;
  };

  Id root_of(Id id);

  std::vector<Entry> entries_;
};

}  // namespace orrery::yarn
