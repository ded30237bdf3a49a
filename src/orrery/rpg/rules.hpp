#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "orrery/logic/connection.hpp"

// A game's rules: definitions of many kinds, by name. They are the tables of the TOML files in its `rules` folder, such
// as `[item.sword]`, and what code has given to `define`.

namespace orrery::rpg {

/// The kinds of definition that the stock features have. A definition's struct names its own as `Kind`.
namespace kind {
// NOLINTBEGIN(readability-identifier-naming): they are spelt as the tables are.
#define ORRERY_RULE_KIND(tag) \
  struct tag {};              \
  ORRERY_DESCRIBE(tag)
ORRERY_RULE_KIND(stat);
ORRERY_RULE_KIND(trait);
ORRERY_RULE_KIND(race);
ORRERY_RULE_KIND(actor_class);
ORRERY_RULE_KIND(faction);
ORRERY_RULE_KIND(damage);
ORRERY_RULE_KIND(weapon);
ORRERY_RULE_KIND(style);
ORRERY_RULE_KIND(status);
ORRERY_RULE_KIND(ability);
ORRERY_RULE_KIND(shot);
ORRERY_RULE_KIND(area);
ORRERY_RULE_KIND(ground);
ORRERY_RULE_KIND(swarm);
ORRERY_RULE_KIND(item);
ORRERY_RULE_KIND(slot);
ORRERY_RULE_KIND(loot);
ORRERY_RULE_KIND(shop);
ORRERY_RULE_KIND(quest);
#undef ORRERY_RULE_KIND
// NOLINTEND(readability-identifier-naming)
}  // namespace kind

/// The name of a definition. It is checked wherever a file gives it. In a save it may outlive its definition.
template <class Kind>
struct Ref {
  Name name;

  explicit operator bool() const { return !name.empty(); }
  bool operator==(const Ref&) const = default;
};
ORRERY_DESCRIBE_TEMPLATE(Ref, name);

// The next three are for definitions alone, and are compiled with them. See formulas.hpp.

/// A number, or an expression that gives one.
struct Amount {
  Name source;
};
ORRERY_DESCRIBE(Amount, source);

/// A condition. An empty one holds.
struct Test {
  Name source;
};
ORRERY_DESCRIBE(Test, source);

/// Lines of wiring, which run at once and in order.
struct Script {
  List<Name> lines;
};
ORRERY_DESCRIBE(Script, lines);

/// A path from the game's folder. Loading checks that the file is there.
struct FileName {
  Name name;

  bool operator==(const FileName&) const = default;
};
ORRERY_DESCRIBE(FileName, name);

/// The same for a prefab.
struct PrefabName {
  Name name;

  bool operator==(const PrefabName&) const = default;
};
ORRERY_DESCRIBE(PrefabName, name);

/// Both ends are included. A definition's file may give one number for both.
struct WholeRange {
  std::int32_t least = 0, most = 0;
};
ORRERY_DESCRIBE(WholeRange, least, most);

struct Icon {
  FileName sheet;
  std::uint16_t frame = 0;
};
ORRERY_DESCRIBE(Icon, sheet, frame);

/// Content, under the empty name.
class Rules {
 public:
  /// Null if there is none.
  template <class T>
  const T* find(Name name) const {
    return static_cast<const T*>(find(type_of<T>(), name));
  }
  template <class T>
  const T* find(Ref<typename T::Kind> ref) const {
    return find<T>(ref.name);
  }
  /// Those of code first, and then by file and line.
  template <class T>
  std::span<const Name> names() const {
    return names(type_of<T>());
  }

  struct Formula {
    script::Expression expression;
    std::optional<float> constant;
    List<Name> uses;  ///< The stats that it names.
  };
  /// A Fault unless a definition has it.
  const Formula& formula(Name source) const;
  std::span<const script::Connection> lines(Name source) const;
  /// What the slots of formulas' names stand for.
  std::span<const Name> words() const { return words_; }

  std::uint64_t hash() const { return hash_; }

 private:
  friend class RuleLoader;

  static std::uint64_t key_of(const TypeInfo& type, Name name) { return name.hash() + type.index; }
  const void* find(const TypeInfo& type, Name name) const {
    if (name.empty()) return nullptr;
    const auto found = definitions_.find(key_of(type, name));
    return found != definitions_.end() ? found->second.data() : nullptr;
  }
  std::span<const Name> names(const TypeInfo& type) const;

  std::unordered_map<std::uint64_t, Any> definitions_;
  std::unordered_map<const TypeInfo*, std::vector<Name>> names_;
  std::unordered_map<Name, Formula> formulas_;
  std::unordered_map<Name, std::vector<script::Connection>> lines_;
  std::vector<Name> words_;
  std::uint64_t hash_ = 0;
};

/// A Fault, with every error, if they do not load. They last for the tick.
const Rules& rules_of(const World& world);

/// What a definition's own check is given, once all have been read.
class RuleCheck {
 public:
  const Rules& rules;
  Name name;

  /// `near` is a key or some text of the definition, whose line is then named.
  void refuse(std::string_view near, std::string message);
  /// Refuses a number that is written out, and is less than 0.
  void refuse_negative(std::string_view key, const Amount& amount);
  /// Refuses it if it leads back to itself, or more than `deepest_rules` deep. `next` gives what a name leads to.
  void refuse_cycles(std::string_view near, const std::function<List<Name>(Name)>& next);

 private:
  friend class RuleLoader;
  RuleCheck(const Rules& all, Name own) : rules(all), name(own) {}

  std::vector<std::pair<std::string, std::string>> refusals_;
};
inline constexpr std::size_t deepest_rules = 16;

namespace detail {
struct RuleKind {
  std::string table;
  const TypeInfo *type, *ref;
  std::function<void(const void* definition, RuleCheck&)> check;
};
void add_kind(Game& game, RuleKind kind);
void define(Game& game, Name name, Any definition);
void check_argument(Game& game, std::string_view function, std::size_t index, const TypeInfo& ref);
}  // namespace detail

/// Lets files define a T as `[table.NAME]`. The keys of a field called `gives` or `deals` are written as the table's
/// own.
template <class T>
void add_rule_kind(Game& game, std::string_view table, void (*check)(const T&, RuleCheck&) = nullptr) {
  detail::add_kind(game, {std::string{table}, &type_of<T>(), &type_of<Ref<typename T::Kind>>(),
                          [check](const void* definition, RuleCheck& checking) {
                            if (check) check(*static_cast<const T*>(definition), checking);
                          }});
}

/// A definition from code, for a game that has its feature. A file that has one of that name changes its fields.
template <class T>
void define(Game& game, Name name, const T& definition) {
  detail::define(game, name, Any{definition});
}

/// Has an argument of an expressions' function checked as a Ref, wherever data spells it out. The first is 0.
template <class Kind>
void check_argument(Game& game, std::string_view function, std::size_t index) {
  detail::check_argument(game, function, index, type_of<Ref<Kind>>());
}

/// What players are shown for a definition: its title, or else its name with capitals and spaces.
std::string title_of(const Text& title, Name name);

}  // namespace orrery::rpg
