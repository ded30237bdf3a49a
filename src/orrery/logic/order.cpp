#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::script {
namespace {

/// "Door.open" is the input "open" of Door. A plain action has no component.
struct ActionName {
  std::string_view component, input;
};

ActionName split_action(const Actions::Entry& entry) {
  const std::string_view name = entry.name.view();
  const std::size_t dot = name.rfind('.');
  return dot == name.npos ? ActionName{{}, name} : ActionName{name.substr(0, dot), name.substr(dot + 1)};
}

const TypeInfo* part_called(const Vocabulary& vocabulary, std::string_view name) {
  const auto found =
      std::ranges::find_if(vocabulary.parts, [name](const Part& part) { return part.type->name == name; });
  return found != vocabulary.parts.end() ? found->type : nullptr;
}

/// What a wire calls it: a part's input needs no "Door." before it.
std::string_view word_for(const Vocabulary& vocabulary, const Actions::Entry& entry) {
  const ActionName name = split_action(entry);
  return part_called(vocabulary, name.component) ? name.input : entry.name.view();
}

/// "; did you mean door.open?"
std::string nearest_input(std::string_view target, std::string_view input, std::span<const std::string_view> inputs) {
  std::string hint = did_you_mean(input, inputs);
  if (!hint.empty() && !target.empty()) hint.insert(hint.rfind(' ') + 1, concat(target, '.'));
  return hint;
}

/// A value that does not fit leaves the argument at its default.
void pass(const Datum& value, BoundAction& action, const Scope& scope) {
  if (action.arguments.empty() || action.arguments.type()->members.empty()) return;
  const MemberInfo& first = action.arguments.type()->members.front();
  if (first.name == "value" || first.name == "amount")
    write_field(first, field_of(action.arguments.data(), first), value, scope);
}

bool is_for_entity(const Vocabulary& vocabulary, std::string_view word) {
  const auto plain = std::ranges::find(vocabulary.action_notes, Name{word}, &ActionNote::action);
  if (plain != vocabulary.action_notes.end()) return plain->is_for_entity;
  return std::ranges::any_of(vocabulary.action_notes, [ending = concat('.', word)](const ActionNote& note) {
    return note.is_for_entity && note.action.view().ends_with(ending);
  });
}

/// In `<<move gate>>` the word is where to go, and in `<<move guard gate>>` it is who goes.
bool needs_first_word(const Actions::Entry* action, std::span<const Argument> arguments) {
  if (!action || !action->arguments || action->arguments->members.empty()) return false;
  const MemberInfo& first = action->arguments->members.front();
  if (first.type != &type_of<Place>() && first.type != &type_of<Entity>()) return false;
  return std::ranges::none_of(arguments.subspan(1),
                              [&](const Argument& other) { return other.name.empty() || other.name == first.name; });
}

}  // namespace

Target Target::parse(std::string_view text) {
  if (text.empty() || text == "self" || text == "!self") return {Kind::self};
  if (text == "activator" || text == "!activator") return {Kind::activator};
  if (text == "caller" || text == "!caller") return {Kind::caller};
  Target target{.kind = Kind::name, .may_be_missing = text.ends_with('?')};
  if (target.may_be_missing) text.remove_suffix(1);
  if (text.ends_with('*')) {
    target.kind = Kind::prefix;
    text.remove_suffix(1);
  }
  if (text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0]) {
    text = text.substr(1, text.size() - 2);
  }
  target.name = text;
  return target;
}

Result<Order> Order::compile(std::string_view head, std::span<const Argument> arguments, const Compiling& compiling) {
  const Vocabulary& vocabulary = Vocabulary::of(compiling.content);
  const Actions& actions = compiling.game.actions;

  // The longest end of it that is an action's whole name, or else its last word.
  std::size_t start = actions.find(head) ? 0 : head.rfind('.') + 1;
  if (const std::size_t before = start > 1 ? head.rfind('.', start - 2) : head.npos;
      before != head.npos && actions.find(head.substr(before + 1))) {
    start = before + 1;
  }
  const std::string_view input = head.substr(start), target = head.substr(0, start == 0 ? 0 : start - 1);
  if (target.empty() && !arguments.empty() && arguments[0].name.empty() &&
      arguments[0].value.kind == Syntax::Kind::word && !arguments[0].value.name.empty() &&
      is_for_entity(vocabulary, input) && !needs_first_word(actions.find(input), arguments)) {
    return compile(concat(arguments[0].value.name, '.', input), arguments.subspan(1), compiling);
  }

  Order order;
  order.head_ = head;
  order.target_ = Target::parse(target);
  order.input_ = input;
  order.where_ = compiling.where;
  Errors errors;
  for (const Actions::Entry& entry : actions.entries()) {
    if (!entry.name.view().ends_with(input)) continue;
    if (entry.name.view() != input && word_for(vocabulary, entry) != input) continue;
    const TypeInfo* component = part_called(vocabulary, split_action(entry).component);
    Result<Call> call = Call::compile(entry.name.view(), arguments, compiling);
    if (errors.empty() || !component) errors = call.errors();
    order.choices_.push_back({component, {}, call ? "" : call.errors().front().message});
    if (call) order.choices_.back().call = *std::move(call);
  }
  if (order.choices_.empty()) {
    std::vector<std::string_view> inputs;
    for (const Actions::Entry& entry : actions.entries()) inputs.push_back(word_for(vocabulary, entry));
    return compiling.error(concat("there is no ", target.empty() ? "action " : "input or action ", input,
                                  nearest_input(target, input, inputs)));
  }
  if (std::ranges::none_of(order.choices_, [](const Choice& choice) { return choice.call.has_value(); })) return errors;

  // Several components get an input in the order of their names, whichever was declared first.
  std::ranges::sort(order.choices_, {}, [](const Choice& choice) {
    return std::pair{choice.component == nullptr, choice.component ? std::string_view{choice.component->name} : ""};
  });
  return order;
}

const Any* Order::arguments_for(Name action) const {
  for (const Choice& choice : choices_) {
    if (choice.call && choice.call->fixed().name == action) return &choice.call->fixed().arguments;
  }
  return nullptr;
}

template <class Has>
List<std::uint32_t> Order::choose(Has has) const {
  List<std::uint32_t> chosen;
  for (std::uint32_t i = 0; i < choices_.size(); ++i) {
    if (choices_[i].component ? has(*choices_[i].component) : chosen.empty()) chosen.push_back(i);
  }
  return chosen;
}

std::string Order::why_not(std::span<const TypeInfo* const> components, const Game& game) const {
  const auto chosen = choose([&](const TypeInfo& type) { return std::ranges::count(components, &type) > 0; });
  for (const std::uint32_t index : chosen) {
    if (!choices_[index].call) return choices_[index].why_not;
  }
  if (!chosen.empty()) return {};

  std::vector<std::string_view> inputs;
  std::string offered, owners;
  for (const Actions::Entry& entry : game.actions.entries()) {
    const ActionName name = split_action(entry);
    if (std::ranges::count(components, name.component, &TypeInfo::name) == 0) continue;
    if (std::ranges::count(inputs, name.input) > 0) continue;
    inputs.push_back(name.input);
    offered += concat(offered.empty() ? "; it has " : ", ", name.input);
  }
  for (const Choice& choice : choices_) owners += concat(owners.empty() ? "" : " or ", choice.component->name);
  const std::string_view head = head_.view(), input = input_.view();
  const std::string_view target = head.substr(0, head.size() - std::min(head.size(), input.size() + 1));
  const std::string hint = nearest_input(target, input, inputs);
  return concat(target.empty() ? "self" : target, " has no input ", input, ", which needs a ", owners,
                hint.empty() ? offered : hint);
}

List<Entity> Order::targets(const Scope& scope) const {
  List<Entity> found;
  switch (target_.kind) {
    case Target::Kind::self: found = {scope.self}; break;
    case Target::Kind::activator: found = {scope.activator}; break;
    case Target::Kind::caller: found = {scope.caller}; break;
    case Target::Kind::name: return entities_called(scope, target_.name);
    case Target::Kind::prefix: return all_named(scope.world, scope.level(), target_.name, true);
  }
  found.erase_if([&](Entity entity) { return !scope.world.alive(entity); });
  return found;
}

List<BoundAction> Order::bind(Entity target, const Scope& scope) const {
  const auto chosen = choose([&](const TypeInfo& type) { return scope.world.find_any(target, type) != nullptr; });
  bool is_wrong = chosen.empty() && (target_.kind == Target::Kind::self || target_.kind == Target::Kind::name);
  List<BoundAction> bound;
  for (const std::uint32_t index : chosen) {
    const std::optional<Call>& call = choices_[index].call;
    is_wrong = is_wrong || !call;
    std::optional<BoundAction> action = call ? call->bind(scope) : std::nullopt;
    if (!action) continue;
    if (passes_value_ && scope.value && scope.value->kind != DatumKind::none) pass(*scope.value, *action, scope);
    bound.push_back(*std::move(action));
  }
  if (is_wrong) {
    const auto components =
        scope.world.alive(target) ? scope.world.components_of(target) : std::vector<const TypeInfo*>{};
    report(scope, {where_.file, where_.line, where_.place, why_not(components, scope.world.game())});
  }
  return bound;
}

List<Entity> Order::start(const Scope& scope) const {
  List<Entity> all = targets(scope), running;
  if (all.empty() && target_.kind == Target::Kind::self && !choices_.back().component) all = {Entity{}};
  for (const Entity target : all) running.append(start(target, scope));
  return running;
}

List<Entity> Order::start(Entity target, const Scope& scope) const {
  require(scope.changes, "an order needs a world that may be changed");
  const auto is_gone = [&] { return target && !scope.world.alive(target); };
  List<Entity> running;
  if (is_gone()) return running;
  for (BoundAction& action : bind(target, scope)) {
    if (is_gone()) break;
    const StartedAction started = start_action(*scope.changes, std::move(action), target, scope.activator);
    if (started.handle) running.push_back(started.handle);
  }
  return running;
}

}  // namespace orrery::script
