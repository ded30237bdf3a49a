#include "orrery/logic/detail/trees/ports.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "orrery/logic/detail/reader.hpp"
#include "orrery/logic/vocabulary.hpp"

namespace orrery::trees {
namespace {

using script::Syntax;

/// A name that has been looked up is spelt as its key, in a way that no file can.
constexpr char key_sign = '#';

std::optional<std::uint32_t> key_spelt(std::string_view name) {
  std::uint32_t key = 0;
  if (!name.starts_with(key_sign)) return std::nullopt;
  std::from_chars(name.data() + 1, name.data() + name.size(), key);
  return key;
}

std::optional<std::uint32_t> key_behind(const Syntax& syntax) {
  return syntax.kind == Syntax::Kind::name ? key_spelt(syntax.name) : std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  text = script::Reader{text}.rest();
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// What is in the braces, if it has any. `{=}` is the port's own name.
std::optional<std::string_view> in_braces(std::string_view text, std::string_view port) {
  text = trimmed(text);
  if (text == "=" || text == "{=}") return port;
  if (text.size() < 3 || text.front() != '{' || text.back() != '}') return std::nullopt;
  return trimmed(text.substr(1, text.size() - 2));
}

std::size_t size_of(const Syntax& syntax) {
  std::size_t size = 1;
  for (const Syntax& part : syntax.parts) size += size_of(part);
  return size;
}

void add_bytes(const TypeInfo& type, std::size_t offset, std::vector<Leaf::Bytes>& bytes) {
  if (type.is_plain || type.kind == TypeKind::name) {
    const bool joins = !bytes.empty() && bytes.back().offset + bytes.back().size == offset;
    if (!joins) bytes.push_back({static_cast<std::uint32_t>(offset), 0});
    bytes.back().size += static_cast<std::uint32_t>(type.size);
  } else if (type.item) {
    for (std::size_t i = 0; i < type.item_count; ++i) add_bytes(type.item(), offset + i * type.item().size, bytes);
  } else {
    for (const MemberInfo& field : type.members) add_bytes(*field.type, offset + field.offset, bytes);
  }
}

}  // namespace

Ports::Ports(const Document& document, const TreeOutline& outline, const Game& game, const Content& content, Tree& tree,
             Errors& errors)
    : document_(document), outline_(outline), game_(game), content_(content), tree_(tree), errors_(errors) {
  for (std::uint32_t scope = 0; scope < outline.scopes.size(); ++scope) declare_ports(scope);
}

void Ports::keep(const Errors& errors) { errors_.insert(errors_.end(), errors.begin(), errors.end()); }

void Ports::declare_ports(std::uint32_t scope) {
  const TreeScope& own = outline_.scopes[scope];
  const auto declare = [&](const std::string& name, std::string_view text, const Element& at) {
    const std::optional<std::string_view> inner = in_braces(text, name);
    if (!inner || scope == 0) {
      const std::uint32_t key = *key_behind(variable(name, scope, at, true));
      if (!text.empty() && !inner) tree_.defaults.emplace(key, datum_of_word(text));
      return;
    }
    // A name is followed when it is used, since only then is it known whether it is read or set.
    Syntax given = parsed(*inner, at, name);
    if (given.kind != Syntax::Kind::name && given.kind != Syntax::Kind::global) resolve(given, own.parent, at);
    constexpr std::size_t largest = 64;
    if (size_of(given) <= largest) {
      remapped_.emplace(std::pair{scope, name}, std::move(given));
    } else {
      errors_.push_back(at.error(concat(name, ": the expression is too long for a port; put it in a variable")));
    }
  };
  for (const Element::Attribute& attribute :
       own.use ? std::span{own.use->attributes} : std::span<const Element::Attribute>{}) {
    if (is_port(*own.use, attribute.name)) declare(attribute.name, attribute.value, *own.use);
  }
  for (const std::uint32_t index : own.model ? std::span{own.model->children} : std::span<const std::uint32_t>{}) {
    const Element& port = document_.elements[index];
    const std::string name{port.text("name")};
    const bool is_given = own.use && (own.use->find(name) || datum_of_word(own.use->text("_autoremap")).is_true());
    if (!is_given && !name.empty()) declare(name, port.text("default"), port);
  }
}

Syntax Ports::variable(const std::string& name, std::uint32_t scope, const Element& at, bool is_written) {
  const std::uint32_t key = key_of(name, outline_.scopes[scope].path);
  Variable& known = variables_.try_emplace(key, Variable{name, scope}).first->second;
  if (known.name != name || known.scope != scope) {
    errors_.push_back(at.error(concat("the variables ", name, " and ", known.name, " have the same hash; rename one")));
  }
  known.is_set = known.is_set || is_written;
  if (!known.first_read && !is_written) known.first_read = &at;
  return {.kind = Syntax::Kind::name, .name = concat(key_sign, key)};
}

Syntax Ports::global(const Syntax& syntax, const Element& at, bool is_written) {
  if (!syntax.constant.is_true()) return syntax;
  const Result<const script::Globals*> globals = content_.load<script::Globals>({});
  return globals && !(*globals)->entries.contains(syntax.name) ? variable(syntax.name, 0, at, is_written) : syntax;
}

Syntax Ports::look_up(std::string name, std::uint32_t scope, const Element& at, bool is_written) {
  for (;; scope = outline_.scopes[scope].parent) {
    if (const auto given = remapped_.find({scope, name}); given != remapped_.end()) {
      if (given->second.kind == Syntax::Kind::global) return global(given->second, at, is_written);
      if (given->second.kind != Syntax::Kind::name) return given->second;
      name = given->second.name;
      continue;
    }
    const bool is_known = variables_.contains(key_of(name, outline_.scopes[scope].path));
    if (!is_known && !is_written) {
      if (name == "SUCCESS" || name == "FAILURE" || name == "RUNNING" || name == "SKIPPED")
        return Syntax::of_constant(Datum::of(name));
      if (name == "self" || name == "player" || game_.find_component(name))
        return {.kind = Syntax::Kind::name, .name = name};
    }
    const Element* use = outline_.scopes[scope].use;
    const bool is_shared = use && datum_of_word(use->text("_autoremap")).is_true() && !name.starts_with('_');
    if (is_known || !is_shared) return variable(name, scope, at, is_written);
  }
}

void Ports::resolve(Syntax& syntax, std::uint32_t scope, const Element& at, bool is_written) {
  if (syntax.kind == Syntax::Kind::name) {
    syntax = look_up(syntax.name, scope, at, is_written);
    return;
  }
  if (syntax.kind == Syntax::Kind::global) {
    syntax = global(syntax, at, is_written);
    return;
  }
  const bool sets = syntax.kind == Syntax::Kind::assign && syntax.op == script::Operator::none;
  for (Syntax& part : syntax.parts) resolve(part, scope, at, sets && &part == syntax.parts.data());
}

Syntax Ports::parsed(std::string_view text, const Element& at, std::string_view attribute) {
  Result<Syntax> syntax = script::parse(text);
  if (syntax) return *std::move(syntax);
  errors_.push_back(at.error(concat(attribute, ": ", syntax.errors().front().message)));
  return {};
}

Syntax Ports::script_of(const TreeNode& node, std::string_view attribute) {
  Syntax syntax = parsed(node.element->text(attribute), *node.element, attribute);
  resolve(syntax, node.scope, *node.element);
  return syntax;
}

Syntax Ports::port_of(const TreeNode& node, std::string_view attribute, std::string_view fallback) {
  const std::string_view text = node.element->text(attribute).empty() ? fallback : node.element->text(attribute);
  const std::optional<std::string_view> inner = in_braces(text, attribute);
  if (!inner) return Syntax::of_word(std::string{text});
  Syntax syntax = parsed(*inner, *node.element, attribute);
  resolve(syntax, node.scope, *node.element);
  return syntax;
}

std::string_view Ports::name_in(const TreeNode& node, std::string_view attribute) const {
  return in_braces(node.element->text(attribute), attribute).value_or(node.element->text(attribute));
}

Syntax Ports::assignment_to(const TreeNode& node, std::string_view attribute, Syntax value) {
  Syntax assignment{.kind = Syntax::Kind::assign};
  resolve(assignment.parts.emplace_back(parsed(name_in(node, attribute), *node.element, attribute)), node.scope,
          *node.element, true);
  assignment.parts.push_back(std::move(value));
  return assignment;
}

std::uint32_t Ports::key_in(const TreeNode& node, std::string_view attribute) {
  Syntax syntax = parsed(name_in(node, attribute), *node.element, attribute);
  resolve(syntax, node.scope, *node.element);
  if (!key_behind(syntax))
    errors_.push_back(node.element->error(concat(attribute, " must name an entry of the blackboard")));
  return key_behind(syntax).value_or(0);
}

script::Compiling Ports::compiling(const TreeNode& node) const {
  return {.game = game_,
          .content = content_,
          .where = {std::string{node.element->file.view()}, node.element->line, std::string{node.id}},
          .local = [](std::string_view name, bool /*is_written*/) { return key_spelt(name); },
          .check_name =
              [this, &node](std::string_view name) {
                const auto is_it = [name](const script::Mention& each) {
                  return each.kind == script::Mention::Kind::value && each.name == name;
                };
                if (std::ranges::none_of(tree_.mentions, is_it))
                  tree_.mentions.push_back({.name = std::string{name}, .where = node.element->error({})});
                return std::string{};
              }};
}

std::uint32_t Ports::add(const TreeNode& node, const Syntax& syntax, DatumKind wanted) {
  const Result<script::Expression> expression = script::Expression::compile(syntax, compiling(node));
  keep(expression.errors());
  if (expression && wanted != DatumKind::none && expression->kind() != DatumKind::none &&
      expression->kind() != wanted) {
    const std::string given =
        syntax.kind == Syntax::Kind::word ? script::excerpt(syntax.name) : concat(kind_name(expression->kind()));
    errors_.push_back(compiling(node).error(concat("expected ", kind_name(wanted), " but found ", given)));
  }
  tree_.expressions.push_back(expression ? *expression : script::Expression{});
  return static_cast<std::uint32_t>(tree_.expressions.size() - 1);
}

void Ports::note_order(const TreeNode& node, const script::Order& order, bool has_own_target) {
  const Error where = node.element->error({});
  const auto first = static_cast<std::ptrdiff_t>(tree_.mentions.size());
  script::add_mentions(tree_.mentions, order, where);
  const auto is_target = [](const script::Mention& each) { return each.kind == script::Mention::Kind::target; };
  if (!has_own_target)
    tree_.mentions.erase(std::remove_if(tree_.mentions.begin() + first, tree_.mentions.end(), is_target),
                         tree_.mentions.end());

  const auto is_given = [&node](const char* condition) { return !node.element->text(condition).empty(); };
  if (order.target().kind == script::Target::Kind::self &&
      std::ranges::none_of(std::array{"_skipIf", "_failureIf", "_successIf", "_while"}, is_given))
    tree_.own_inputs.emplace_back(order, where);
}

std::uint32_t Ports::add_leaf(const TreeNode& node) {
  const Element& element = *node.element;
  const Actions::Entry& entry = *game_.actions.find(node.id);
  const std::vector<const MemberInfo*> parameters = script::parameters_of(entry);
  Leaf leaf{.name_hash = key_of(node.id), .type = entry.arguments, .where = compiling(node).where};
  std::vector<script::Argument> arguments;
  for (const auto& [name, text] : element.attributes) {
    if (!is_port(element, name) || text.empty()) continue;
    const MemberInfo* field = leaf.type ? leaf.type->member(name) : nullptr;
    if (std::ranges::count(parameters, field) == 0) field = nullptr;
    const MemberInfo* output = field ? output_in(*field->type) : nullptr;
    Syntax value = output ? assignment_to(node, name, {}).parts[0] : port_of(node, name);
    const std::optional<std::uint32_t> key = key_behind(value);
    if (output && !key) {
      errors_.push_back(
          element.error(concat(node.id, ": ", name, " is an output, and must name an entry of the blackboard")));
    } else if (field && key && script::why_unwritable(output ? *output : *field, DatumKind::none).empty()) {
      leaf.ports.push_back(
          {output ? output : field, static_cast<std::uint32_t>(field->offset), *key, output != nullptr});
      leaf.has_outputs = leaf.has_outputs || output;
      arguments.push_back({.name = name, .is_left_to_caller = true});
    } else {
      arguments.push_back({name, std::move(value)});
    }
  }
  script::Compiling where = compiling(node);
  where.where.place.clear();
  Result<script::Call> call = script::Call::compile(node.id, arguments, where);
  keep(call.errors());
  if (call) leaf.call = *call;
  if (call && node.id.find('.') != std::string_view::npos) {
    if (const Result<script::Order> order = script::Order::compile(node.id, arguments, where))
      note_order(node, *order, true);
  }
  leaf.is_flat = !leaf.type || (!leaf.type->copy && leaf.type->size <= most_flat_bytes);
  if (leaf.type && leaf.is_flat) add_bytes(*leaf.type, 0, leaf.bytes);
  const bool fits = !leaf.type || (leaf.is_flat && leaf.type->size <= sizeof(Leaf::Brief));
  leaf.is_brief = call && fits && leaf.ports.empty() && leaf.call.is_fixed();
  if (leaf.is_brief && leaf.type)
    std::memcpy(leaf.brief.bytes.data(), leaf.call.fixed().arguments.data(), leaf.type->size);
  tree_.leaves.push_back(std::move(leaf));
  return static_cast<std::uint32_t>(tree_.leaves.size() - 1);
}

std::uint32_t Ports::add_sending(const TreeNode& node) {
  // Here a name is the blackboard's only if the tree has it, since most are entities'.
  struct Asking {
    Ports& ports;
    const TreeNode& node;

    std::optional<std::uint32_t> key(std::string_view name) const {
      const std::size_t before = ports.variables_.size();
      const auto found = key_behind(ports.look_up(std::string{name}, node.scope, *node.element, false));
      const bool is_known = found && ports.variables_.size() == before;
      if (!is_known && found) ports.variables_.erase(*found);
      return is_known ? found : std::nullopt;
    }
  };
  const Asking asking{*this, node};
  script::Compiling where = compiling(node);
  where.local = [&asking](std::string_view name, bool /*is_written*/) { return asking.key(name); };

  Sending sending;
  const Result<script::Connection> connection = script::Connection::compile(trimmed(node.element->text("to")), where);
  keep(connection.errors());
  if (connection) sending.connection = *connection;
  const script::Connection& own = sending.connection;
  if (connection && (!own.order || own.delay_seconds > 0 || own.times > 0 || !own.condition.empty())) {
    errors_.push_back(where.error("write only a target and an input, such as gate.open"));
  } else if (connection && own.order->target().kind == script::Target::Kind::name &&
             asking.key(own.order->target().name.view())) {
    sending.target =
        *script::Expression::compile({.kind = Syntax::Kind::name, .name = concat(own.order->target().name)}, where);
  }
  if (own.order) note_order(node, *own.order, sending.target.empty());
  tree_.sendings.push_back(std::move(sending));
  return static_cast<std::uint32_t>(tree_.sendings.size() - 1);
}

void Ports::finish() {
  std::vector<std::string_view> names;
  for (const auto& [key, known] : variables_) {
    if (known.is_set) names.emplace_back(known.name);
    if (known.scope == 0) tree_.variables.push_back(known.name);
    tree_.scopes[known.scope].keys.emplace_back(known.name, key);
  }
  // Nodes that only a model describes may set anything.
  if (outline_.has_foreign) return;
  for (const auto& [key, known] : variables_) {
    if (known.is_set) continue;
    const bool is_elsewhere = std::ranges::count(names, known.name) > 0;
    std::string hint = is_elsewhere
                           ? concat("; to pass it to a subtree, write ", known.name, "=\"{", known.name, "}\" there")
                           : did_you_mean(known.name, names);
    if (hint.empty())
      hint = concat("; declare it as a port of the tree, or for an entity write find('", known.name, "')");
    errors_.push_back(known.first_read->error(concat("nothing sets the variable ", known.name, hint)));
  }
}

Name key_remembered(const script::Order& order) {
  const Any* arguments = order.arguments_for("Brain.remember");
  const auto* given = arguments ? arguments->as<Remembering>() : nullptr;
  return given ? given->key : Name{};
}

std::string why_no_variable(const Tree& tree, const parts::Brain& brain, std::string_view key) {
  if (std::ranges::count(tree.variables, key) > 0) return {};
  const std::string hint =
      did_you_mean(key, std::vector<std::string_view>{tree.variables.begin(), tree.variables.end()});
  return concat(brain.tree, " has no variable ", key, hint.empty() ? how_to_declare : hint);
}

}  // namespace orrery::trees
