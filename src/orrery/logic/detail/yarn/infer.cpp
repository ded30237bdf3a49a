// Yarn's typing: a variable that nothing declares has the type that its uses imply.

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/analysis.hpp"
#include "orrery/logic/detail/yarn/text.hpp"
#include "orrery/logic/detail/yarn/types.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::yarn {
namespace {

using script::Operator;

class Inference {
 public:
  Inference(Analysis& analysis, const Content& content)
      : analysis_(analysis), findings_(analysis.findings), content_(content), setup_(Setup::of(content)) {}

  void run() {
    for (const auto& [name, global] : analysis_.globals.entries)
      variables_[name] = {.type = of_kind(global.initial.kind), .origin = Origin::game};
    visit_all([this](Statement& each) {
      if (each.kind == Statement::Kind::enumeration) add_enum(enums_, each, at_.file, findings_);
    });
    visit_all([this](Statement& each) {
      if (each.kind == Statement::Kind::declare) declare(each);
    });
    for (NodeSource& node : analysis_.nodes) {
      for (Condition& condition : node.conditions) {
        at_ = {node.file, condition.line};
        constrain(condition);
      }
    }
    visit_all([this](Statement& each) { constrain(each); });

    resolve_cases();
    for (const auto& [syntax, type, site] : stand_ins_) {
      const Type found = types_.type_of(type);
      *syntax = Syntax::of_constant(found.is_known() ? found.zero() : Datum::of(0));
    }
    define_stored();
    for (const auto& [name, variable] : variables_) define_computed(name, 0);
    doubt_implied();
  }

 private:
  using Id = Unknowns::Id;

  enum class Origin : std::uint8_t { implied, game, stored, computed };

  struct Site {
    Name file;
    int line = 0;
  };

  struct Variable {
    Id type = 0;
    Origin origin = Origin::implied;
    Site site;
    const Syntax* value = nullptr;
    bool is_set = false, is_read = false, is_being_defined = false;
  };

  /// A part of an expression that becomes a constant once its type is known.
  struct Pending {
    Syntax* syntax;
    Id type;
    Site site;
  };

  template <class Visit>
  void visit_all(const Visit& visit) {
    for (NodeSource& node : analysis_.nodes) {
      each_statement(node.body, [&](Statement& statement) {
        at_ = {node.file, statement.line};
        if (!findings_.is_full()) visit(statement);
      });
    }
  }

  void complain(std::string message) { findings_.error(at_.file, at_.line, std::move(message)); }
  Id of_kind(DatumKind kind) { return types_.add({kind}); }
  Id of_enum(const Enum& whole) { return types_.add({whole.cases[0].second.kind, &whole}); }
  std::string name_of(Id type) { return types_.type_of(type).name(); }

  script::Compiling compiling() const {
    return {setup_.game_of(content_), content_, {std::string{at_.file.view()}, at_.line}, &analysis_.globals};
  }

  void declare(Statement& statement) {
    Syntax& value = statement.values[0];
    const bool is_literal = value.kind == Syntax::Kind::constant || is_case(value);
    const auto [entry, is_new] = variables_.try_emplace(
        statement.name, Variable{types_.add(), is_literal ? Origin::stored : Origin::computed, at_, &value});
    if (const Variable& first = entry->second; !is_new) {
      complain(
          concat('$', statement.name, " is already declared ",
                 first.origin == Origin::game ? "by the game" : concat("at ", first.site.file, ':', first.site.line)));
    } else if (!statement.type_name.empty()) {
      types_.equate(first.type, type_called(statement.type_name));
    }
    // So that a wrong use is reported there, and not here.
    if (is_new && value.kind == Syntax::Kind::constant) types_.equate(entry->second.type, of_kind(value.constant.kind));
  }

  Id type_called(const std::string& name) {
    if (const auto found = enums_.find(name); found != enums_.end()) return of_enum(found->second);
    static const std::map<std::string, DatumKind> plain{
        {"number", DatumKind::number}, {"string", DatumKind::text}, {"bool", DatumKind::boolean}};
    if (const auto found = plain.find(ascii::lower_case(name)); found != plain.end()) return of_kind(found->second);
    const std::string hint = nearest_key(name, enums_);
    complain(concat("there is no type ", name, hint.empty() ? "; write number, string, bool or an enum" : hint));
    return types_.add();
  }

  void constrain(Condition& condition) {
    if (condition.test) want(*condition.test, DatumKind::boolean, "a condition");
  }

  void constrain(Statement& statement) {
    constrain(statement.condition);
    if (statement.kind == Statement::Kind::enum_case) return;
    for (Syntax& value : statement.values) {
      if (statement.kind == Statement::Kind::jump || statement.kind == Statement::Kind::detour) {
        want(value, DatumKind::text, "a node's title");
      } else if (statement.kind != Statement::Kind::declare) {
        type_of(value);
      } else if (const Variable& declared = variables_.at(statement.name); declared.value == &value) {
        assign(statement.name, declared.type, value);
      }
    }
  }

  /// An enum will do where its values would, for a function or a node's title.
  void want(Syntax& syntax, DatumKind kind, std::string_view what, bool takes_enums = true) {
    const bool is_bare = syntax.kind == Syntax::Kind::name && variables_.contains(syntax.name);
    const Id type = type_of(syntax);
    if ((takes_enums && types_.type_of(type).kind == kind) || types_.equate(type, of_kind(kind))) return;
    complain(concat(what, " must be ", kind_name(kind), ", not ", name_of(type),
                    is_bare ? concat("; did you mean $", syntax.name, '?') : ""));
  }

  /// The game's functions and fields know nothing of enums, so what they give meets an enum by its values.
  bool match(Id a, Id b, bool is_from_game) {
    return types_.equate(a, b) || (is_from_game && types_.type_of(a).kind == types_.type_of(b).kind);
  }
  bool is_from_game(const Syntax& syntax) const {
    return syntax.kind == Syntax::Kind::call || (syntax.kind == Syntax::Kind::member && !is_case(syntax));
  }

  void assign(const std::string& name, Id place, Syntax& value) {
    const bool is_loose = is_from_game(value);
    const Id type = type_of(value);
    if (!match(place, type, is_loose))
      complain(concat('$', name, " holds ", name_of(place), ", and cannot be set to ", name_of(type)));
  }

  Variable& variable_called(const std::string& name) {
    const auto found = variables_.find(name);
    return found != variables_.end() ? found->second : variables_[name] = {.type = types_.add(), .site = at_};
  }

  Id type_of(Syntax& syntax) {
    switch (syntax.kind) {
      case Syntax::Kind::constant: return of_kind(syntax.constant.kind);
      case Syntax::Kind::global: {
        Variable& variable = variable_called(syntax.name);
        variable.is_read = true;
        return variable.type;
      }
      case Syntax::Kind::call: return call(syntax);
      case Syntax::Kind::unary:
      case Syntax::Kind::binary: return operation(syntax);
      case Syntax::Kind::assign: return assignment(syntax);
      default: return is_case(syntax) ? enum_case(syntax) : engines_own(syntax);
    }
  }

  bool is_case(const Syntax& syntax) const {
    return syntax.kind == Syntax::Kind::member &&
           (syntax.parts.empty() ||
            (syntax.parts[0].kind == Syntax::Kind::name && enums_.contains(syntax.parts[0].name)));
  }

  Id enum_case(Syntax& syntax) {
    const Id type = syntax.parts.empty() ? types_.add() : of_enum(enums_.at(syntax.parts[0].name));
    cases_.push_back({&syntax, type, at_});
    return type;
  }

  /// Such as `self.Health.points`. If it is wrong, that is reported when it is compiled.
  Id engines_own(Syntax& syntax) {
    const Result<script::Expression> compiled = script::Expression::compile(syntax, compiling());
    if (compiled) return of_kind(compiled->kind());
    const Id type = types_.add();
    const std::string hint = syntax.parts.empty() ? "" : nearest_key(syntax.parts[0].name, enums_);
    if (!hint.empty()) {
      complain(concat("there is no enum ", syntax.parts[0].name, hint));
    } else if (setup_.is_hosted) {
      findings_.warn(at_.file, at_.line, compiled.errors().front().message);
    } else {
      return type;
    }
    stand_ins_.push_back({&syntax, type, at_});
    return type;
  }

  Id call(Syntax& syntax) {
    const script::Function* function = script::Vocabulary::of(content_).find_function(syntax.name);
    for (std::size_t i = 0; i < syntax.parts.size(); ++i) {
      const DatumKind kind = function && i < function->parameters.size() ? function->parameters[i] : DatumKind::none;
      if (kind == DatumKind::boolean || kind == DatumKind::number || kind == DatumKind::text) {
        want(syntax.parts[i], kind, concat("argument ", i + 1, " of ", syntax.name));
      } else {
        type_of(syntax.parts[i]);
      }
    }
    if (function) return of_kind(function->result);
    if (!setup_.is_hosted) return types_.add();
    const auto [entry, is_new] = host_functions_.try_emplace(syntax.name, types_.add());
    if (is_new) findings_.warn(at_.file, at_.line, concat("the game must supply the function ", syntax.name));
    stand_ins_.push_back({&syntax, entry->second, at_});
    return entry->second;
  }

  Id operation(Syntax& syntax) {
    const auto all_are = [&](DatumKind kind, DatumKind result) {
      for (Syntax& part : syntax.parts) want(part, kind, concat("what goes with ", spelling(syntax.op)), false);
      return of_kind(result);
    };
    switch (syntax.op) {
      case Operator::logical_not:
      case Operator::logical_and:
      case Operator::logical_or:
      case Operator::logical_xor: return all_are(DatumKind::boolean, DatumKind::boolean);
      case Operator::less:
      case Operator::less_or_equal:
      case Operator::greater:
      case Operator::greater_or_equal: return all_are(DatumKind::number, DatumKind::boolean);
      case Operator::add:
      case Operator::equal:
      case Operator::unequal: break;
      default: return all_are(DatumKind::number, DatumKind::number);
    }
    const bool is_loose = is_from_game(syntax.parts[0]) || is_from_game(syntax.parts[1]);
    const Id left = type_of(syntax.parts[0]), right = type_of(syntax.parts[1]);
    const bool adds = syntax.op == Operator::add;
    if (!match(left, right, is_loose) || (adds && !can_add(left))) {
      const bool has_text =
          types_.type_of(left).kind == DatumKind::text || types_.type_of(right).kind == DatumKind::text;
      complain(concat("cannot ", adds ? "add " : "compare ", name_of(left), " and ", name_of(right),
                      has_text ? "; string(...) makes text of anything" : ""));
    }
    return adds ? left : of_kind(DatumKind::boolean);
  }

  bool can_add(Id type) { return !types_.type_of(type).enumeration && types_.type_of(type).kind != DatumKind::boolean; }

  Id assignment(Syntax& syntax) {
    Syntax &place = syntax.parts[0], &value = syntax.parts[1];
    if (place.kind != Syntax::Kind::global) {
      const std::size_t stand_ins = stand_ins_.size();
      const Id type = type_of(place);
      const bool is_lacking = stand_ins_.size() > stand_ins;
      type_of(value);
      if (is_lacking) stand_ins_.push_back({&syntax, type, at_});
      return type;
    }
    Variable& variable = variable_called(place.name);
    variable.is_set = true;
    assign(place.name, variable.type, value);
    if (syntax.op != Operator::none &&
        !(syntax.op == Operator::add ? can_add(variable.type)
                                     : types_.equate(variable.type, of_kind(DatumKind::number))))
      complain(concat('$', place.name, " holds ", name_of(variable.type), ", which has no ", spelling(syntax.op), '='));
    return variable.type;
  }

  /// `.Apple` is of the enum that its surroundings want, or else of the only one that has such a case.
  void resolve_cases() {
    std::multimap<std::string_view, const Enum*> owners;
    for (const auto& [name, whole] : enums_) {
      for (const auto& each : whole.cases) owners.emplace(each.first, &whole);
    }
    for (const Pending& each : cases_) {
      const auto [first, end] = owners.equal_range(each.syntax->name);
      if (first != end && std::next(first) == end) types_.equate(each.type, of_enum(*first->second));
    }
    for (const auto& [syntax, type, site] : cases_) {
      at_ = site;
      const std::string name = syntax->name;
      const Type found = types_.type_of(type);
      const Datum* value = found.enumeration ? found.enumeration->find(name) : nullptr;
      *syntax = Syntax::of_constant(value ? *value : found.zero());
      if (value || findings_.is_full()) continue;
      const auto owner = owners.lower_bound(name);
      if (found.enumeration) {
        complain(found.enumeration->why_no_case(name));
      } else if (!owners.contains(name)) {
        complain(concat("no enum has a case ", name, nearest_key(name, owners)));
      } else if (found.is_known()) {
        complain(concat("expected ", found.name(), " but found .", name, ", which is a ", owner->second->name));
      } else {
        complain(concat("several enums have a case ", name, "; name one, as in ", owner->second->name, '.', name));
      }
    }
  }

  void define(const std::string& name, Datum initial, script::Expression formula = {}) {
    analysis_.globals.entries[name] = {std::move(initial), std::move(formula), compiling().where};
  }

  void define_stored() {
    for (const auto& [name, variable] : variables_) {
      at_ = variable.site;
      if (variable.origin == Origin::stored) define(name, variable.value->constant);
      if (variable.origin != Origin::implied) continue;
      const Type type = types_.type_of(variable.type);
      define(name, type.zero());
      if (findings_.is_full()) continue;
      if (type.kind == DatumKind::entity) {
        complain(concat('$', name, " would hold an entity; put text in quotes, and a $ before a variable"));
      } else if (!type.is_known()) {
        const std::string hint = nearest_sound(name);
        complain(concat("nothing says what type $", name, " has",
                        hint.empty() ? concat("; declare it, as in <<declare $", name, " = 0>>") : hint));
      }
    }
  }

  /// After the computed variables that it uses.
  void define_computed(const std::string& name, int depth) {
    const auto found = variables_.find(name);
    if (found == variables_.end() || found->second.origin != Origin::computed) return;
    Variable& variable = found->second;
    if (analysis_.globals.entries.contains(name)) return;
    const bool is_cycle = std::exchange(variable.is_being_defined, true);
    const Datum zero = types_.type_of(variable.type).zero();
    at_ = variable.site;
    if (is_cycle || depth > most_nesting) {
      complain(concat('$', name, " is computed from ", is_cycle ? "itself" : "too long a chain of others"));
      return define(name, zero);
    }
    std::vector<std::string> used;
    each_part(*variable.value, [&](const Syntax& part) {
      if (part.kind == Syntax::Kind::global) used.push_back(part.name);
    });
    for (const std::string& other : used) define_computed(other, depth + 1);
    at_ = variable.site;
    const Result<script::Expression> formula = script::Expression::compile(*variable.value, compiling());
    findings_.add(formula.errors());
    if (analysis_.draws(*variable.value, content_)) analysis_.drawing.insert(name);
    define(name, zero, formula ? *formula : script::Expression{});
  }

  static bool is_sound(const Variable& variable) {
    return variable.origin != Origin::implied || (variable.is_set && variable.is_read);
  }

  std::string nearest_sound(const std::string& name) const {
    std::vector<std::string_view> sound;
    for (const auto& [other, variable] : variables_) {
      if (is_sound(variable) && other != name) sound.emplace_back(other);
    }
    std::string hint = did_you_mean(name, sound);
    return hint.empty() ? hint : hint.insert(hint.rfind(' ') + 1, "$");
  }

  /// Yarn would take a misspelt variable for a new one.
  void doubt_implied() {
    for (std::size_t count = 0; const auto& [name, variable] : variables_) {
      if (is_sound(variable) || !types_.type_of(variable.type).is_known() || ++count > most_errors) continue;
      const std::string hint = nearest_sound(name);
      const std::string message =
          concat('$', name, " is not declared, and no script ", variable.is_set ? "reads" : "sets", " it",
                 hint.empty() ? "" : concat(hint, " If not, declare it"));
      if (!hint.empty() || !variable.is_set)
        findings_.doubt(setup_.is_hosted || hint.empty(), variable.site.file, variable.site.line, message);
    }
  }

  Analysis& analysis_;
  Findings& findings_;
  const Content& content_;
  const Setup& setup_;
  Site at_;
  Enums enums_;
  Unknowns types_;
  std::map<std::string, Variable> variables_;
  std::map<std::string, Id> host_functions_;
  /// In each, a part comes before what holds it.
  std::vector<Pending> cases_, stand_ins_;
};

}  // namespace

void infer_types(Analysis& analysis, const Content& content) { Inference{analysis, content}.run(); }

}  // namespace orrery::yarn
