#include <algorithm>
#include <cfloat>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/prefab_file.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/editor/detail/component_store.hpp"
#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/gui.hpp"
#include "orrery/editor/detail/inspect.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/singletons.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {
namespace {

/// What the inspector shows.
struct Subject {
  Entity entity;  ///< None for the singletons of a level or of the world.
  Level level;
  bool is_live = false;  ///< Otherwise it is in the open file's world.
  Name file;

  bool operator==(const Subject&) const = default;
};

class InspectorPanel final : public Panel {
 public:
  InspectorPanel() : Panel("Inspector", Dock::right) {}

  void draw(Desk& desk) override {
    Showing& showing = desk.showing;
    const Entity selected = desk.selected();
    if (!selected && showing.is_prefab()) showing.still();
    if (!selected && showing.is_prefab() && !showing.prefab_entities().empty()) {
      draw_entity(desk, {showing.prefab_entities()[0], {}, false, showing.file()});
    } else if (selected) {
      draw_entity(desk, {selected, {}, desk.is_playing(), desk.is_playing() ? Name{} : showing.file()});
    } else if (desk.is_playing()) {
      hint("Pause and click something in the scene, or pick it in Entities.");
      for (const Level level : {Level{}, desk.level()}) {
        heading(level ? "This level" : "The world");
        turn_to(desk, {{}, level, true});
        for (const TypeInfo* type : singletons_of(desk.world(), level)) {
          if (!type->name.starts_with("QueuedEvents")) draw_component(desk, *type);
        }
      }
    } else {
      hint("Click something in the scene, or pick it in Entities.");
    }
  }

 private:
  const World& world(Desk& desk) const { return subject_.is_live ? desk.world() : desk.showing.still(); }

  const void* find(Desk& desk, const TypeInfo& type) const {
    return subject_.entity ? world(desk).find_any(subject_.entity, type)
                           : find_singleton(world(desk), type, subject_.level);
  }

  void turn_to(Desk& desk, const Subject& subject) {
    const std::uint64_t edition = desk.files.revision() + desk.showing.reloads();
    if (subject_ != subject) hand_over();
    const bool is_other = std::exchange(subject_, subject) != subject;
    if (!is_other && std::exchange(edition_, edition) == edition && !subject.is_live) return;
    const std::span<const Entity> parts = desk.showing.prefab_entities();
    const auto* object = subject.is_live ? nullptr : desk.world().find<MapObject>(subject.entity);
    if (subject.is_live) {
      store_ = desk.showing.play ? store_in_play(desk, subject.entity, subject.level) : nullptr;
    } else if (desk.showing.is_prefab()) {
      store_ =
          store_in_prefab(desk, static_cast<std::size_t>(std::ranges::find(parts, subject.entity) - parts.begin()));
    } else {
      store_ = object && is_tiled_map(desk.game.content, object->map) ? store_in_map(desk, subject.entity) : nullptr;
    }
  }

  void draw_entity(Desk& desk, const Subject& subject) {
    turn_to(desk, subject);
    const Entity entity = subject.entity;
    ImGui::PushID(static_cast<int>(entity.index));
    draw_head(desk);
    std::vector<const TypeInfo*> types = world(desk).components_of(entity);
    std::erase(types, &type_of<Named>());
    if (const auto first = std::ranges::find(types, &type_of<Transform>()); first != types.end())
      std::rotate(types.begin(), first, first + 1);
    for (const TypeInfo* type : types) draw_component(desk, *type);
    if (store_) {
      store_->draw_rest();
      draw_adder(desk);
    }
    ImGui::PopID();
  }

  void draw_head(Desk& desk) {
    const World& shown = world(desk);
    const Entity entity = subject_.entity;
    const bool is_prefab = !subject_.is_live && desk.showing.is_prefab();
    text(is_prefab ? concat(subject_.file) : label_of(shown, entity), ink::accent);
    if (desk.selection().size() > 1) {
      ImGui::SameLine();
      text(concat("and ", desk.selection().size() - 1, " more"), ink::dim);
    }
    hint(!store_            ? desk.showing.watched ? "A match can only be looked at."
                                                   : "This is no object of a Tiled map, so it can only be looked at."
         : subject_.is_live ? "Changes last for this run only."
         : is_prefab        ? "Changes go to the prefab's file."
                            : "Changes go to this object in the map.");

    const auto* object = shown.find<MapObject>(entity);
    const Name prefab = object && !object->class_name.empty()
                            ? content::find_prefab_file(content::Library::of(desk.game.content).folder, object->map,
                                                        object->class_name.view())
                            : Name{};
    const auto* named = shown.find<Named>(entity);
    std::string name{named ? named->name.view() : ""};
    if (named || (object && !subject_.is_live)) {
      form_label("name");
      ImGui::BeginDisabled(!store_);
      if (field("name", name) && store_) store_->set({{}, Any{Named{name}}, {"name"}});
      ImGui::EndDisabled();
    }
    if (!prefab.empty() && button(concat("Open ", prefab))) opened_ = prefab;
    if (is_prefab && button("Open as text")) desk.open_as_text(subject_.file);
  }

  void update(Desk& desk) override {
    if (Gui::active_widget() != changed_by_) hand_over();
    if (const Name file = std::exchange(opened_, {}); !file.empty()) desk.open(file);
  }

  void hand_over() {
    if (const std::optional<FieldEdit> change = std::exchange(change_, std::nullopt)) store_->set(*change);
  }

  void draw_component(Desk& desk, const TypeInfo& type) {
    const void* now = find(desk, type);
    if (!now) return;
    const bool can_change = store_ && store_->can_change(type);
    ImGui::PushID(&type);
    ImGui::PushID(static_cast<int>(subject_.level.index));
    const bool starts_open = subject_.entity && type.name != "MapObject" && (can_change || !store_);
    const bool is_open = ImGui::CollapsingHeader(
        type.name.c_str(), type.members.empty() ? ImGuiTreeNodeFlags_Bullet | ImGuiTreeNodeFlags_Leaf
                           : starts_open        ? ImGuiTreeNodeFlags_DefaultOpen
                                                : 0);
    mark(type.name);
    const bool is_removed = can_change && subject_.entity && ImGui::BeginPopupContextItem("component") && [] {
      const bool is_chosen = menu_item("Remove");
      ImGui::EndPopup();
      return is_chosen;
    }();
    if (is_open) draw_fields(desk, type, now, can_change);
    if (is_removed) store_->remove(type);
    ImGui::PopID();
    ImGui::PopID();
  }

  void draw_fields(Desk& desk, const TypeInfo& type, const void* now, bool can_change) {
    const auto is_held = [&] { return change_ && change_->after.type() == &type; };
    const Any shown = is_held() ? change_->after : Any{type, now};
    Any value = shown;
    const auto after_label = [this, &desk, &type](const edit::FieldPath& path) { offer_for_field(desk, type, path); };
    if (auto path = inspect(type, value.data(), {&world(desk), !can_change, after_label})) {
      if (!is_held() || change_->path != *path) hand_over();
      change_ = FieldEdit{change_ ? change_->before : shown, std::move(value), *std::move(path)};
      changed_by_ = Gui::active_widget();
      if (!desk.is_playing())
        assign(type, desk.showing.preview().try_edit_any(subject_.entity, type), change_->after.data());
    }
    // Half a number that is being typed is no value yet.
    const bool is_dragged = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().WantTextInput;
    if (is_held() &&
        (changed_by_ == 0 || changed_by_ != Gui::active_widget() || (is_dragged && store_->follows_drags())))
      hand_over();
  }

  void offer_for_field(Desk& desk, const TypeInfo& type, const edit::FieldPath& path) {
    const bool is_written = store_ && store_->is_written(type, path);
    const TracedField traced{subject_.entity, subject_.level, &type, path};
    const bool can_trace = subject_.is_live && desk.showing.play;
    const Box label = last_item();
    mark(concat("label ", type.name, '.', edit::to_string(path)));
    if (is_written || (can_trace && desk.showing.traced == traced))
      ImGui::GetWindowDrawList()->AddCircleFilled(im(Vec2{label.max.x - 2, label.center().y}), 2.5F,
                                                  im(can_trace ? ink::info : ink::accent));
    if (can_trace) {
      tip("Click to see it over time");
      if (!ImGui::IsItemClicked()) return;
      desk.showing.traced = traced;
      desk.tabs.show("Timeline");
    } else if (is_written) {
      tip("This file sets it. The right button resets it.");
      if (!ImGui::BeginPopupContextItem("field")) return;
      if (menu_item("Reset")) store_->reset(type, path);
      ImGui::EndPopup();
    }
  }

  void draw_adder(Desk& desk) {
    const auto lacking = [&] {
      std::vector<std::string> names;
      for (const std::string_view name : desk.game.component_names()) {
        const TypeInfo* type = desk.game.find_component(name);
        if (type && store_->can_change(*type) && !find(desk, *type) && name.find('<') == name.npos)
          names.emplace_back(name);
      }
      std::ranges::sort(names);
      return names;
    };
    ImGui::Spacing();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto name = choose("Add a component", "Add a component", lacking))
      store_->add(*desk.game.find_component(*name));
  }

  Subject subject_;
  std::uint64_t edition_ = 0;
  std::unique_ptr<ComponentStore> store_;
  std::optional<FieldEdit> change_;  ///< The store has yet to get it.
  unsigned changed_by_ = 0;
  Name opened_;  ///< Opening it makes another world, so that waits for the next frame.
};

}  // namespace

std::unique_ptr<Panel> inspector_panel(Desk& /*desk*/) { return std::make_unique<InspectorPanel>(); }

}  // namespace orrery::editor
