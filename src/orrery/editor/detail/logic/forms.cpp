#include "orrery/editor/detail/logic/forms.hpp"

#include <algorithm>
#include <set>

#include "orrery/core/sort.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::editor {

bool ask_name(const char* label, std::string_view about, std::string& name) {
  if (button(label, about)) ImGui::OpenPopup(label);
  if (!ImGui::BeginPopup(label)) return false;
  hint("Name");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(14 * em());
  live_field("new name", name);
  const bool is_given = button("Create", {}, !name.empty()) || (shortcut("return", true) && !name.empty());
  if (is_given) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return is_given;
}

void write_within(ImDrawList& list, std::string_view words, Vec2 at, float width, Color color, float scale) {
  const auto fitting = [&](float room) {
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(em() * scale, room, 0, words.data(), words.data() + words.size(), &end);
    return words.substr(0, static_cast<std::size_t>(end - words.data()));
  };
  if (words.empty() || width <= 0) return;
  if (fitting(width).size() == words.size()) return write(list, words, at, color, {0, 0.5F}, scale);
  write(list, concat(fitting(math::max(width - em() * scale, 1.0F)), "..."), at, color, {0, 0.5F}, scale);
}

std::string about_action(const Game& game, Name action) {
  const std::vector<script::ActionNote>& notes = script::Vocabulary::of(game.content).action_notes;
  const auto note = std::ranges::find(notes, action, &script::ActionNote::action);
  return without_markdown(note != notes.end() ? note->about : "");
}

std::string without_markdown(std::string about) {
  for (std::size_t link = 0; (link = about.find("](", link)) != about.npos;) {
    about.erase(link, about.find(')', link) - link + 1);
    if (const std::size_t start = about.rfind('[', link); start != about.npos) about.erase(start, 1);
  }
  std::erase(about, '`');
  return about;
}

Errors errors_in(const Desk& desk, Name file) {
  Errors errors;
  for (const auto& [error, is_warning] : desk.problems.all()) {
    if (!is_warning && error.file == file.view()) errors.push_back(error);
  }
  sort_by(errors, [](const Error& error) { return error.line; });
  errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
  return errors;
}

std::vector<std::string> object_names(const Desk& desk) {
  std::set<std::string_view> names;
  for (const auto [named] : desk.world().query<const Named>().in(desk.level())) names.insert(named.name.view());
  names.erase("");
  return {names.begin(), names.end()};
}

Receiver::Receiver(const Desk& desk, const TypeInfo* part) : entity(desk.selected()) {
  const auto* object = desk.world().find<MapObject>(entity);
  if (!part) {
    why_not = "This game cannot run it. Write game.add(logic) in its code.";
  } else if (desk.game.find_component(part->name) != part) {
    why_not = concat("This game has a ", part->name, " of its own, so a map cannot name the engine's.");
  } else if (!object || object->map.empty()) {
    why_not = "Select an object of the map first.";
  } else {
    map = object->map;
    owner = {edit::Owner::Kind::object, object->id};
  }
}

const void* Receiver::find(const Desk& desk, std::string_view component) const {
  const TypeInfo* type = desk.game.find_component(component);
  return type && desk.world().alive(entity) ? desk.world().find_any(entity, *type) : nullptr;
}

bool Receiver::set(Desk& desk, const std::string& label, std::string_view property, const Value& value) const {
  return desk.change_map(label, map,
                         [&](const edit::MapFile& file) { return file.set_property(owner, property, value); });
}

}  // namespace orrery::editor
