#include <algorithm>
#include <cstdlib>

#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/component_store.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {
namespace {

using edit::FieldPath;
using edit::MapFile;

std::string text_of(const Value& value) {
  switch (value.kind) {
    case Value::Kind::boolean: return concat(value.integer != 0);
    case Value::Kind::integer: return concat(value.integer);
    case Value::Kind::real: return concat(value.real);
    case Value::Kind::reference: return concat("object ", value.integer);
    case Value::Kind::text: return value.text;
    default: return "…";
  }
}

/// Writes fields as properties such as `Health.points`.
class MapStore final : public ComponentStore {
 public:
  MapStore(Desk& desk, Entity entity) : desk_(desk), entity_(entity), object_(desk.world().get<MapObject>(entity)) {
    const Result<const TileMap*> map = desk.game.content.load<TileMap>(object_.map);
    if (!map) return;
    if (const auto found = (*map)->object_properties.find(object_.id); found != (*map)->object_properties.end())
      properties_ = found->second;
    if (!is_refused_) return;
    // What is to be mended is in the file alone.
    const Result<edit::SharedText> text = desk.files.read(object_.map);
    const Result<MapFile> file = text ? MapFile::parse(**text, object_.map) : Errors{};
    if (const Result<Value> written = file ? file->properties(owner()) : Errors{}) properties_ = *written;
  }

  bool can_change(const TypeInfo& type) const override {
    if (is_refused_ && &type == &type_of<Transform>()) return false;  // The moves would add up unseen.
    return type.name != "MapObject" && type.name != "Family" && type.name != "Wiring" && type.name != "Links";
  }
  bool follows_drags() const override { return false; }

  void set(const FieldEdit& wanted) override {
    const auto& [before, component, path] = wanted;
    const std::string label = concat("Set ", component.type()->name, '.', edit::to_string(path));
    if (const auto* named = component.as<Named>()) {
      change(label, [&](const MapFile& map) { return map.rename_object(object_.id, named->name.view()); });
    } else if (const auto* at = component.as<Transform>()) {
      const Transform& from = *before.as<Transform>();
      const edit::ObjectMove move{object_.id, at->position - from.position,
                                  edit::degrees_of(at->rotation) - edit::degrees_of(from.rotation)};
      change("Move", [&move](const MapFile& map) { return map.move_objects({&move, 1}); });
    } else {
      const edit::Field field = edit::field_at(*component.type(), component.data(), path);
      write(label, name_of(*component.type(), path), field);
    }
  }

  void add(const TypeInfo& type) override {
    // Only a part, or a component with no fields, is added by its name alone.
    const Any initial{type};
    const std::string label = "Add " + type.name;
    for (const MemberInfo& member : type.members) {
      const edit::Field field{member.type, field_of(initial.data(), member)};
      if (const Value value = edit::to_value(*field.type, field.value);
          value.kind >= Value::Kind::boolean && value.kind <= Value::Kind::text)
        return write(label, concat(type.name, '.', member.name), field);
    }
    set_property(label, type.name, Value::of_boolean(true));
  }

  void remove(const TypeInfo& type) override {
    const std::uint64_t before = desk_.files.revision();
    erase_under("Remove " + type.name, type.name);
    if (desk_.files.revision() == before)
      desk_.complain(
          {{.message =
                concat(type.name, " comes from the object's class or shape, and cannot be taken from one object")}});
  }

  bool is_written(const TypeInfo& type, const FieldPath& path) const override {
    const std::string name = name_of(type, path);
    return std::ranges::any_of(properties_.items, [&name](const Value& each) { return is_under(each.key, name); });
  }

  void reset(const TypeInfo& type, const FieldPath& path) override {
    erase_under(concat("Reset ", type.name, '.', edit::to_string(path)), name_of(type, path));
  }

  void draw_rest() override {
    if (is_refused_) ImGui::SetNextItemOpen(true);
    if (!ImGui::CollapsingHeader("Properties in the map")) return mark("Properties in the map");
    mark("Properties in the map");
    for (const Value& property : properties_.items) {
      ImGui::PushID(property.key.c_str());
      form_label(property.key);
      ImGui::SetNextItemWidth(-2 * em());
      std::string typed = text_of(property);
      ImGui::BeginDisabled(property.kind > Value::Kind::text || typed.find('\n') != typed.npos);
      const bool is_typed = field(property.key, typed);
      ImGui::EndDisabled();
      if (is_typed) set_property("Set " + property.key, property.key, value_like(property, typed));
      ImGui::SameLine();
      if (button("×", "Take it out"))
        change("Remove " + property.key, [&](const MapFile& map) { return map.erase_property(owner(), property.key); });
      ImGui::PopID();
    }
    form_label("new");
    if (std::string name; field("new property", name, "A property's name") && !properties_.find(name))
      set_property("Add " + name, name, Value::of_text({}));
  }

 private:
  static bool is_under(std::string_view key, std::string_view name) {
    return key.starts_with(name) && (key.size() == name.size() || key[name.size()] == '.');
  }

  /// A number stays one if the text spells one.
  static Value value_like(const Value& old, const std::string& typed) {
    char* end = nullptr;
    const double number = std::strtod(typed.c_str(), &end);
    const bool is_number = !typed.empty() && *end == '\0' && math::abs(number) < 1e15;
    if (old.kind == Value::Kind::boolean && (typed == "true" || typed == "false"))
      return Value::of_boolean(typed == "true");
    if (!is_number || old.kind == Value::Kind::text) return Value::of_text(typed);
    const auto whole = static_cast<std::int64_t>(number);
    return old.kind == Value::Kind::integer && static_cast<double>(whole) == number ? Value::of_integer(whole)
                                                                                    : Value::of_real(number);
  }

  edit::Owner owner() const { return {edit::Owner::Kind::object, object_.id}; }

  template <class Make>
  void change(const std::string& label, const Make& make) const {
    desk_.change_map(label, object_.map, [&make](const MapFile& map) { return make(map); });
  }

  void set_property(const std::string& label, const std::string& name, const Value& value) const {
    change(label, [&](const MapFile& map) { return map.set_property(owner(), name, value); });
  }

  void erase_under(const std::string& label, const std::string& name) const {
    for (const Value& property : properties_.items) {
      if (is_under(property.key, name))
        change(label, [&](const MapFile& map) { return map.erase_property(owner(), property.key); });
    }
  }

  /// The object may spell it in one of the short ways already.
  std::string name_of(const TypeInfo& type, const FieldPath& path) const {
    std::string field = edit::to_string(path);
    std::string full = concat(type.name, '.', field);
    if (properties_.find(full)) return full;
    if (const Value* whole = properties_.find(type.name);
        whole && whole->kind == Value::Kind::text && field == type.members[0].name)
      return type.name;
    const std::vector<const TypeInfo*> types = desk_.world().components_of(entity_);
    const auto has_field = [&field](const TypeInfo* each) { return each->member(field) != nullptr; };
    return properties_.find(field) && !object_.class_name.empty() && std::ranges::count_if(types, has_field) == 1
               ? field
               : full;
  }

  void write(const std::string& label, const std::string& name, edit::Field field) const {
    if (field.type->item || name.find('[') != name.npos)
      return desk_.complain({{.message = "a map's properties hold no lists here; set this in the object's prefab"}});
    if (field.type == &type_of<Entity>()) {
      const auto* other = desk_.world().find<MapObject>(*static_cast<const Entity*>(field.value));
      return set_property(label, name, Value::of_reference(other ? other->id : 0));
    }
    const Value value = edit::to_value(*field.type, field.value);
    if (value.kind != Value::Kind::list && value.kind != Value::Kind::table) return set_property(label, name, value);
    for (const MemberInfo& member : field.type->members)
      write(label, concat(name, '.', member.name), {member.type, field_of(field.value, member)});
  }

  Desk& desk_;
  Entity entity_;
  MapObject object_;
  bool is_refused_ = desk_.problems.is_refused(object_.map);
  Value properties_;
};

}  // namespace

std::unique_ptr<ComponentStore> store_in_map(Desk& desk, Entity object) {
  return std::make_unique<MapStore>(desk, object);
}

}  // namespace orrery::editor
