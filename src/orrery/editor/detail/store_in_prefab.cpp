#include <algorithm>

#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/editor/detail/component_store.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/showing.hpp"

namespace orrery::editor {
namespace {

using edit::FieldPath;

const Value* find(const Value& root, const FieldPath& path) {
  const Value* value = &root;
  for (std::size_t i = 0; value && i < path.size(); ++i) {
    const auto* key = std::get_if<std::string>(&path[i]);
    value = key ? value->find(*key) : nullptr;
  }
  return value;
}

class PrefabStore final : public ComponentStore {
 public:
  PrefabStore(Desk& desk, std::size_t index) : desk_(desk), file_(desk.showing.file()), index_(index) {
    const Result<edit::SharedText> text = desk.files.read(file_);
    if (const Result<Value> root = text ? edit::read_toml(**text, file_) : Errors{}) root_ = *root;
    const auto paths = content::guarded(file_, [&] { return content::paths_in_prefab(desk.game.content, file_); });
    if (paths) paths_ = *paths;
    for (std::string_view rest = index < paths_.size() ? std::string_view{paths_[index]} : ""; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find('.'));
      place_.insert(place_.end(), {"children", std::string{name}});
      rest.remove_prefix(math::min(name.size() + 1, rest.size()));
    }
  }

  bool can_change(const TypeInfo& type) const override {
    return index_ < paths_.size() && type.name != "Family" && type.name != "Wiring" && type.name != "Links";
  }
  bool follows_drags() const override { return false; }

  void set(const FieldEdit& change) override {
    const auto& [before, component, path] = change;
    const TypeInfo& type = *component.type();
    // A list is written whole, since a base may have given it.
    const FieldPath field{path.begin(), std::ranges::find_if(path, [](const auto& step) { return step.index() == 1; })};
    const std::string label = concat("Set ", type.name, '.', edit::to_string(field));
    if (const Value* brief = find(root_, path_to(type, {}));
        brief && brief->kind != Value::Kind::table && brief->kind != Value::Kind::boolean) {
      // `Sprite = "rock.png"` gives the first field, and `[1, 2]` all of them.
      Value spelt = Value::of_table();
      const bool gives_all =
          brief->kind == Value::Kind::list && brief->items.size() == type.members.size() && type.members.size() > 1;
      for (std::size_t i = 0; i < (gives_all ? brief->items.size() : 1); ++i)
        spelt.set(std::string{type.members[i].name}, gives_all ? brief->items[i] : *brief);
      write(label, path_to(type, {}), spelt);
    }
    write(label, path_to(type, field), value_of(relative(component), field));
  }

  void add(const TypeInfo& type) override { write("Add " + type.name, path_to(type, {}), Value::of_table()); }

  void remove(const TypeInfo& type) override {
    const bool has_base = root_.find("extends") || find(root_, joined(place_, {"extends"}));
    has_base ? write("Remove " + type.name, path_to(type, {}), Value::of_boolean(false))
             : erase("Remove " + type.name, path_to(type, {}));
  }

  bool is_written(const TypeInfo& type, const FieldPath& path) const override {
    return find(root_, path_to(type, path)) != nullptr;
  }

  void reset(const TypeInfo& type, const FieldPath& path) override {
    erase(concat("Reset ", type.name, '.', edit::to_string(path)), path_to(type, path));
  }

 private:
  static FieldPath joined(FieldPath first, const FieldPath& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
  }
  FieldPath path_to(const TypeInfo& type, const FieldPath& path) const {
    return joined(joined(place_, {type.name}), path);
  }

  /// The file has a child's Transform from its parent's.
  Any relative(const Any& component) const {
    const World& world = desk_.showing.still();
    const auto* at = component.as<Transform>();
    const auto* above = at ? world.find<Transform>(world.parent_of(desk_.showing.prefab_entities()[index_])) : nullptr;
    if (!above) return component;
    const Rotation back = above->rotation.inverse();
    return Any{Transform{back * (at->position - above->position), back * at->rotation}};
  }

  Value value_of(const Any& component, const FieldPath& path) const {
    const edit::Field field = edit::field_at(*component.type(), component.data(), path);
    if (field.type != &type_of<Entity>()) return edit::to_value(*field.type, field.value);
    const std::span<const Entity> all = desk_.showing.prefab_entities();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(all, *static_cast<const Entity*>(field.value)) - all.begin());
    return Value::of_text(index >= paths_.size() ? ""
                          : index == index_      ? "self"
                          : index == 0           ? "parent"
                                                 : paths_[index]);
  }

  void write(const std::string& label, const FieldPath& path, const Value& value) const {
    desk_.change(label, file_, edit::set_toml(**desk_.files.read(file_), file_, path, value));
  }
  void erase(const std::string& label, const FieldPath& path) const {
    desk_.change(label, file_, edit::erase_toml(**desk_.files.read(file_), file_, path));
  }

  Desk& desk_;
  Name file_;
  std::size_t index_;
  Value root_;
  std::vector<std::string> paths_;
  FieldPath place_;  ///< Of the entity's table.
};

}  // namespace

std::unique_ptr<ComponentStore> store_in_prefab(Desk& desk, std::size_t index_in_bundle) {
  return std::make_unique<PrefabStore>(desk, index_in_bundle);
}

}  // namespace orrery::editor
