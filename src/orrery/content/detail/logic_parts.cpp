#include "orrery/content/detail/logic_parts.hpp"

#include <algorithm>
#include <functional>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/logic/detail/compiled.hpp"
#include "orrery/logic/detail/trees/tree.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::content {
namespace {

using script::Target;
using script::Vocabulary;

script::VariablesFile load_variables(const Content& content) {
  script::VariablesFile file;
  if (!Library::of(content).folder.has(variables_file)) return file;
  const Node root{need(content.load<TomlFile>(variables_file)).root, variables_file};
  Report report;
  for (const Value& entry : root.entries()) {
    report.attempt([&] {
      const Node node = root.child(entry);
      const std::string name = entry.key.substr(entry.key.starts_with('$') ? 1 : 0);
      const Result<script::Syntax> spelt = script::parse('$' + name);
      if (!spelt || spelt->name != name) node.refuse(in_quotes(name) + " is no name; use letters, digits and _");
      script::Global global{.where = node.error({})};
      if (!script::read_datum(type_of<Datum>(), &global.initial, entry))
        node.expected("a boolean, a number, text or [x, y]");
      if (!file.globals.entries.emplace(name, std::move(global)).second) node.refuse(name + " is declared twice");
    });
  }
  report.finish();
  return file;
}

std::string why_no_file(const Content& content, Name name) {
  const Folder& folder = Library::of(content).folder;
  const Name file = resolve({}, name.view().substr(0, name.view().find('#')));
  return folder.has(file) || folder.has(resolve({}, name.view())) || is_withheld(content, name)
             ? ""
             : concat(in_quotes(name.view()), ": ", folder.why_missing(file, {}));
}

std::string why_prefab_is_missing(const Content& content, Name name) {
  if (extension_of(name) == ".toml") return why_no_file(content, name);
  const Folder& folder = Library::of(content).folder;
  if (!find_prefab_file(folder, {}, name.view()).empty() || content.find<Prefab>(name) || is_withheld(content, name))
    return {};
  return why_no_prefab(folder, name.view());
}

std::string why_no_entrance(const script::Compiling& compiling, Name map, Name entrance) {
  const Content& content = compiling.content;
  if (is_withheld(content, map)) return {};
  if (content.find<TileMap>(map)) {
    if (!compiling.is_thorough) return {};
  } else if (std::string why = why_no_file(content, map); !why.empty() || !compiling.is_thorough) {
    return why;
  }
  const Result<const Atlas*> atlas = content.load<Atlas>(resolve({}, map.view()));
  if (!atlas) return concat(map, " does not load: ", to_string(atlas.errors().front()));
  std::vector<std::string_view> names;
  for (const Atlas::Entry& entry : (*atlas)->maps) {
    const Result<const TileMap*> loaded = content.load<TileMap>(entry.map);
    if (!loaded) return concat(map, " does not load: ", to_string(loaded.errors().front()));
    for (const BundledEntity& entity : (*loaded)->objects.entities) {
      if (const auto* named = find<Named>(entity)) names.push_back(named->name.view());
    }
  }
  if (std::ranges::count(names, entrance.view()) > 0) return {};
  return concat(map, " has no entrance called ", in_quotes(entrance.view()), did_you_mean(entrance.view(), names));
}

bool classes_name_parts(const Content& content) {
  return !content.find<OpensAnyMap>({}) || Library::of(content).folder.has(Settings::file);
}

bool needs_collider(const TypeInfo& type) {
  return &type == &type_of<Collider>() ||
         std::ranges::any_of(type.needs, [](const TypeInfo* needed) { return needs_collider(*needed); });
}

bool has_part(const Content& content, const BundledEntity& entity) {
  return std::ranges::any_of(
      entity.components, [&](const Any& component) { return Vocabulary::of(content).find_part(*component.type()); });
}

std::vector<const TypeInfo*> types_of(const BundledEntity& entity) {
  std::vector<const TypeInfo*> types(entity.components.size());
  std::ranges::transform(entity.components, types.begin(), &Any::type);
  return types;
}

/// Null if it has none that loads.
const trees::Tree* tree_of(const Content& content, const BundledEntity& entity) {
  const auto* brain = find<parts::Brain>(entity);
  const Result<const trees::Tree*> tree =
      brain && !brain->tree.empty() ? content.load<trees::Tree>(brain->tree) : Errors{};
  return tree ? *tree : nullptr;
}

std::string why_no_output(std::string_view output, std::span<const std::string_view> outputs) {
  std::string hint = did_you_mean(output, outputs), listed;
  for (const std::string_view known : outputs) listed += concat(listed.empty() ? "; it has " : ", ", known);
  if (hint.empty())
    hint = listed.empty() ? "; give it a part that has outputs, such as a Trigger or an Interactable" : listed;
  return "there is no such output" + hint;
}

}  // namespace

void install_logic(Content& content) {
  content.add({}, script::FileFinder{why_no_file, why_prefab_is_missing, why_no_entrance});
  content.set_loader<script::VariablesFile>(
      [](const Content& from, Name /*name*/) { return guarded(variables_file, [&] { return load_variables(from); }); });
}

bool has_wiring(const Content& content) { return content.find<script::Compiled<script::Connection>>({}); }

const TypeInfo* part_called(const Content& content, std::string_view name) {
  for (const script::Part& part : Vocabulary::of(content).parts) {
    if (part.type->name == name && Library::of(content).game->find_component(name) == part.type) {
      return classes_name_parts(content) ? part.type : nullptr;
    }
  }
  return nullptr;
}

bool has_shaped_part(const Content& content, const BundledEntity& entity) {
  return std::ranges::any_of(entity.components, [&](const Any& component) {
    return Vocabulary::of(content).find_part(*component.type()) && needs_collider(*component.type());
  });
}

bool is_wiring(const Content& content, const BundledEntity& entity, const Value& property) {
  if (!property.key.starts_with("on_") || !has_wiring(content)) return false;
  const std::vector<std::string_view> outputs = script::outputs_of(entity.components, content);
  if (std::ranges::count(outputs, property.key) > 0) return true;
  const auto has_field = [&](const Any& component) { return component.type()->member(property.key) != nullptr; };
  const std::vector<std::string_view> lines = script::split_lines(property.text);
  if (lines.empty() || std::ranges::any_of(entity.components, has_field)) return false;
  return !outputs.empty() || script::Connection::compile(lines[0], {*Library::of(content).game, content});
}

void add_wires(BundledEntity& entity, const Node& value) {
  const Value& given = value.value();
  const Name output = given.key;
  if (given.kind == Value::Kind::boolean && given.integer == 0) {
    if (auto* own = find<Wiring>(entity))
      own->wires.erase_if([output](const Wire& wire) { return wire.output == output; });
    return;
  }
  for (const Value& item : given.kind == Value::Kind::list ? std::span{given.items} : std::span{&given, 1}) {
    if (item.kind != Value::Kind::text && item.kind != Value::Kind::none) {
      value.refuse(concat(given.key, ": expected text such as \"door.open\"",
                          item.kind == Value::Kind::reference
                              ? "; refer to the object in a property of its own, such as door, and write door.open here"
                              : ""));
    }
    for (const std::string_view line : script::split_lines(item.text))
      ensure<Wiring>(entity).wires.push_back({output, line});
  }
}

void add_links(const Content& content, BundledEntity& entity, const Value& properties,
               Delegate<std::optional<Entity>(std::int64_t id)> entity_of) {
  if (!has_wiring(content) || !has_part(content, entity)) return;
  for (const Value& property : properties.items) {
    if (property.key.find('.') != std::string::npos) continue;
    for (const Value& item : property.kind == Value::Kind::list ? std::span{property.items} : std::span{&property, 1}) {
      if (item.kind != Value::Kind::reference || !item.text.empty()) continue;
      if (const auto target = entity_of(item.integer)) ensure<Links>(entity).links.push_back({property.key, *target});
    }
  }
}

LogicChecker::LogicChecker(const Content& content, const Bundle& bundle, Options options)
    : content_(content), bundle_(bundle), options_(options) {}

bool LogicChecker::is_checked(const TypeInfo& type) {
  const auto [known, is_new] = checked_types_.try_emplace(&type, false);
  if (!is_new) return known->second;
  const auto& checks = Vocabulary::of(content_).checks;
  const bool is_found =
      std::ranges::any_of(checks, [&](const auto& check) { return check.first == &type; }) ||
      (type.item && is_checked(type.item())) ||
      std::ranges::any_of(type.members, [&](const MemberInfo& field) { return field.type && is_checked(*field.type); });
  return checked_types_[&type] = is_found;
}

bool LogicChecker::concerns(const BundledEntity& entity) {
  if (Vocabulary::of(content_).checks.empty()) return false;
  return find<Wiring>(entity) ||
         std::ranges::any_of(entity.components, [this](const Any& component) { return is_checked(*component.type()); });
}

void LogicChecker::index() {
  if (!by_id_.empty()) return;
  for (const BundledEntity& entity : bundle_.entities) {
    by_id_.emplace(entity.id, &entity);
    if (const auto* named = find<Named>(entity); named && options_.is_map)
      by_name_[named->name.view()].push_back(&entity);
  }
}

LogicChecker::Found LogicChecker::find_all(const BundledEntity& from, const Target& target, const Relative& relative) {
  index();
  Found found;
  const std::string_view name = target.name.view();
  if (target.kind == Target::Kind::self) return {&from};
  if (target.kind == Target::Kind::prefix) {
    for (auto next = by_name_.lower_bound(name); next != by_name_.end() && next->first.starts_with(name); ++next) {
      found.insert(found.end(), next->second.begin(), next->second.end());
    }
    return found;
  }
  if (const Entity other = relative ? relative(name) : Entity{}) return {by_id_.at(other)};
  if (const auto* links = find<Links>(from)) {
    for (const Link& link : links->links) {
      if (link.name == target.name && by_id_.contains(link.entity)) found.push_back(by_id_.at(link.entity));
    }
  }
  const auto named = name == "player" ? by_name_.end() : by_name_.find(name);
  return found.empty() && named != by_name_.end() ? named->second : found;
}

std::string LogicChecker::why_nameless(const BundledEntity& from, std::string_view name,
                                       std::string_view escape) const {
  if (!options_.is_map || name == "player") return {};
  std::vector<std::string_view> names{"self", "activator", "caller", "player"};
  for (const auto& [known, entities] : by_name_) names.push_back(known);
  if (const auto* links = find<Links>(from)) {
    for (const Link& link : links->links) names.push_back(link.name.view());
  }
  const std::string hint = did_you_mean(name, names);
  return concat("the map has no object called ", in_quotes(name),
                hint.empty() ? concat("; for one that comes later, or from another map, write ", escape) : hint);
}

std::string LogicChecker::fault_of_target(const BundledEntity& from, const script::Order& order,
                                          const Relative& relative) {
  const Target& target = order.target();
  if (target.kind == Target::Kind::activator || target.kind == Target::Kind::caller) return {};
  const bool is_prefix = target.kind == Target::Kind::prefix;
  const Found found = find_all(from, target, relative);
  if (found.empty() && !target.may_be_missing) {
    const std::string name = concat(target.name, is_prefix ? "*" : "");
    return why_nameless(from, name, name + '?');
  }
  const Name key = trees::key_remembered(order);
  std::string fault;
  for (const BundledEntity* entity : found) {
    fault = order.why_not(types_of(*entity), *Library::of(content_).game);
    if (const trees::Tree* tree = fault.empty() && !key.empty() ? tree_of(content_, *entity) : nullptr)
      fault = trees::why_no_variable(*tree, *find<parts::Brain>(*entity), key.view());
    if (fault.empty() == is_prefix) break;
  }
  return fault;
}

Errors LogicChecker::faults_of_tree(const BundledEntity& entity) const {
  Errors errors;
  const trees::Tree* tree = tree_of(content_, entity);
  if (!tree) return errors;
  for (const auto& [order, where] : tree->own_inputs) {
    const std::string why = order.why_not(types_of(entity), *Library::of(content_).game);
    if (!why.empty()) errors.push_back({.message = concat(where.file, ':', where.line, ": ", why)});
  }
  return errors;
}

void LogicChecker::note_mentions(const BundledEntity& from, const script::Order& order, const Error& where,
                                 const Relative& relative) {
  if (options_.mentions && find_all(from, order.target(), relative).empty())
    script::add_mentions(*options_.mentions, order, where);
}

Errors LogicChecker::check(const BundledEntity& entity, const Locate& locate, const Relative& relative) {
  Errors errors;
  script::Compiling compiling{
      .game = *Library::of(content_).game, .content = content_, .is_thorough = options_.is_thorough};
  // A tree answers for its own names.
  bool is_in_brain = false, has_looked_around = false;
  const auto check_name = [&](std::string_view name) {
    has_looked_around = true;
    if (!find_all(entity, {Target::Kind::name, name}, relative).empty()) return std::string{};
    const script::Mention mention{.name = std::string{name}, .where = compiling.where};
    const trees::Tree* tree = is_in_brain ? tree_of(content_, entity) : nullptr;
    if (options_.mentions && !name.empty() &&
        !(tree && std::ranges::count(tree->mentions, name, &script::Mention::name) > 0))
      options_.mentions->push_back(mention);
    return why_nameless(entity, name, mention.escape());
  };
  compiling.check_name = std::cref(check_name);
  const auto add = [&](const Errors& found, const std::string& subject) {
    if (is_players_copy(content_)) return;  // Any part, or anything with a name, may have come from what it lacks.
    for (Error error : found) {
      const bool is_own = error.file == compiling.where.file && error.line == compiling.where.line;
      if (is_own) error.message = concat(subject, ": ", error.message);
      errors.push_back(std::move(error));
    }
  };

  for (const Any& component : entity.components) {
    if (!is_checked(*component.type())) continue;
    compiling.where = locate(component.type()->name);
    is_in_brain = component.as<parts::Brain>() != nullptr;
    add(script::check_value(*component.type(), component.data(), compiling), component.type()->name);
    for (const Error& fault : is_in_brain ? faults_of_tree(entity) : Errors{})
      add({compiling.error(fault.message)}, "Brain");
  }
  is_in_brain = false;
  const auto* wiring = find<Wiring>(entity);
  if (!wiring) return errors;
  const std::vector<std::string_view> outputs = script::outputs_of(entity.components, content_);
  for (const Wire& wire : wiring->wires) {
    compiling.where = locate(wire.output.view());
    if (std::ranges::count(outputs, wire.output.view()) == 0) {
      const char* hint = outputs.empty() && !classes_name_parts(content_)
                             ? "; for a class to name one, put a file orrery.toml, even an empty one, beside the map"
                             : "";
      add({compiling.error(why_no_output(wire.output.view(), outputs) + hint)}, concat(wire.output));
    }
    const std::string subject = concat(wire.output, " calls ", script::excerpt(wire.line.view()));
    const auto known = common_lines_.find(wire.line);
    auto connection = known != common_lines_.end() ? known->second : nullptr;
    if (!connection) {
      has_looked_around = false;
      Result<script::Connection> compiled = script::Connection::compile(wire.line.view(), compiling);
      add(compiled.errors(), subject);
      if (!compiled) continue;
      connection = std::make_shared<const script::Connection>(*std::move(compiled));
      constexpr std::size_t most_common_lines = 4096;
      if (common_lines_.size() == most_common_lines) common_lines_.clear();
      if (!has_looked_around) common_lines_[wire.line] = connection;
    }
    if (!connection->order) continue;
    note_mentions(entity, *connection->order, compiling.where, relative);
    const std::string fault = fault_of_target(entity, *connection->order, relative);
    if (!fault.empty()) add({compiling.error(fault)}, subject);
  }
  return errors;
}

Errors check_logic_thoroughly(const Content& content, const Bundle& bundle, Name file, bool is_map) {
  LogicChecker checker{content, bundle, {.is_map = is_map, .is_thorough = true}};
  Errors errors;
  Error where{.file = std::string{file.view()}};
  for (const BundledEntity& entity : bundle.entities) {
    if (const auto* object = find<MapObject>(entity)) where.place = concat("object ", object->id);
    if (!checker.concerns(entity)) continue;
    for (Error& error : checker.check(entity, [&where](std::string_view) { return where; }))
      errors.push_back(std::move(error));
  }
  return errors;
}

}  // namespace orrery::content
