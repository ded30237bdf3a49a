#include "orrery/logic/expression.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/detail/program.hpp"
#include "orrery/logic/detail/reader.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/world/family.hpp"

namespace orrery {
namespace script {

/// Throws a Slip.
class Compiler {
 public:
  using Code = Node::Code;

  explicit Compiler(const Compiling& compiling)
      : in_(compiling), program_{.vocabulary = &Vocabulary::of(compiling.content), .where = compiling.where} {}

  Expression finish(const Syntax& syntax) {
    program_.root = value_of(syntax);
    Expression expression;
    expression.program_ = std::make_shared<const Program>(std::move(program_));
    return expression;
  }

  /// Why the game's variables did not load, if that is what stopped it.
  Errors causes;

 private:
  Node value_of(const Syntax& syntax, bool is_written = false) {
    Node node = node_of(syntax, is_written);
    if (node.code == Code::field && !kind_of_field(*node.field->type)) {
      const TypeInfo& type = *node.field->type;
      throw Slip{concat(node.component->name, "'s ", node.field->name, " is no value that an expression can use",
                        type.members.empty() ? "" : concat("; name a field of it, such as ", type.members[0].name))};
    }
    return node;
  }

  Node node_of(const Syntax& syntax, bool is_written) {
    grow(1, 1);
    program_.hash = mix(mix(program_.hash, hash_text(syntax.name)), hash_value(syntax.constant));
    program_.hash = mix(program_.hash, (static_cast<std::uint64_t>(syntax.kind) << 40) +
                                           (static_cast<std::uint64_t>(syntax.op) << 32) + syntax.parts.size());
    ++depth_;
    Node node = translate(syntax, is_written);
    --depth_;
    return node;
  }

  void grow(std::size_t size, int height) {
    program_.size += size;
    program_.height = std::max(program_.height, depth_ + height);
    if (program_.size > most_source_bytes || program_.height > 2 * most_depth) {
      throw Slip{"with the variables that it computes, the expression is too large; store one of them"};
    }
  }

  Node translate(const Syntax& syntax, bool is_written) {
    switch (syntax.kind) {
      case Syntax::Kind::constant: return {.kind = syntax.constant.kind, .constant = syntax.constant};
      case Syntax::Kind::word: return translate(Syntax::of_constant(datum_of_word(syntax.name)), false);
      case Syntax::Kind::name: return name(syntax.name, is_written);
      case Syntax::Kind::global: return global(syntax.name);
      case Syntax::Kind::member: return member(syntax);
      case Syntax::Kind::call: return call(syntax);
      case Syntax::Kind::unary: return operation(Code::unary, syntax);
      case Syntax::Kind::binary: return operation(Code::binary, syntax);
      case Syntax::Kind::assign: return assignment(syntax);
      case Syntax::Kind::choice:
      case Syntax::Kind::sequence: break;
    }
    Node node = with_parts(syntax.kind == Syntax::Kind::choice ? Code::choice : Code::sequence, syntax);
    if (node.code == Code::sequence || node.parts[1].kind == node.parts[2].kind) node.kind = node.parts.back().kind;
    return node;
  }

  Node with_parts(Code code, const Syntax& syntax) {
    Node node{.code = code, .op = syntax.op};
    for (const Syntax& part : syntax.parts) node.parts.push_back(value_of(part));
    return node;
  }

  Node name(const std::string& word, bool is_written) const {
    if (const auto slot = in_.local ? in_.local(word, is_written) : std::nullopt) {
      return {.code = Code::local, .slot = *slot};
    }
    if (word == "self") return {.code = Code::self, .kind = DatumKind::entity};
    if (word == "activator") return {.code = Code::activator, .kind = DatumKind::entity};
    if (word == "caller") return {.code = Code::caller, .kind = DatumKind::entity};
    if (word == "value") return {.code = Code::value};
    if (const TypeInfo* type = in_.game.find_component(word)) {
      return component_of({.code = Code::self, .kind = DatumKind::entity}, *type);
    }
    if (is_written) throw Slip{concat(word, " cannot be set; did you mean $", word, '?')};
    if (const std::string why = in_.check_name ? in_.check_name(word) : ""; !why.empty()) {
      const Result<const Globals*> globals = in_.globals ? in_.globals : in_.content.load<Globals>({});
      throw Slip{globals && (*globals)->entries.contains(word)
                     ? concat("there is no entity ", word, "; did you mean $", word, '?')
                     : why};
    }
    return {.code = Code::named, .kind = DatumKind::entity, .name = word};
  }

  static Node component_of(Node owner, const TypeInfo& type) {
    Node node{.code = Code::component, .kind = DatumKind::boolean, .component = &type};
    node.parts.push_back(std::move(owner));
    return node;
  }

  Node global(const std::string& word) {
    const Result<const Globals*> globals = in_.globals ? in_.globals : in_.content.load<Globals>({});
    causes = globals.errors();
    if (!globals) throw Slip{};
    const auto found = (*globals)->entries.find(word);
    if (found == (*globals)->entries.end()) throw Slip{why_undeclared(**globals, word)};

    const Global& declared = found->second;
    if (declared.formula.empty()) {
      return {.code = Code::global, .kind = declared.initial.kind, .name = word, .constant = declared.initial};
    }
    const std::shared_ptr<const Program>& formula = declared.formula.program_;
    grow(formula->size, formula->height);
    program_.hash = mix(program_.hash, formula->hash);
    return {.code = Code::formula, .kind = formula->root.kind, .name = word, .formula = formula};
  }

  Node member(const Syntax& syntax) {
    const std::string& word = syntax.name;
    if (syntax.parts.empty()) throw Slip{concat("expected something before .", word)};
    Node owner = node_of(syntax.parts[0], false);
    const bool is_struct = owner.code == Code::field && owner.field->type->kind == TypeKind::structure &&
                           (owner.kind == DatumKind::none || owner.kind == DatumKind::point);
    if (owner.code == Code::component || is_struct) return field_within(std::move(owner), word);

    if ((word == "x" || word == "y") && is_accepted(DatumKind::point, owner.kind)) {
      Node node{.code = Code::axis, .kind = DatumKind::number, .slot = word == "y" ? 1U : 0U};
      node.parts.push_back(std::move(owner));
      return node;
    }
    if (!is_accepted(DatumKind::entity, owner.kind)) throw Slip{concat(kind_name(owner.kind), " has no ", word)};
    if (const TypeInfo* type = in_.game.find_component(word)) return component_of(std::move(owner), *type);
    const std::vector<std::string_view> names = in_.game.component_names();
    std::string hint = did_you_mean(word, names);
    for (const Part& part : program_.vocabulary->parts) {
      if (hint.empty() && part.type->member(word)) hint = concat("; did you mean ", part.type->name, '.', word, '?');
    }
    if (owner.code == Code::named && (hint.empty() || owner.name.view()[0] <= 'Z')) {
      const std::string near = did_you_mean(owner.name.view(), names);
      if (!near.empty()) throw Slip{concat("there is no component ", owner.name, near)};
    }
    if (hint.empty()) hint = "; write a component and then its field, as in self.Transform.position";
    throw Slip{concat("there is no component ", word, hint)};
  }

  static Node field_within(Node owner, const std::string& word) {
    const TypeInfo& type = owner.field ? *owner.field->type : *owner.component;
    const MemberInfo* field = type.member(word);
    if (!field) throw Slip{concat(type.name, " has no field ", word, did_you_mean(word, type.member_names()))};
    if (field->attributes.has_range) owner.range = &field->attributes;
    owner.is_private = owner.is_private || field->name == "progress" || owner.component == &type_of<Family>();
    owner.code = Code::field;
    owner.field = field;
    owner.slot += static_cast<std::uint32_t>(field->offset);
    owner.kind = kind_of_field(*field->type).value_or(DatumKind::none);
    return owner;
  }

  Node call(const Syntax& syntax) {
    const std::vector<Function>& functions = program_.vocabulary->functions;
    const Function* function = program_.vocabulary->find_function(syntax.name);
    if (!function) {
      std::vector<std::string_view> names(functions.size());
      std::ranges::transform(functions, names.begin(), &Function::name);
      throw Slip{concat("there is no function ", syntax.name, did_you_mean(syntax.name, names))};
    }
    const std::size_t count = function->parameters.size();
    if (syntax.parts.size() != count) {
      throw Slip{concat(syntax.name, " takes ", count, count == 1 ? " argument" : " arguments", ", not ",
                        syntax.parts.size())};
    }
    Node node = with_parts(Code::call, syntax);
    for (std::size_t i = 0; i < count; ++i) {
      if (is_accepted(function->parameters[i], node.parts[i].kind)) continue;
      throw Slip{concat("argument ", i + 1, " of ", syntax.name, " must be ", kind_name(function->parameters[i]),
                        ", not ", kind_name(node.parts[i].kind))};
    }
    for (std::size_t i = 0; i < function->checked_as.size(); ++i) {
      if (!function->checked_as[i] || syntax.parts[i].kind != Syntax::Kind::constant) continue;
      Any given{*function->checked_as[i]};
      Errors errors = read_value(*given.type(), given.data(), Value::of_text(to_string(syntax.parts[i].constant)));
      if (errors.empty()) errors = check_value(*given.type(), given.data(), in_);
      if (!errors.empty()) throw Slip{concat(syntax.name, ": ", errors.front().message)};
    }
    node.kind = function->result;
    node.slot = static_cast<std::uint32_t>(function - functions.data());
    return node;
  }

  static DatumKind kind_after(Operator op, DatumKind left, DatumKind right) {
    const std::optional<DatumKind> kind = result_of(op, left, right);
    if (!kind) throw Slip{why_unsuited(op, left, right)};
    return *kind;
  }

  Node operation(Code code, const Syntax& syntax) {
    Node node = with_parts(code, syntax);
    node.kind = kind_after(node.op, node.parts.front().kind, node.parts.back().kind);
    return node;
  }

  Node assignment(const Syntax& syntax) {
    Node node{.code = Code::assign, .op = syntax.op};
    // The value comes first, so that a variable is not yet known in what it is first set to.
    Node value = value_of(syntax.parts.at(1));
    const Node& place = node.parts.emplace_back(value_of(syntax.parts[0], syntax.op == Operator::none));
    node.kind = node.op == Operator::none ? value.kind : kind_after(node.op, place.kind, value.kind);

    if (place.code == Code::formula) throw Slip{concat('$', place.name, " is computed, and cannot be set")};
    if (place.code == Code::global && node.kind != DatumKind::none && node.kind != place.kind) {
      throw Slip{why_other_kind(place.name, place.kind, node.kind)};
    }
    if (place.code == Code::field) {
      if (place.is_private)
        throw Slip{concat(place.component->name, "'s ", place.field->name, " is its own, and cannot be set")};
      if (const std::string why = why_unwritable(*place.field, node.kind); !why.empty()) throw Slip{why};
    } else if (place.code != Code::global && place.code != Code::local) {
      throw Slip{"only a variable or a component's field can be set; to compare, write =="};
    }
    node.parts.push_back(std::move(value));
    return node;
  }

  const Compiling& in_;
  Program program_;
  int depth_ = 0;
};

Result<Expression> Expression::compile(const Syntax& syntax, const Compiling& compiling) {
  Compiler compiler{compiling};
  Result<Expression> result = without_slips([&] { return compiler.finish(syntax); }, compiling.where);
  if (!compiler.causes.empty()) return compiler.causes;
  return result;
}

Result<Expression> Expression::compile(std::string_view source, const Compiling& compiling) {
  const Result<Syntax> syntax = parse(source);
  if (!syntax) return compiling.error(syntax.errors().front().message);
  return compile(*syntax, compiling);
}

Result<Expression> Expression::compile_condition(const Syntax& syntax, const Compiling& compiling) {
  if (syntax.kind == Syntax::Kind::assign) return compiling.error("= sets a value; to compare, write ==");
  return compile(syntax, compiling);
}

DatumKind Expression::kind() const { return program_ ? program_->root.kind : DatumKind::none; }
std::uint64_t Expression::hash() const { return program_ ? program_->hash : 0; }

const Datum* Expression::constant() const {
  return program_ && program_->root.code == Node::Code::constant ? &program_->root.constant : nullptr;
}

}  // namespace script

Datum evaluate(const Formula& formula, const Scope& scope) {
  if (formula.empty()) return {};
  const auto* expression = script::compiled<script::Expression>(scope, formula.source);
  return expression ? expression->evaluate(scope) : Datum{};
}

bool holds(const Formula& formula, const Scope& scope) { return formula.empty() || evaluate(formula, scope).is_true(); }

}  // namespace orrery
