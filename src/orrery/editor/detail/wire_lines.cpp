#include "orrery/editor/detail/wire_lines.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor::wires {
namespace {

using script::Target;
using script::Vocabulary;
using Types = std::vector<const TypeInfo*>;

/// With what its class, its tile and its template give.
const Value* property_of(const World& world, Entity entity, Name output) {
  const auto* object = world.find<MapObject>(entity);
  const TileMap* map = object ? world.content().find<TileMap>(object->map) : nullptr;
  if (!map) return nullptr;
  const auto found = map->object_properties.find(object->id);
  return found != map->object_properties.end() ? found->second.find(output.view()) : nullptr;
}

std::span<const Value> items_of(const Value* value) {
  if (!value) return {};
  return value->kind == Value::Kind::list ? std::span{value->items} : std::span{value, 1};
}

/// Looks in a prefab, and then in those that it extends.
bool find_source(const Content& content, Name from, std::string_view prefab, Row& row, std::set<Name>& seen) {
  const Name file = content::find_prefab_file(content::Library::of(content).folder, from, prefab);
  if (file.empty() || !seen.insert(file).second) return false;
  const Result<const FileText*> text = content.load<FileText>(file);
  const Result<Value> table = text ? edit::read_toml((*text)->text, file) : text.errors();
  if (!table) return false;
  for (const Value& item : items_of(table->find(row.output.view()))) {
    if (std::ranges::count(script::split_lines(item.text), row.line) == 0) continue;
    row.file = file;
    row.line_in_file = item.line;
    return true;
  }
  return std::ranges::any_of(items_of(table->find("extends")),
                             [&](const Value& base) { return find_source(content, file, base.text, row, seen); });
}

bool is_plain(char c) { return ascii::is_letter_or_digit(c) || c == '_'; }

std::string spelt(std::string_view name) {
  const bool is_word = std::ranges::all_of(name, is_plain) && Target::parse(name).kind == Target::Kind::name;
  const char quote = name.find('"') == name.npos ? '"' : '\'';
  return is_word ? std::string{name} : concat(quote, name, quote);
}

/// "Door.open" is the input "open" of "Door".
std::pair<std::string_view, std::string_view> split_action(Name action) {
  const std::string_view name = action.view();
  const std::size_t dot = name.rfind('.');
  return {name.substr(0, dot == name.npos ? 0 : dot), name.substr(dot + 1)};
}

/// The parts that have inputs.
Types receivers_in(const World& world) {
  Types types;
  for (const script::Part& part : Vocabulary::of(world.content()).parts) {
    const auto is_own = [&](const Actions::Entry& entry) { return split_action(entry.name).first == part.type->name; };
    if (std::ranges::any_of(world.game().actions.entries(), is_own)) types.push_back(part.type);
  }
  return types;
}

std::string parts_of(const World& world, Entity entity, const Types& among) {
  std::string names;
  for (const TypeInfo* type : among) {
    if (world.find_any(entity, *type)) names += concat(names.empty() ? "" : ", ", type->name);
  }
  return names;
}

/// Each set of components, once.
std::set<Types> kinds_of(const World& world, std::span<const Entity> entities) {
  std::set<Types> kinds;
  for (const Entity entity : entities) kinds.insert(world.components_of(entity));
  return kinds;
}

bool has_part(const Types& types, std::string_view name) {
  return std::ranges::count(types, name, &TypeInfo::name) > 0;
}

/// The text without one of its lines, and without what kept that apart from the next or the last.
std::string without(const std::string& text, std::string_view line) {
  auto start = static_cast<std::size_t>(line.data() - text.data());
  std::size_t end = std::min(text.find_first_not_of(" \t", start + line.size()), text.size());
  const std::size_t before = start == 0 ? text.npos : text.find_last_not_of(" \t", start - 1);
  if (end < text.size() && text[end] == ';') {
    end = std::min(text.find_first_not_of(" \t", end + 1), text.size());
  } else if (before != text.npos && text[before] == ';') {
    start = before;
  } else if (end < text.size()) {
    start = before + 1;
    end += text.compare(end, 2, "\r\n") == 0 ? 2 : 1;
  } else {
    start = start == 0 ? 0 : text.find_last_not_of(" \t\r\n", start - 1) + 1;
  }
  return text.substr(0, start) + text.substr(end);
}

}  // namespace

std::vector<Row> rows_of(const World& world, Entity entity) {
  const auto* probe = world.content().find<script::WireProbe>({});
  const Wiring* wiring = probe ? probe->wiring_of(world, entity) : nullptr;
  if (!wiring) return {};
  std::vector<Row> rows;
  for (const Wire& wire : wiring->wires) {
    const Result<script::WireText> text = script::WireText::parse(wire.line.view(), {world.game(), world.content()});
    rows.push_back({wire.output, std::string{wire.line.view()}, text ? *text : script::WireText{}});
  }
  // The object's own come after its prefab's.
  std::map<Name, std::vector<std::string_view>> unclaimed;
  const auto* object = world.find<MapObject>(entity);
  for (std::size_t i = rows.size(); object && i-- > 0;) {
    Row& row = rows[i];
    const Value* property = property_of(world, entity, row.output);
    const auto [entry, is_new] = unclaimed.try_emplace(row.output);
    if (is_new && property) entry->second = script::split_lines(property->text);
    if (std::vector<std::string_view>& lines = entry->second; !lines.empty() && lines.back() == row.line) {
      lines.pop_back();
      row.place = lines.size();
    } else if (std::set<Name> seen; !object->class_name.empty()) {
      find_source(world.content(), object->map, object->class_name.view(), row, seen);
    }
  }
  return rows;
}

std::vector<Offer> outputs_for(const World& world, Entity entity) {
  std::vector<Offer> offers;
  for (const script::Part& part : Vocabulary::of(world.content()).parts) {
    const void* component = world.find_any(entity, *part.type);
    if (!component) continue;
    const auto pattern = std::ranges::find(part.outputs, true, &script::Output::is_pattern);
    for (const std::string_view name : script::outputs_of(std::array{Any{*part.type, component}}, world.content())) {
      const auto fixed = std::ranges::find(part.outputs, Name{name}, &script::Output::name);
      if (std::ranges::count(offers, name, &Offer::value) == 0)
        offers.push_back(
            {std::string{name}, concat(part.type->name, ": ", (fixed != part.outputs.end() ? fixed : pattern)->about)});
    }
  }
  return offers;
}

Result<Offer> target_for(const World& world, Entity sender, Entity other) {
  if (other == sender) return Offer{"self"};
  const auto *own = world.find<MapObject>(sender), *object = world.find<MapObject>(other);
  const bool is_in_same_map = own && object && own->map == object->map;
  if (const auto* named = world.find<Named>(other); named && !named->name.empty())
    return Offer{spelt(named->name.view()) + (is_in_same_map || named->name == "player" ? "" : "?")};
  if (!is_in_same_map) return Error{.message = "That has no name, and is no object of this map to be given one."};

  std::string name;
  for (const char c : object->class_name.view()) name += is_plain(c) ? ascii::lower(c) : '_';
  name = concat(name.empty() ? "object" : name, object->id);
  while (!entities_called({world, sender}, name).empty()) name += '_';
  return Offer{name, {}, other};
}

std::vector<Offer> targets_for(const World& world, Entity sender) {
  const Types receivers = receivers_in(world);
  const Level level = world.level_of(sender);
  std::map<std::string, Offer> with_inputs, others;
  std::map<std::string, std::size_t> stems;
  const auto consider = [&](Entity other, const Named* named) {
    const std::string parts = parts_of(world, other, receivers);
    if (other == sender || (!named && parts.empty())) return;
    Result<Offer> offer = target_for(world, sender, other);
    if (!offer) return;
    offer->about = concat(parts, named ? "" : ". It will be given this name.");
    const std::string stem = offer->value.substr(0, offer->value.find_last_not_of("0123456789") + 1);
    if (named && !parts.empty() && !stem.empty() && stem != offer->value) ++stems[stem + '*'];
    (parts.empty() ? others : with_inputs).emplace(offer->value, *offer);
  };
  for (const auto [other] : world.query<Entity, With<MapObject>>().in(level)) consider(other, world.find<Named>(other));
  for (const auto& [stem, count] : stems) {
    if (count > 1) with_inputs.emplace(stem, Offer{stem, "All whose names start so"});
  }

  std::vector<Offer> offers{{"self", "This object"}};
  for (const auto& [value, offer] : with_inputs) offers.push_back(offer);
  offers.insert(offers.end(), {{"activator", "Who started the chain"},
                               {"player", "The activator if that is a player, or else the nearest"},
                               {"caller", "The object whose signal made this output fire"}});
  for (const auto& [value, offer] : others) offers.push_back(offer);
  return offers;
}

bool is_known_late(const Target& target) {
  return target.kind == Target::Kind::activator || target.kind == Target::Kind::caller || target.name == "player";
}

List<Entity> entities_of(const World& world, Entity sender, const Target& target) {
  if (is_known_late(target)) return {};
  if (target.kind == Target::Kind::self) return {sender};
  if (target.kind == Target::Kind::name) return entities_called({world, sender}, target.name);
  return all_named(world, world.level_of(sender), target.name, true);
}

List<Entity> entities_of(const World& world, Entity sender, const Offer& target) {
  return world.alive(target.entity) ? List<Entity>{target.entity}
                                    : entities_of(world, sender, Target::parse(target.value));
}

std::vector<Offer> inputs_for(const World& world, Entity sender, const Offer& target) {
  const Vocabulary& vocabulary = Vocabulary::of(world.content());
  const Target parsed = Target::parse(target.value);
  const std::set<Types> kinds = kinds_of(world, entities_of(world, sender, target));
  std::vector<Offer> own, plain;
  for (const Actions::Entry& entry : world.game().actions.entries()) {
    const auto note = std::ranges::find(vocabulary.action_notes, entry.name, &script::ActionNote::action);
    const bool has_note = note != vocabulary.action_notes.end();
    const std::string about = has_note ? note->about : "";
    const std::string_view part = split_action(entry.name).first, input = split_action(entry.name).second;
    const auto is_called = [&](const script::Part& known) { return known.type->name == part; };
    if (std::ranges::none_of(vocabulary.parts, is_called)) {
      if (!has_note || note->is_for_entity || parsed.kind == Target::Kind::self)
        plain.push_back({concat(entry.name), about});
      continue;
    }
    // All that share a name must have it, but a prefix passes over those that lack it.
    const auto have = std::ranges::count_if(kinds, [&](const Types& types) { return has_part(types, part); });
    const bool is_unknown = kinds.empty() && parsed.may_be_missing;
    if (!is_unknown && (have == 0 || (have < std::ssize(kinds) && parsed.kind != Target::Kind::prefix))) continue;
    const bool is_shared = std::ranges::count(own, input, &Offer::value) > 0;
    own.push_back({std::string{is_shared ? entry.name.view() : input}, concat(part, ": ", about)});
  }
  std::ranges::sort(plain, {}, &Offer::value);
  for (Offer& offer : plain) {
    if (std::ranges::count(own, offer.value, &Offer::value) == 0) own.push_back(std::move(offer));
  }
  if (parsed.kind == Target::Kind::self) own.push_back({std::string{setting}, "Such as $keys -= 1"});
  return own;
}

std::string parameters_of(const World& world, std::span<const Entity> targets, std::string_view input) {
  const Actions& actions = world.game().actions;
  const Actions::Entry* action = actions.find(input);
  for (const TypeInfo* type : targets.empty() ? Types{} : world.components_of(targets.front())) {
    if (const Actions::Entry* own = actions.find(concat(type->name, '.', input))) action = own;
  }
  if (!action || !action->arguments) return {};
  const Any defaults{*action->arguments};
  std::string listed;
  for (const MemberInfo* field : script::parameters_of(*action)) {
    const bool is_simple = field->type->kind <= TypeKind::enumeration;
    listed += concat(listed.empty() ? "" : ", ", field->name,
                     is_simple ? " = " + to_string(*field->type, field_of(defaults.data(), *field)) : "");
  }
  return listed;
}

std::string fault_of(const World& world, Entity sender, const script::WireText& wire, const Offer& target) {
  const std::string line = to_string(wire);
  if (script::split_lines(line) != std::vector<std::string_view>{line})
    return "A wire is one line, with no semicolon. Add another wire for more.";
  const auto check_name = [&](std::string_view name) {
    const bool is_known = name == "player" || name == target.value || !entities_called({world, sender}, name).empty();
    return is_known ? "" : concat("the map has no object called \"", name, '"');
  };
  const Result<script::Connection> connection =
      script::Connection::compile(line, {.game = world.game(), .content = world.content(), .check_name = check_name});
  if (!connection) return connection.errors().front().message;
  if (!connection->order) return {};

  const Target& parsed = connection->order->target();
  const std::set<Types> kinds = kinds_of(world, entities_of(world, sender, target));
  if (kinds.empty() && !parsed.may_be_missing && !is_known_late(parsed))
    return concat("Nothing is called ", wire.target, ". For one that comes later, write ", wire.target, '?');
  std::string fault;
  for (const Types& types : kinds) {
    fault = connection->order->why_not(types, world.game());
    if (fault.empty() == (parsed.kind == Target::Kind::prefix)) break;
  }
  return fault;
}

Result<edit::Splices> rewire(const edit::MapFile& file, const World& world, Entity sender, Name output, const Row* old,
                             std::string_view line, std::size_t& place) {
  const edit::Owner owner{edit::Owner::Kind::object, world.get<MapObject>(sender).id};
  const Result<Value> written = file.properties(owner);
  if (!written) return written.errors();
  const Value* own = written->find(output.view());
  const Value* given = own ? own : property_of(world, sender, output);
  if (given && given->kind != Value::Kind::text && given->kind != Value::Kind::none)
    return Error{.message = concat("The property ", output, " is not text. Take it off the object first.")};

  std::string text = given ? given->text : "";
  const std::vector<std::string_view> lines = script::split_lines(text);
  place = old ? old->place.value_or(0) : lines.size();
  if (!old) {
    text += concat(text.empty() || text.ends_with('\n') ? "" : "\n", line);
  } else if (!old->place || *old->place >= lines.size() || lines[*old->place] != old->line) {
    return Error{.message = "The wire is not in the map as it is shown. Mend the map's errors first."};
  } else if (line.empty()) {
    text = without(text, lines[*old->place]);
  } else {
    text.replace(static_cast<std::size_t>(lines[*old->place].data() - text.data()), old->line.size(), line);
  }
  // Wires from a template or a tile are overridden by an empty property.
  return text.empty() && own ? file.erase_property(owner, output.view())
                             : file.set_property(owner, output.view(), Value::of_text(text));
}

}  // namespace orrery::editor::wires
