#include <algorithm>
#include <cfloat>
#include <unordered_map>

#include "orrery/editor/detail/desk.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {
namespace {

/// The entities of a level whose name, class, index or some component has the text in it. Those with names come
/// first, and then they go by index.
std::vector<Entity> search_for(const World& world, Level level, std::string_view wanted) {
  std::unordered_map<Name, bool> known;
  const auto fits = [&](Name name) {
    const auto [entry, is_new] = known.try_emplace(name);
    if (is_new) entry->second = matches(name.view(), wanted);
    return entry->second;
  };
  std::vector<Entity> named_ones, others;
  const auto add = [&](Entity entity, bool is_named) {
    std::vector<Entity>& by_index = is_named ? named_ones : others;
    if (entity.index >= by_index.size()) by_index.resize(2 * std::size_t{entity.index} + 1);
    by_index[entity.index] = entity;
  };
  const std::string_view digits = wanted.substr(wanted.starts_with('#') ? 1 : 0);
  const bool is_number = !digits.empty() && digits.size() < 10 && digits.find_first_not_of("0123456789") == digits.npos;
  const std::uint32_t index = is_number ? static_cast<std::uint32_t>(std::stoul(std::string{digits})) : UINT32_MAX;
  std::vector<const TypeInfo*> types;
  for (const std::string_view name : world.game().component_names()) {
    const TypeInfo* type = !wanted.empty() && matches(name, wanted) ? world.game().find_component(name) : nullptr;
    if (type && detail::storage_of(world).has_seen(type->index)) types.push_back(type);
  }
  const auto all = world.query<Entity, const Named*, const MapObject*>().in(level);
  for (const auto [entity, named, object] : all) {
    const auto has = [&, own = entity](const TypeInfo* type) { return world.find_any(own, *type) != nullptr; };
    if (wanted.empty() || entity.index == index || (named && matches(named->name.view(), wanted)) ||
        (object && fits(object->class_name)) || std::ranges::any_of(types, has))
      add(entity, named != nullptr);
  }
  named_ones.insert(named_ones.end(), others.begin(), others.end());
  std::erase(named_ones, Entity{});
  return named_ones;
}

class EntitiesPanel final : public Panel {
 public:
  EntitiesPanel() : Panel("Entities", Dock::left) {}

  void draw(Desk& desk) override {
    const World& world = desk.world();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool is_typed = live_field("search entities", search_, "Name or component");
    // A large game that runs is listed a few times a second.
    const Play* play = desk.showing.play.get();
    const bool is_running = desk.showing.watched || (play && !play->is_paused);
    seconds_ += desk.seconds;
    if (is_typed || level_ != desk.level() ||
        (revision_ != desk.world_revision() &&
         (!is_running || seconds_ > 5e-6F * static_cast<float>(world.entity_count())))) {
      found_ = search_for(world, level_ = desk.level(), search_);
      revision_ = desk.world_revision();
      seconds_ = 0;
    }
    text(concat(found_.size(), search_.empty() ? " in this level" : " found"), ink::dim);

    ImGui::BeginChild("entities");
    if (std::exchange(shown_, desk.selected()) != desk.selected() && desk.selected() && !ImGui::IsWindowHovered()) {
      const auto place = static_cast<float>(std::ranges::find(found_, shown_) - found_.begin());
      ImGui::SetScrollY(place * ImGui::GetTextLineHeightWithSpacing() - ImGui::GetWindowHeight() / 2);
    }
    each_visible(found_.size(), [&](std::size_t index) { draw_row(desk, found_[index]); });
    ImGui::EndChild();
  }

 private:
  static void draw_row(Desk& desk, Entity entity) {
    const World& world = desk.world();
    const bool is_child = world.alive(entity) && world.parent_of(entity);
    if (row(concat(is_child ? "↳ " : "", title_of(world, entity)), desk.showing.selection.holds(entity),
            world.has<Named>(entity) ? ink::text : ink::dim)) {
      std::vector<Entity> chosen{entity};
      if (ImGui::GetIO().KeyShift && !desk.showing.selection.holds(entity))
        chosen.insert(chosen.begin(), desk.selection().begin(), desk.selection().end());
      desk.showing.selection.set(world, std::move(chosen));
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      desk.showing.looks_at_selection = true;
      desk.tabs.show("Scene");
    }
    write(*ImGui::GetWindowDrawList(), concat(entity.index), {last_item().max.x - 6, last_item().center().y},
          ink::dim.faded(0.6F), {1, 0.5F}, 0.87F);
  }

  std::string search_;
  std::vector<Entity> found_;
  std::uint64_t revision_ = UINT64_MAX;
  Level level_;
  Entity shown_;
  float seconds_ = 0;
};

}  // namespace

std::unique_ptr<Panel> entities_panel(Desk& /*desk*/) { return std::make_unique<EntitiesPanel>(); }

}  // namespace orrery::editor
