#include "orrery/content/detail/prefab_file.hpp"

#include <algorithm>
#include <map>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/content/detail/physics_parts.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/core/read_value.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/game.hpp"

namespace orrery::content {
namespace {

/// A table that says something about an entity, with the files that led to it, outermost first.
struct Layer {
  Node table;
  std::vector<Name> route;
};

/// Builds a prefab's entities, parents first.
class PrefabBuilder {
 public:
  PrefabBuilder(const Content& content, Name file)
      : content_(content),
        library_(Library::of(content)),
        entities_(file, limits::prefab_entities,
                  concat("the prefab has more than ", limits::prefab_entities, " entities; give it fewer children")),
        bytes_(Budget::for_expansion(file)) {
    add_entity({{root_of(file), {file}}}, {}, {}, 0);
  }

  Prefab finish() {
    for (std::size_t i = 0; i < plans_.size(); ++i) {
      for (const Layer& layer : plans_[i].layers) {
        for (const Value& entry : layer.table.entries()) {
          if (entry.key == "extends" || entry.key == "children") continue;
          report_.attempt([&] { set_component(i, layer.table.child(entry)); });
        }
      }
      place(i);
      report_.attempt([&] {
        check_fields(i);
        take_sheet_pivot(content_, bundle_.entities[i]);
      });
    }
    drop_withheld_parts(content_, bundle_);
    if (report_.errors().empty()) check_logic();
    report_.finish();
    return {std::move(bundle_)};
  }

  std::vector<std::string> paths() const {
    std::vector<std::string> all;
    all.reserve(plans_.size());
    for (const Plan& plan : plans_) all.push_back(plan.path);
    return all;
  }

  std::vector<script::Mention> mentions;

 private:
  struct Plan {
    std::string path;           ///< Such as "turret.barrel"; empty for the root.
    std::vector<Layer> layers;  ///< Later ones override earlier ones.
  };

  Node root_of(Name file) const { return {need(content_.load<TomlFile>(file)).root, file}; }

  void add_entity(const std::vector<Layer>& given, const std::string& path, Entity parent, int depth) {
    entities_.spend(1);
    if (depth > limits::nesting) {
      given.front().table.refuse(concat("children are nested more than ", limits::nesting, " deep; flatten them"));
    }
    std::vector<Layer> layers;
    std::vector<Name> bases;
    for (const Layer& layer : given) report_.attempt([&] { add_layer(layer, layers, bases); });
    const Entity id = bundle_.entities.push_back({bundled_id(plans_.size()), parent}).id;
    ids_.emplace(path, id);
    plans_.push_back({path, layers});

    std::vector<std::string_view> order;
    std::map<std::string_view, std::vector<Layer>> children;
    for (const Layer& layer : layers) {
      report_.attempt([&] {
        const Node table = layer.table["children"];
        if (table.is(Value::Kind::list)) table.refuse("give each child a name, as in [children.turret]");
        for (const Value& child : table.entries()) {
          if (!children.contains(child.key)) order.push_back(child.key);
          children[child.key].push_back({table.child(child), layer.route});
        }
      });
    }
    for (const std::string_view name : order) {
      add_entity(children[name], concat(path, path.empty() ? "" : ".", name), id, depth + 1);
    }
  }

  /// Adds what the layer extends, and then the layer. A base that two others share comes once, before both.
  void add_layer(const Layer& layer, std::vector<Layer>& layers, std::vector<Name>& bases) {
    bytes_.spend(bytes_of(layer.table.value()));
    const Node extends = layer.table["extends"];
    for (const Value& item : extends.is(Value::Kind::text) ? std::span{&extends.value(), 1} : extends.items()) {
      report_.attempt([&] {
        const Node link = extends.child(item);
        if (is_withheld(content_, link.text())) return;
        Layer base{link, layer.route};
        const Name file = base.route.emplace_back(base_file(link));
        if (const auto first = std::ranges::find(layer.route, file); first != layer.route.end()) {
          std::string cycle;
          for (auto step = first; step != layer.route.end(); ++step) cycle += concat(*step, " -> ");
          link.refuse(concat("the prefab needs itself: ", cycle, file, "; break the cycle"));
        }
        if (std::ranges::count(bases, file) > 0) return;
        if (std::ssize(bases) == limits::prefab_bases) {
          link.refuse(concat("an entity extends more than ", limits::prefab_bases, " prefabs; merge some"));
        }
        bases.push_back(file);
        library_.prefabs_built_on->insert(file);
        base.table = root_of(file);
        add_layer(base, layers, bases);
      });
    }
    layers.push_back(layer);
  }

  Name base_file(const Node& link) const {
    if (extension_of(link.text()) == ".toml") return linked_file(content_, link, "prefab");
    const Name file = find_prefab_file(library_.folder, link.file(), link.text());
    if (file.empty()) link.refuse(why_no_prefab(library_.folder, link.text()));
    return file;
  }

  void set_component(std::size_t index, const Node& node) {
    const Value& value = node.value();
    if (value.key.starts_with("on_") && has_wiring(content_)) return add_wires(bundle_.entities[index], node);
    const TypeInfo* type = settable_component(*library_.game, value.key);
    if (!type) refuse_component(node);
    BundledEntity& entity = bundle_.entities[index];
    if (value.kind == Value::Kind::boolean && value.integer == 0) {
      entity.components.erase_if([type](const Any& component) { return component.type() == type; });
      return;
    }
    void* component = ensure(entity, *type);
    if (value.kind == Value::Kind::boolean) return;

    const auto read_entity = [this, index, &node](const TypeInfo& field, void* into, const Value& from) {
      if (&field != &type_of<Entity>()) return script::read_datum(field, into, from);
      *static_cast<Entity*>(into) = relative(index, node.child(from));
      return true;
    };
    report_.add(read_value(*type, component, value, {std::string{node.file().view()}, {}, type->name, read_entity}));
  }

  [[noreturn]] void refuse_component(const Node& node) const {
    const std::string& name = node.value().key;
    std::vector<std::string_view> names = library_.game->component_names();
    if (name == "Family") node.refuse("Family cannot be set; write [children.NAME] tables instead");
    if (std::ranges::count(names, name) > 0) {
      node.refuse(concat("several components are called ", name, "; choose one with game.component<T>()"));
    }
    names.insert(names.end(), {"extends", "children"});
    const std::string hint = did_you_mean(name, names);
    if (name.starts_with("on_")) node.refuse(name + " is wiring, which this game lacks; write game.add(logic)");
    if (!hint.empty()) node.refuse(concat("there is no component ", in_quotes(name), hint));
    node.refuse(concat("this program has no component ", in_quotes(name),
                       "; a C++ game's own are known only to that game's program, so run or check with that, and "
                       "add game.component<T>() to it if none of its code uses this one"));
  }

  /// Blames the line that last set the faulty field, which may be in a base.
  void check_fields(std::size_t index) const {
    std::optional<FieldFault> fault = sprite_fault(content_, bundle_.entities[index]);
    if (!fault) fault = collider_fault(bundle_.entities[index]);
    if (const Entity parent = bundle_.entities[index].parent; parent && !fault) {
      fault = pin_fault(content_, bundle_.entities[index], bundle_.entities[parent.index]);
    }
    if (!fault) return;
    const std::vector<Layer>& layers = plans_[index].layers;
    Node blamed = layers.back().table;
    for (const Layer& layer : layers) {
      const Node component = layer.table[fault->component];
      if (component.is(Value::Kind::text) || (component && fault->field.empty())) blamed = component;
      if (component.is(Value::Kind::table) && component[fault->field]) blamed = component[fault->field];
    }
    blamed.refuse(fault->message());
  }

  /// Checks wires and parts, and links each entity to the relatives that those name.
  void check_logic() {
    LogicChecker checker{content_, bundle_, {.mentions = &mentions}};
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      if (!checker.concerns(bundle_.entities[index])) continue;
      const auto locate = [&layers = plans_[index].layers](std::string_view key) {
        Node blamed = layers.back().table;
        for (const Layer& layer : layers) blamed = layer.table[key] ? layer.table[key] : blamed;
        return blamed.error({});
      };
      List<Link> links;
      const auto link = [this, index, &links](std::string_view name) {
        const Entity found = find_relative(index, name).value_or(Entity{});
        if (found && std::ranges::count(links, Name{name}, &Link::name) == 0) links.push_back({name, found});
        return found;
      };
      report_.add(checker.check(bundle_.entities[index], locate, link));
      if (!links.empty()) ensure<Links>(bundle_.entities[index]).links.append(links);
    }
  }

  /// The entity that a name means, as seen from the one at `index`.
  std::optional<Entity> find_relative(std::size_t index, std::string_view name) const {
    const BundledEntity& self = bundle_.entities[index];
    if (name.empty()) return Entity{};
    if (name == "self") return self.id;
    if (name == "parent") return self.parent;
    for (Entity scope = self.id; scope; scope = bundle_.entities[scope.index].parent) {
      const std::string& path = plans_[scope.index].path;
      const auto found = ids_.find(concat(path, path.empty() ? "" : ".", name));
      if (found != ids_.end()) return found->second;
    }
    return std::nullopt;
  }

  Entity relative(std::size_t index, const Node& name) const {
    if (const std::optional<Entity> found = find_relative(index, name.text())) return *found;
    std::vector<std::string_view> choices{"self", "parent"};
    for (const Plan& plan : plans_) choices.emplace_back(plan.path);
    name.expected(R"("self", "parent" or the name of a child)", did_you_mean(name.text(), choices));
  }

  /// Files place a child relative to its parent, and a bundle relative to where it is spawned.
  void place(std::size_t index) {
    BundledEntity& entity = bundle_.entities[index];
    for (std::size_t i = 0; i < entity.components.size(); ++i) {
      for (const TypeInfo* needed : entity.components[i].type()->needs) ensure(entity, *needed);
    }
    auto* own = find<Transform>(entity);
    if (!own) return;
    if (const auto* attached = find<Attached>(entity)) *own = {attached->offset, attached->rotation};
    for (Entity above = entity.parent; above; above = bundle_.entities[above.index].parent) {
      if (const auto* parent = find<Transform>(bundle_.entities[above.index])) {
        *own = *parent * *own;
        return;
      }
    }
  }

  const Content& content_;
  const Library& library_;
  Budget entities_, bytes_;
  Report report_;
  Bundle bundle_;
  std::vector<Plan> plans_;
  std::map<std::string, Entity> ids_;
};

}  // namespace

bool is_prefab(const Game& game, Name file, const Value& root) {
  if (file == Settings::file || file == variables_file) return false;
  return concat('/', file).find("/prefabs/") != std::string::npos ||
         std::ranges::any_of(
             root.items, [&](const Value& entry) { return entry.key == "extends" || game.find_component(entry.key); });
}

std::vector<script::Mention> mentions_in_prefab(const Content& content, Name file) {
  PrefabBuilder builder{content, file};
  builder.finish();
  return std::move(builder.mentions);
}

std::vector<std::string> paths_in_prefab(const Content& content, Name file) {
  return PrefabBuilder{content, file}.paths();
}

std::string why_no_prefab(const Folder& folder, std::string_view name) {
  const Name file = concat("prefabs/", name, ".toml");
  return concat("there is no prefab ", in_quotes(name), ": ", file, ": ", folder.why_missing(file));
}

Name find_prefab_file(const Folder& folder, Name from, std::string_view name) {
  for (const std::string& above : folders_above(from)) {
    for (const std::string& spelling : {std::string{name}, ascii::lower_case(name)}) {
      const Name file = resolve({}, concat(above, "prefabs/", spelling, ".toml"));
      if (folder.has(file)) return file;
    }
  }
  return {};
}

ClassPrefab prefab_of_class(const Content& content, Name from, std::string_view class_name) {
  if (class_name.empty()) return {};
  const Name file = find_prefab_file(Library::of(content).folder, from, class_name);
  // Only the root folder's prefabs have plain names, and one that code has added comes before their files.
  const bool has_plain_name = file.empty() ? extension_of(class_name) != ".toml" : file.view().starts_with("prefabs/");
  const Prefab* prefab = has_plain_name ? content.find<Prefab>(class_name) : nullptr;
  if (!prefab && !file.empty()) prefab = &need(content.load<Prefab>(file));
  return prefab && !prefab->bundle.entities.empty() ? ClassPrefab{prefab, file} : ClassPrefab{};
}

Prefab load_prefab(const Content& content, Name name) {
  if (is_withheld(content, name)) {
    Prefab nothing;
    ensure<Transform>(nothing.bundle.entities.push_back({bundled_id(0)}));
    return nothing;
  }
  const Folder& folder = Library::of(content).folder;
  const Name file = extension_of(name) == ".toml" ? name : find_prefab_file(folder, {}, name.view());
  if (file.empty()) refuse({}, 0, why_no_prefab(folder, name.view()));
  return PrefabBuilder{content, file}.finish();
}

}  // namespace orrery::content
