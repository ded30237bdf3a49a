#include "orrery/logic/call.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/detail/reader.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::script {
namespace {

bool is_scope_name(std::string_view word) {
  return word == "self" || word == "activator" || word == "caller" || word == "value";
}

/// A word as the value that a file would have given for a field of this type. Items go between semicolons.
Value value_of_word(const TypeInfo& type, std::string_view word) {
  const bool has_items = type.item || (type.kind == TypeKind::structure && type.members.size() > 1);
  if (type.item || (has_items && word.find(';') != word.npos)) {
    Value list = Value::of_list();
    for (std::size_t start = 0; start < word.size();) {
      const std::size_t end = std::min(word.find(';', start), word.size());
      list.items.push_back(Value::of_text(std::string{word.substr(start, end - start)}));
      start = end + 1;
    }
    return list;
  }
  const Datum datum = datum_of_word(word);
  if (datum.kind != DatumKind::text && type.kind == TypeKind::boolean) return Value::of_boolean(datum.is_true());
  const bool wants_number = kind_of_field(type) == DatumKind::number;
  return wants_number && datum.kind == DatumKind::number ? Value::of_real(datum.number)
                                                         : Value::of_text(std::string{word});
}

/// The text of an argument that is spelt out, rather than computed.
std::optional<std::string> spelt_out(const MemberInfo& field, const Syntax& value, const Compiling& compiling) {
  if (value.kind == Syntax::Kind::word) return value.name;
  if (value.kind == Syntax::Kind::constant && value.constant.kind != DatumKind::none) {
    const bool fits = why_unwritable(field, value.constant.kind).empty() || !kind_of_field(*field.type);
    return fits && field.type != &type_of<Datum>() ? std::optional{to_string(value.constant)} : std::nullopt;
  }
  const std::optional<DatumKind> kind = kind_of_field(*field.type);
  const bool is_bare = value.kind == Syntax::Kind::name && !is_scope_name(value.name) &&
                       (!kind || kind == DatumKind::text) && !(compiling.local && compiling.local(value.name, false));
  return is_bare ? std::optional{value.name} : std::nullopt;
}

/// Which field each argument is for.
std::vector<const MemberInfo*> fields_for(const Actions::Entry& action, std::span<const Argument> arguments) {
  const std::vector<const MemberInfo*> all = parameters_of(action);
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &MemberInfo::name);
  std::string listed;
  for (const std::string_view name : names) listed += concat(listed.empty() ? "" : ", ", name);
  const std::string takes = concat(action.name, " takes ", all.empty() ? "no arguments" : listed);

  std::vector<const MemberInfo*> fields(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& name = arguments[i].name;
    if (name.empty()) continue;
    const MemberInfo* field = action.arguments ? action.arguments->member(name) : nullptr;
    if (std::ranges::count(all, field) == 0) {
      const std::string hint = did_you_mean(name, names);
      throw Slip{concat(action.name, " has no argument ", name, hint.empty() ? "; " + takes : hint)};
    }
    if (std::ranges::count(fields, field) > 0) throw Slip{concat(action.name, " is given ", name, " twice")};
    fields[i] = field;
  }
  auto next = all.begin();
  for (const MemberInfo*& field : fields) {
    if (field) continue;
    while (next != all.end() && std::ranges::count(fields, *next) > 0) ++next;
    if (next == all.end()) throw Slip{all.empty() ? takes : concat("there are too many arguments: ", takes)};
    field = *next;
  }
  return fields;
}

}  // namespace

std::vector<const MemberInfo*> parameters_of(const Actions::Entry& action) {
  std::vector<const MemberInfo*> fields;
  if (!action.arguments) return fields;
  for (const MemberInfo& member : action.arguments->members) {
    if (member.name != "progress") fields.push_back(&member);
  }
  return fields;
}

Result<Call> Call::compile(std::string_view action, std::span<const Argument> arguments, const Compiling& compiling) {
  const Actions& actions = compiling.game.actions;
  const Actions::Entry* entry = actions.find(action);
  if (!entry) {
    std::vector<std::string_view> names;
    for (const Actions::Entry& each : actions.entries()) names.push_back(each.name.view());
    return compiling.error(concat("there is no action ", action, did_you_mean(action, names)));
  }
  const auto fields = without_slips([&] { return fields_for(*entry, arguments); }, compiling.where);
  if (!fields) return fields.errors();

  Call call;
  call.index_ = static_cast<std::uint32_t>(entry - actions.entries().data());
  call.fixed_ = {entry->name, entry->arguments ? Any{*entry->arguments} : Any{}};
  call.where_ = compiling.where;
  Errors errors;
  for (const ActionNote& note : Vocabulary::of(compiling.content).action_notes) {
    if (note.action != entry->name) continue;
    for (const std::string& name : note.required) {
      if (std::ranges::count(*fields, name, &MemberInfo::name) == 0)
        errors.push_back(compiling.error(concat(action, " needs its argument ", name)));
    }
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].is_left_to_caller) continue;
    for (Error& error : call.take(*(*fields)[i], arguments[i].value, compiling)) errors.push_back(std::move(error));
  }
  if (errors.empty() && entry->arguments)
    errors = check_value(*entry->arguments, call.fixed_.arguments.data(), compiling);
  if (!errors.empty()) return errors;
  return call;
}

Errors Call::take(const MemberInfo& field, const Syntax& value, const Compiling& compiling) {
  const TypeInfo& type = *field.type;
  std::optional<std::string> word = spelt_out(field, value, compiling);
  Syntax computed = value;
  if (word && takes_entities(type)) {
    const Result<Vec2> point = read_value<Vec2>(value_of_word(type_of<Vec2>(), *word));
    if (word->empty()) return {};
    computed = point ? Syntax::of_constant(Datum::of(*point)) : Syntax::of_constant(Datum::of(*word));
    if (!point && value.kind == Syntax::Kind::word && is_scope_name(*word)) {
      computed = {.kind = Syntax::Kind::name, .name = *word};
    } else if (std::string why = !point && compiling.check_name ? compiling.check_name(*word) : ""; !why.empty()) {
      return {compiling.error(std::move(why))};
    }
  } else if (word && &type != &type_of<Datum>()) {
    if (type.kind == TypeKind::boolean && *word == field.name) word = "true";
    Value table;
    table.set(std::string{field.name}, value_of_word(type, *word));
    Errors errors = read_value(*fixed_.arguments.type(), fixed_.arguments.data(), table, {.path = concat(fixed_.name)});
    for (Error& error : errors) error = compiling.error(std::move(error.message));
    return errors;
  }

  Result<Expression> expression = Expression::compile(computed, compiling);
  if (!expression) return expression.errors();
  if (const std::string why = why_unwritable(field, expression->kind()); !why.empty()) {
    return {compiling.error(concat(fixed_.name, ": ", why))};
  }
  const Datum* constant = expression->constant();
  void* const into = field_of(fixed_.arguments.data(), field);
  if (constant && &type == &type_of<Datum>()) {
    *static_cast<Datum*>(into) = *constant;
  } else if (constant && constant->kind == DatumKind::point && &type == &type_of<Vec2>()) {
    *static_cast<Vec2*>(into) = constant->point;
  } else {
    computed_.push_back({&field, *std::move(expression)});
  }
  return {};
}

bool Call::compute(void* arguments, const Scope& scope) const {
  return std::ranges::all_of(computed_, [&](const Computed& each) {
    const std::string why =
        write_field(*each.field, field_of(arguments, *each.field), each.value.evaluate(scope), scope);
    if (!why.empty()) report(scope, {where_.file, where_.line, where_.place, concat(fixed_.name, ": ", why)});
    return why.empty();
  });
}

std::optional<BoundAction> Call::bind(const Scope& scope) const {
  BoundAction action = fixed_;
  if (!compute(action.arguments.data(), scope)) return std::nullopt;
  return action;
}

}  // namespace orrery::script
