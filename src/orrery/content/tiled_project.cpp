#include "orrery/content/tiled_project.hpp"

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "orrery/archive/files.hpp"
#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/json.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/tiled/custom_types.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/connection.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace content {
namespace {

using Json = nlohmann::json;

/// The game's types, by name, in the form that Tiled keeps them in.
class TypeLister {
 public:
  explicit TypeLister(const Game& game) : game_(game), parts_(script::Vocabulary::of(game.content)) {
    Report report;
    const Folder& folder = Library::of(game.content).folder;
    std::vector<Name> files = folder.walk();
    std::ranges::copy(folder.walk_linked(), std::back_inserter(files));
    for (const Name file : files) {
      if (const std::string name = class_of(file.view()); !name.empty())
        report.attempt([&] { add_class(name, need(game.content.load<Prefab>(file)).bundle.entities[0]); });
    }
    report.finish();
    for (const script::Part& part : parts_.parts) {
      BundledEntity entity;
      ensure(entity, *part.type);
      if (game.find_component(part.type->name) == part.type) add_class(part.type->name, entity);
    }
    // These may be added to any object.
    std::vector<const TypeInfo*> others = game.declared_types();
    others.insert(others.end(), {&type_of<Collider>(), &type_of<Body>()});
    std::ranges::sort(others, {}, &TypeInfo::name);
    for (const TypeInfo* type : others) {
      if (is_offered(*type)) name_of(*type);
    }
  }

  std::map<std::string, Json> types;

 private:
  /// What an object's class is if it means that file, such as "rats/king" for "cave/prefabs/rats/king.toml".
  static std::string class_of(std::string_view file) {
    constexpr std::string_view folder = "/prefabs/", ending = ".toml";
    const std::size_t at = concat('/', file).find(folder);
    if (at == std::string::npos || !file.ends_with(ending)) return {};
    file.remove_suffix(ending.size());
    return std::string{file.substr(at + folder.size() - 1)};
  }

  bool is_offered(const TypeInfo& type) const {
    constexpr std::array kept_by_engine{"Transform",       "MapObject",  "Named",     "Player",
                                        "Displacement",    "Journey",    "Pinned",    "FittedAnimation",
                                        "RunningDialogue", "SpokenLine", "TileSprite"};
    return type.kind == TypeKind::structure && settable_component(game_, type.name) == &type &&
           std::ranges::count(kept_by_engine, type.name) == 0 && !members_of(type).empty();
  }

  static bool is_word(const TypeInfo& type) {
    return type.kind == TypeKind::name || type.kind == TypeKind::text ||
           (type.kind == TypeKind::structure && type.members.size() == 1 && is_word(*type.members[0].type));
  }

  /// Tiled has no lists before version 1.12, and some structs are written as a number or a formula.
  static bool has_form(const TypeInfo& type) {
    if (type.kind == TypeKind::list || type.kind == TypeKind::array || type.kind == TypeKind::any) return false;
    if (type.kind != TypeKind::structure || is_word(type) || &type == &type_of<Color>() || &type == &type_of<Entity>())
      return true;
    constexpr std::array special{"Rotation", "Timer", "Level", "Datum", "Place"};
    return std::ranges::count(special, type.name) == 0 && !members_of(type).empty();
  }

  static std::vector<const MemberInfo*> members_of(const TypeInfo& type) {
    std::vector<const MemberInfo*> members;
    for (const MemberInfo& member : type.members) {
      if (member.name != "progress" && has_form(*member.type)) members.push_back(&member);
    }
    return members;
  }

  static std::string word_in(const TypeInfo& type, const void* value) {
    if (type.kind == TypeKind::structure) return word_in(*type.members[0].type, field_of(value, type.members[0]));
    return std::string{type.kind == TypeKind::name ? static_cast<const Name*>(value)->view()
                                                   : static_cast<const Text*>(value)->view()};
  }

  /// A member, less its name. A struct's value has those of its fields that are not as in `usual`.
  Json member_for(const TypeInfo& type, const void* value, const void* usual) {
    const auto plain = [](const char* kind, Json given) { return Json{{"type", kind}, {"value", std::move(given)}}; };
    if (&type == &type_of<Entity>()) return plain("object", 0);
    if (&type == &type_of<Color>()) {
      const Color color = *static_cast<const Color*>(value);
      return plain("color", concat(Color{color.a, color.r, color.g}.to_hex(), Color{0, 0, color.b}.to_hex().substr(5)));
    }
    if (is_word(type)) return plain("string", word_in(type, value));
    if (type.kind == TypeKind::boolean) return plain("bool", *static_cast<const bool*>(value));
    if (type.kind == TypeKind::real) return plain("float", parse_number(to_string(type, value)).value_or(0));
    if (type.kind != TypeKind::enumeration && type.kind != TypeKind::structure)
      return plain("int", math::clamp<std::int64_t>(get_integer(type, value), INT32_MIN, INT32_MAX));

    Json member =
        type.kind == TypeKind::enumeration ? plain("string", to_string(type, value)) : plain("class", Json::object());
    member["propertyType"] = name_of(type);
    if (type.kind == TypeKind::enumeration) return member;
    for (const MemberInfo* field : members_of(type)) {
      const void *own = field_of(value, *field), *other = field_of(usual, *field);
      if (hash_values(*field->type, own, 1) != hash_values(*field->type, other, 1))
        member["value"][std::string{field->name}] = member_for(*field->type, own, other)["value"];
    }
    return member;
  }

  Json named_member(std::string_view name, const TypeInfo& type, const void* value) {
    Json member = member_for(type, value, Any{type}.data());
    member["name"] = name;
    return member;
  }

  /// Lists the type, if it is not listed yet.
  std::string name_of(const TypeInfo& type) {
    if (const auto found = names_.find(&type); found != names_.end()) return found->second;
    std::string name = concat(tiled::own_type_prefix, type.name);
    for (int number = 2; types.contains(name); ++number) name = concat(tiled::own_type_prefix, type.name, number);
    names_[&type] = name;
    Json& listed = types[name];
    if (type.kind == TypeKind::enumeration) {
      listed = {{"type", "enum"}, {"storageType", "string"}, {"values", type.member_names()}, {"valuesAsFlags", false}};
      return name;
    }
    listed = empty_class({"property"});
    const Any usual{type};
    for (const MemberInfo* field : members_of(type))
      listed["members"].push_back(named_member(field->name, *field->type, field_of(usual.data(), *field)));
    return name;
  }

  static Json empty_class(const std::vector<std::string>& uses) {
    return {{"type", "class"}, {"color", "#ffa0a0a4"}, {"drawFill", true}, {"members", Json::array()}, {"useAs", uses}};
  }

  void add_class(const std::string& name, const BundledEntity& entity) {
    if (types.contains(name)) return;
    std::set<const TypeInfo*> needed;
    for (const Any& component : entity.components)
      needed.insert(component.type()->needs.begin(), component.type()->needs.end());
    Json listed = empty_class({"object", "tile"});
    for (const Any& component : entity.components) {
      const TypeInfo& type = *component.type();
      if (!is_offered(type)) continue;
      Json member = named_member(type.name, type, component.data());
      // One that only comes along with another is most often that one's working memory.
      if (!needed.contains(&type) || parts_.find_part(type) || &type == &type_of<Collider>() ||
          !member["value"].empty())
        listed["members"].push_back(std::move(member));
    }
    for (const std::string_view output : script::outputs_of(entity.components, game_.content))
      listed["members"].push_back({{"name", output}, {"type", "string"}, {"value", ""}});
    types[name] = std::move(listed);
  }

  const Game& game_;
  const script::Vocabulary& parts_;
  std::map<const TypeInfo*, std::string> names_;
};

std::string name_in(const Json& type_or_member) { return type_or_member.value("name", ""); }

/// The user may have added to a class, so it loses nothing. What is out of date in it does no harm.
Json merged(Json listed, const Json& fresh) {
  if (name_in(listed).starts_with(tiled::own_type_prefix)) listed.update(fresh);
  if (!listed.contains("members")) return listed;
  auto& members = listed["members"].get_ref<Json::array_t&>();
  for (const Json& member : fresh["members"]) {
    const auto own = std::ranges::find(members, name_in(member), name_in);
    if (own == members.end()) {
      members.push_back(member);
    } else if (member.contains("propertyType") && own->value("propertyType", "") == member.value("propertyType", "")) {
      *own = member;
    }
  }
  std::ranges::sort(members, {}, name_in);
  return listed;
}

Json updated_types(const Json& old, std::map<std::string, Json> fresh) {
  Json types = Json::array();
  std::int64_t last_id = 0;
  for (const Json& type : old) {
    last_id = math::max(last_id, type.value("id", std::int64_t{0}));
    const auto own = fresh.extract(name_in(type));
    types.push_back(own ? merged(type, own.mapped()) : type);
  }
  for (auto& [name, type] : fresh) {
    type.update({{"id", ++last_id}, {"name", name}});
    types.push_back(merged(type, type));
  }
  return types;
}

Name project_file_in(const Folder& folder) {
  if (const Name chosen = read_settings(folder).tiled_project; !chosen.empty()) {
    if (extension_of(chosen) != ".tiled-project")
      refuse(Settings::file, 0, "its tiled_project is no .tiled-project file");
    return chosen;
  }
  for (const std::string& file : folder.list({})) {
    if (file.ends_with(".tiled-project")) return file;
  }
  return "game.tiled-project";
}

}  // namespace
}  // namespace content

Result<std::string> update_tiled_project(const Game& game, const std::string& folder) {
  using namespace content;
  const Folder& files = Library::of(game.content).folder;
  if (files.packed()) return Error{.file = folder, .message = "it is a pack; name the project's folder"};
  const Result<Name> file = guarded(folder, [&] { return project_file_in(files); });
  if (!file) return file.errors();
  return guarded(*file, [&] {
    Json old;
    if (files.has(*file)) {
      const std::string text = files.read_text(*file);
      parse_json(text, *file);  // For its messages and its limits.
      old = Json::parse(text);
    }
    Json project = old.is_null() ? Json{{"compatibilityVersion", 1100}, {"folders", {"."}}} : old;
    project["propertyTypes"] = updated_types(project.value("propertyTypes", Json::array()), TypeLister{game}.types);

    std::string path = (std::filesystem::path{folder} / file->view()).string();
    const std::string text = project.dump(4) + '\n';
    if (Errors errors = project == old ? Errors{} : write_file(path, std::as_bytes(std::span{text})); !errors.empty())
      throw Refusal{std::move(errors)};
    return path;
  });
}

}  // namespace orrery
