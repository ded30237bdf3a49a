#include "orrery/content/detail/tiled/custom_types.hpp"

#include <algorithm>

#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/content/detail/tiled/property_values.hpp"

namespace orrery::content::tiled {
namespace {

void add_class(CustomTypes& types, const Node& type, const Node& members) {
  CustomTypes::Class added{members};
  for (const Value& item : members.items()) {
    added.member_by_name.emplace(members.child(item)["name"].text(), members.child(item));
  }
  types.classes.emplace(type["name"].text(), std::move(added));
}

void add_enum(CustomTypes& types, const Node& type) {
  CustomTypes::Enum added{.is_flags = type["valuesAsFlags"].boolean()};
  const Node values = type["values"];
  for (const Value& item : values.items()) added.values.push_back(values.child(item).text());
  if (added.is_flags && added.values.size() > 32) values.expected("at most 32 flags");
  types.enums.emplace(type["name"].text(), std::move(added));
}

/// Adds the types of a project, or of a file that Tiled has exported them to. Returns its root.
Node add_file(CustomTypes& types, const Content& content, Name file) {
  const Node root{*types.documents.emplace_back(open_document(content, file)), file};
  const Node list = root.is(Value::Kind::list) ? root : root[root["objecttypes"] ? "objecttypes" : "propertyTypes"];
  for (const Value& item : list.items()) {
    const Node type = list.child(item);
    if (type["name"].text().empty()) type["name"].expected("the name of a class or enum");
    if (type["values"]) {
      add_enum(types, type);
    } else {
      add_class(types, type, type[type["properties"] ? "properties" : "members"]);
    }
  }
  return root;
}

void add_project(CustomTypes& types, const Content& content, Name file) {
  const Node project = add_file(types, content, file);
  // Before 1.9, the classes of objects were in a file of their own, which projects name even where there is none.
  const std::string_view path = project.is(Value::Kind::table) ? project["objectTypesFile"].text() : "";
  if (!path.empty() && Library::of(content).folder.has(resolve(file, path))) {
    add_file(types, content, resolve(file, path));
  }
}

/// Works out the defaults of classes, each after those of its members' classes.
struct DefaultsResolver {
  CustomTypes& types;
  Budget budget;
  std::vector<std::string_view> route = {};

  void resolve_class(std::string_view name) {
    const auto found = types.classes.find(name);
    if (found == types.classes.end() || found->second.defaults.kind != Value::Kind::none) return;
    CustomTypes::Class& type = found->second;
    if (std::ranges::count(route, name) > 0) {
      std::string cycle;
      for (const std::string_view step : route) cycle += concat(step, " -> ");
      type.members.refuse(concat("a class holds itself: ", cycle, name, "; break the cycle"));
    }
    if (std::ssize(route) == limits::nesting) refuse_depth(type);
    route.push_back(name);
    for (const auto& [key, member] : type.member_by_name) resolve_class(custom_type_of(member));
    route.pop_back();

    Value defaults = Value::of_table();
    if (!name.starts_with(own_type_prefix)) PropertyValues{types, budget}.apply(defaults, type.members);
    std::erase_if(defaults.items, [&type](const Value& given) {
      const auto member = type.member_by_name.find(given.key);
      return member != type.member_by_name.end() &&
             is_only_offered(given.key, custom_type_of(member->second),
                             given.kind == Value::Kind::text && given.text.empty());
    });
    if (depth_of(defaults) > limits::nesting) refuse_depth(type);
    type.bytes = bytes_of(defaults);
    type.defaults = std::move(defaults);
  }

  static std::int64_t depth_of(const Value& value) {
    std::int64_t deepest = 0;
    for (const Value& item : value.items) deepest = math::max(deepest, depth_of(item));
    return deepest + 1;
  }

  [[noreturn]] static void refuse_depth(const CustomTypes::Class& type) {
    type.members.refuse(concat("classes are nested more than ", limits::nesting, " deep; flatten them"));
  }
};

}  // namespace

CustomTypes load_custom_types(const Content& content, Name name) {
  CustomTypes types;
  Name last = name;
  if (!name.empty() && !name.view().ends_with('/')) {
    add_project(types, content, name);
  } else {
    for (const std::string& file : Library::of(content).folder.list(std::string{name.view()})) {
      if (file.ends_with(".tiled-project")) add_project(types, content, last = concat(name, file));
    }
  }
  DefaultsResolver resolver{types, Budget::for_expansion(last)};
  for (const auto& [class_name, type] : types.classes) resolver.resolve_class(class_name);
  return types;
}

const CustomTypes& types_for(const Content& content, Name file) {
  const Name chosen = read_settings(Library::of(content).folder).tiled_project;
  if (!chosen.empty()) return need(content.load<CustomTypes>(chosen));
  for (const std::string& folder : folders_above(file)) {
    const CustomTypes& types = need(content.load<CustomTypes>(folder));
    if (!types.documents.empty()) return types;
  }
  return need(content.load<CustomTypes>({}));
}

}  // namespace orrery::content::tiled
