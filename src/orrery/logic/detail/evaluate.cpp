#include <algorithm>

#include "orrery/logic/call.hpp"
#include "orrery/logic/detail/program.hpp"
#include "orrery/logic/detail/refusals.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::script {
namespace {

bool is_numeric(DatumKind kind) { return kind == DatumKind::number || kind == DatumKind::boolean; }
bool is_ordering(Operator op) { return op >= Operator::less && op <= Operator::greater_or_equal; }

/// `order` is negative, zero or positive.
bool satisfies(Operator op, int order) {
  switch (op) {
    case Operator::equal: return order == 0;
    case Operator::unequal: return order != 0;
    case Operator::less: return order < 0;
    case Operator::less_or_equal: return order <= 0;
    case Operator::greater: return order > 0;
    default: return order >= 0;
  }
}

/// Once something has gone wrong, the rest of the expression changes nothing.
class Evaluator {
 public:
  using Code = Node::Code;

  Evaluator(const Program& program, const Scope& scope) : program_(program), scope_(scope), world_(scope.world) {}

  Datum run() {
    Datum result = value(program_.root);
    if (!writes_.empty()) [[unlikely]]
      wrong(writes_.judge_all(*scope_.changes));
    if (trouble_.empty()) [[likely]]
      return result;
    const Error& where = program_.where;
    report(scope_, {where.file, where.line, where.place, std::string{trouble_.view()}});
    return {};
  }

 private:
  [[gnu::cold]] Datum wrong(std::string_view message) {
    if (trouble_.empty()) trouble_ = message;
    return {};
  }

  Datum value(const Node& node) {
    switch (node.code) {
      case Code::constant: return node.constant;
      case Code::self: return Datum::of(scope_.self);
      case Code::activator: return Datum::of(scope_.activator);
      case Code::caller: return Datum::of(scope_.caller);
      case Code::value: return scope_.value ? *scope_.value : Datum{};
      case Code::local: return scope_.locals ? scope_.locals->get(node.slot) : Datum{};
      case Code::global: return current_value(world_, node.name, node.constant);
      case Code::formula: return value(node.formula->root);
      case Code::named: return Datum::of(entity_called(scope_, node.name));
      case Code::component: return Datum::of(world_.find_any(owner(node), *node.component) != nullptr);
      case Code::field: return field(node, owner(node));
      case Code::axis: return axis(node);
      case Code::call: return call(node);
      case Code::unary: return unary(node);
      case Code::binary: return binary(node);
      case Code::choice: return value(node.parts[value(node.parts[0]).is_true() ? 1 : 2]);
      case Code::assign: return assign(node);
      case Code::sequence: break;
    }
    Datum last;
    for (const Node& part : node.parts) last = value(part);
    return last;
  }

  Entity owner(const Node& node) {
    return node.parts[0].code == Code::self ? scope_.self : value(node.parts[0]).entity;
  }

  Datum field(const Node& node, Entity entity) const {
    const auto* component = static_cast<const std::byte*>(world_.find_any(entity, *node.component));
    return component ? read_field(*node.field->type, component + node.slot) : Datum{};
  }

  /// Nothing, if it is an entity that is nowhere.
  Datum as_point(Datum given) const {
    if (given.kind != DatumKind::entity) return given;
    const std::optional<Vec2> position = given.entity ? position_of(world_, {given.entity}) : std::nullopt;
    return position ? Datum::of(*position) : Datum{};
  }

  Datum axis(const Node& node) {
    const Datum at = as_point(value(node.parts[0]));
    if (at.kind == DatumKind::point) return Datum::of(node.slot == 0 ? at.point.x : at.point.y);
    return at.kind == DatumKind::none ? Datum{} : wrong(concat(kind_name(at.kind), " has no x or y"));
  }

  Datum finite(Datum result) {
    const bool is_finite = math::abs(result.number) <= 0x1.fffffffffffffp1023 && math::is_finite(result.point.x) &&
                           math::is_finite(result.point.y);
    if (!is_finite) return wrong("the result is too large, or is no number");
    if (result.text.size() > most_text_bytes) return wrong(concat("the text is over ", most_text_bytes, " bytes"));
    result.number += 0.0;  // Leaves no negative zero.
    return result;
  }

  Datum call(const Node& node) {
    const Function& function = program_.vocabulary->functions[node.slot];
    List<Datum> arguments;
    arguments.reserve(node.parts.size());
    for (const DatumKind wanted : function.parameters) {
      Datum& argument = arguments.push_back(value(node.parts[arguments.size()]));
      if (wanted == DatumKind::point) {
        argument = as_point(std::move(argument));
        if (argument.kind == DatumKind::none) return {};
      }
      const bool is_missing = argument.kind == DatumKind::none && wanted != DatumKind::none &&
                              wanted != DatumKind::entity && wanted != DatumKind::boolean;
      if (is_missing || !is_accepted(wanted, argument.kind)) {
        return wrong(concat("argument ", arguments.size(), " of ", function.name, " must be ", kind_name(wanted),
                            ", not ", kind_name(argument.kind)));
      }
    }
    if (function.changes_world && !scope_.changes) return wrong(concat(function.name, " cannot be used here"));
    if (!trouble_.empty()) return {};
    Datum result = function.call(scope_, arguments);
    if (result.kind == DatumKind::none && function.result != DatumKind::none) return {};
    return finite(std::move(result));
  }

  std::int64_t bits(double number) {
    const auto whole = math::abs(number) < 0x1p53 ? static_cast<std::int64_t>(number) : 0;
    if (static_cast<double>(whole) != number) wrong("bits need whole numbers");
    return whole;
  }

  Datum unary(const Node& node) {
    const Datum operand = value(node.parts[0]);
    if (node.op == Operator::logical_not) return Datum::of(!operand.is_true());
    if (node.op == Operator::negate && operand.kind == DatumKind::point) return Datum::of(Vec2{} - operand.point);
    if (!is_numeric(operand.kind)) return wrong(why_unsuited(node.op, operand.kind, operand.kind));
    return node.op == Operator::negate ? Datum::of(0 - operand.number) : Datum::of(~bits(operand.number));
  }

  Datum binary(const Node& node) {
    const Datum left = value(node.parts[0]);
    if (node.op == Operator::logical_and) return Datum::of(left.is_true() && value(node.parts[1]).is_true());
    if (node.op == Operator::logical_or) return Datum::of(left.is_true() || value(node.parts[1]).is_true());
    const Node& right = node.parts[1];
    return right.code == Code::constant ? combine(node.op, left, right.constant) : combine(node.op, left, value(right));
  }

  Datum combine(Operator op, const Datum& a, const Datum& b) {
    if (op == Operator::logical_xor) return Datum::of(a.is_true() != b.is_true());
    if (op != Operator::join && is_numeric(a.kind) && is_numeric(b.kind)) return arithmetic(op, a.number, b.number);
    if (op == Operator::equal || op == Operator::unequal) return Datum::of(equal(a, b) == (op == Operator::equal));

    const bool lacks_one = a.kind == DatumKind::none || b.kind == DatumKind::none;
    if (lacks_one && is_ordering(op)) return Datum::of(false);
    const std::optional<DatumKind> kind = result_of(op, a.kind, b.kind);
    if (lacks_one || !kind) return wrong(why_unsuited(op, a.kind, b.kind));
    if (is_ordering(op)) return Datum::of(satisfies(op, a.text.view().compare(b.text.view())));
    if (kind == DatumKind::text) return finite(Datum::of(to_string(a) + to_string(b)));

    if (op == Operator::add) return finite(Datum::of(a.point + b.point));
    if (op == Operator::subtract) return finite(Datum::of(a.point - b.point));
    const auto factor = unpack<float>(a.kind == DatumKind::point ? b : a);
    const Vec2 point = a.kind == DatumKind::point ? a.point : b.point;
    return finite(Datum::of(op == Operator::multiply ? point * factor : point / factor));
  }

  Datum arithmetic(Operator op, double a, double b) {
    switch (op) {
      case Operator::add: return finite(Datum::of(a + b));
      case Operator::subtract: return finite(Datum::of(a - b));
      case Operator::multiply: return finite(Datum::of(a * b));
      case Operator::divide: return b == 0 ? wrong("it divides by zero") : finite(Datum::of(a / b));
      // IEEE 754 fixes the result of fmod.
      case Operator::remainder: return b == 0 ? wrong("it divides by zero") : finite(Datum::of(__builtin_fmod(a, b)));
      case Operator::bit_and: return Datum::of(bits(a) & bits(b));
      case Operator::bit_or: return Datum::of(bits(a) | bits(b));
      case Operator::bit_xor: return Datum::of(bits(a) ^ bits(b));
      default: return Datum::of(satisfies(op, equal(a, b) ? 0 : a < b ? -1 : 1));
    }
  }

  Datum assign(const Node& node) {
    const Node& place = node.parts[0];
    const Entity entity = place.code == Code::field ? owner(place) : Entity{};
    Datum result = value(node.parts[1]);
    if (node.op != Operator::none) {
      result = combine(node.op, place.code == Code::field ? field(place, entity) : value(place), result);
    }
    if (place.code == Code::local ? !scope_.locals : !scope_.changes) return wrong("nothing can be set here");
    if (!trouble_.empty()) return {};

    if (place.code == Code::local) {
      scope_.locals->set(place.slot, result);
    } else if (place.code == Code::global) {
      const DatumKind kind = place.constant.kind;
      if (result.kind == DatumKind::none && kind == DatumKind::entity) result.kind = kind;
      if (result.kind != kind) return wrong(why_other_kind(place.name, kind, result.kind));
      change_variable(*scope_.changes, place.name, place.constant, result);
    } else {
      auto* component = static_cast<std::byte*>(scope_.changes->try_edit_any(entity, *place.component));
      if (!component) return wrong(concat("the entity whose ", place.component->name, " it sets has none"));
      if (place.range && result.kind == DatumKind::number)
        result.number = math::clamp(result.number, place.range->low, place.range->high);
      writes_.expect(world_, entity, *place.component);
      const std::string why = write_field(*place.field, component + place.slot, result, scope_);
      const std::string refusal = writes_.judge_latest(*scope_.changes);
      if (!why.empty() || !refusal.empty()) return wrong(why.empty() ? refusal : why);
    }
    return result;
  }

  const Program& program_;
  const Scope& scope_;
  const World& world_;
  Text trouble_;
  GuardedWrites writes_;
};

}  // namespace

std::optional<DatumKind> result_of(Operator op, DatumKind left, DatumKind right) {
  using enum DatumKind;
  const auto are = [&](DatumKind a, DatumKind b) {
    const auto is = [](DatumKind given, DatumKind wanted) {
      return given == none || (given == boolean ? number : given) == wanted;
    };
    return is(left, a) && is(right, b);
  };
  const bool is_unknown = left == none || right == none;
  const auto given = [&](bool fits, DatumKind kind) { return fits ? std::optional{kind} : std::nullopt; };

  if (op == Operator::logical_not || (op >= Operator::logical_and && op <= Operator::logical_xor)) return boolean;
  if (op == Operator::join) return text;
  if (op == Operator::equal || op == Operator::unequal) {
    return given(is_unknown || left == right || are(number, number), boolean);
  }
  if (is_ordering(op)) return given(are(number, number) || are(text, text), boolean);

  const bool are_points =
      op == Operator::multiply ? are(point, number) || are(number, point)
      : op == Operator::divide
          ? are(point, number)
          : (op == Operator::add || op == Operator::subtract || op == Operator::negate) && are(point, point);
  if (are(number, number)) return are_points ? none : number;
  if (op == Operator::add && are(text, text)) return text;
  return given(are_points, point);
}

std::string why_unsuited(Operator op, DatumKind left, DatumKind right) {
  if (op == Operator::negate || op == Operator::bit_not) return concat(spelling(op), " cannot take ", kind_name(left));
  const bool has_text = left == DatumKind::text || right == DatumKind::text;
  return concat(spelling(op), " cannot take ", kind_name(left), " and ", kind_name(right),
                has_text && left != right ? "; convert one with string() or number()" : "");
}

bool is_accepted(DatumKind wanted, DatumKind given) {
  return wanted == given || wanted == DatumKind::none || given == DatumKind::none ||
         (wanted == DatumKind::point && given == DatumKind::entity);
}

Datum Expression::evaluate(const Scope& scope) const { return program_ ? Evaluator{*program_, scope}.run() : Datum{}; }
bool Expression::test(const Scope& scope) const { return evaluate(scope).is_true(); }

}  // namespace orrery::script
