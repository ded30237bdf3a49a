#include "orrery/editor/detail/inspect.hpp"

#include <array>
#include <cfloat>
#include <cmath>

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/world/world.hpp"

namespace orrery::editor {
namespace {

constexpr std::size_t most_items_shown = 256;

bool drag_real(const TypeInfo& type, void* value, const Attributes* range) {
  double number = get_real(type, value);
  const double size = range && range->high - range->low <= 2 ? 0 : std::abs(number);
  const float step = size < 2 ? 0.01F : size < 20 ? 0.1F : 1;
  const double most = type.size == sizeof(float) ? FLT_MAX : DBL_MAX;
  if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &number, step, nullptr, nullptr, "%.7g")) return false;
  if (!std::isfinite(number)) return false;
  set_real(type, value, range ? math::clamp(number, range->low, range->high) : math::clamp(number, -most, most));
  return true;
}

bool drag_integer(const TypeInfo& type, void* value, const Attributes* range) {
  std::int64_t number = get_integer(type, value);
  if (!ImGui::DragScalar("##number", type.is_signed || type.size < 8 ? ImGuiDataType_S64 : ImGuiDataType_U64, &number,
                         0.15F))
    return false;
  if (type.size < 8) {
    const std::int64_t most = (std::int64_t{1} << (8 * type.size - (type.is_signed ? 1 : 0))) - 1;
    number = math::clamp(number, type.is_signed ? -most - 1 : 0, most);
  }
  if (range && static_cast<double>(number) < range->low) number = static_cast<std::int64_t>(std::ceil(range->low));
  if (range && static_cast<double>(number) > range->high) number = static_cast<std::int64_t>(range->high);
  set_integer(type, value, number);
  return true;
}

bool drag_number(const TypeInfo& type, void* value, const Attributes* range) {
  return (type.kind == TypeKind::real ? drag_real : drag_integer)(type, value, range);
}

bool pick_color(Color& color) {
  const ImVec4 given = ImGui::ColorConvertU32ToFloat4(im(color));
  std::array channels{given.x, given.y, given.z, given.w};
  if (!ImGui::ColorEdit4("##color", channels.data(), ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar))
    return false;
  const auto byte = [&channels](std::size_t i) { return static_cast<std::uint8_t>(std::lround(channels.at(i) * 255)); };
  color = {byte(0), byte(1), byte(2), byte(3)};
  return true;
}

bool turn(Rotation& rotation) {
  float degrees = edit::degrees_of(rotation);
  if (!ImGui::DragFloat("##angle", &degrees, 1, 0, 0, "%.5g°") || !std::isfinite(degrees)) return false;
  rotation = Rotation::from_degrees(std::fmod(degrees, 360.0F));
  return true;
}

/// With `without` past the end, it gains an item.
void change_length(const TypeInfo& type, void* list, std::size_t without) {
  const Any before{type, list};
  const std::size_t count = item_count(type, list);
  reset_list(type, list, without < count ? count - 1 : count + 1);
  for (std::size_t from = 0, to = 0; from < count; ++from) {
    if (from != without) assign(type.item(), item_of(type, list, to++), item_of(type, before.data(), from));
  }
}

bool is_pair(const TypeInfo& type) { return &type == &type_of<Vec2>() || &type == &type_of<Int2>(); }

bool fits_a_line(const TypeInfo& type) {
  if (type.kind != TypeKind::structure) return type.kind != TypeKind::any && !type.item;
  return is_pair(type) || &type == &type_of<Color>() || &type == &type_of<Rotation>() || &type == &type_of<Entity>() ||
         (type.members.size() == 1 && type.members[0].type->kind == TypeKind::name);
}

class Form {
 public:
  explicit Form(const Inspecting& options) : options_(options) {}

  void show_inside(const TypeInfo& type, void* value, const Attributes* range) {
    if (type.item) return show_items(type, value, range);
    if (type.kind == TypeKind::any) {
      Any& any = *static_cast<Any*>(value);
      if (!any.empty()) show_inside(*any.type(), any.data(), range);
      return;
    }
    if (type.kind != TypeKind::structure) return show("value", type, value, range);
    for (const MemberInfo& member : type.members) {
      path_.emplace_back(std::string{member.name});
      show(member.name, *member.type, field_of(value, member),
           member.attributes.has_range ? &member.attributes : range);
      path_.pop_back();
    }
  }

  std::optional<edit::FieldPath> changed;

 private:
  void after_label() const {
    if (options_.after_label) options_.after_label(path_);
  }

  void show(std::string_view label, const TypeInfo& type, void* value, const Attributes* range) {
    ImGui::PushID(label.data(), label.data() + label.size());
    if (fits_a_line(type)) {
      form_label(label, ink::dim, [this] { after_label(); });
      ImGui::BeginDisabled(options_.is_read_only);
      if (show_line(type, value, range)) changed = path_;
      ImGui::EndDisabled();
    } else if (begin_group(label, type, value)) {
      show_inside(type, value, range);
      ImGui::TreePop();
    }
    ImGui::PopID();
  }

  bool begin_group(std::string_view label, const TypeInfo& type, const void* value) const {
    std::string title{label};
    if (type.item) title += concat("  (", item_count(type, value), ')');
    if (const auto* any = static_cast<const Any*>(value); type.kind == TypeKind::any)
      title += concat("  (", any->empty() ? "nothing" : any->type()->name, ')');
    const bool is_open = ImGui::TreeNodeEx("group", ImGuiTreeNodeFlags_SpanAvailWidth, "%s", title.c_str());
    mark(edit::to_string(path_));
    after_label();
    return is_open;
  }

  void show_items(const TypeInfo& type, void* value, const Attributes* range) {
    const std::size_t count = item_count(type, value);
    for (std::size_t i = 0; i < math::min(count, most_items_shown); ++i) {
      path_.emplace_back(i);
      show(concat(i), type.item(), item_of(type, value, i), range);
      path_.pop_back();
    }
    if (count > most_items_shown) text(concat("and ", count - most_items_shown, " more"), ink::dim);
    if (type.kind != TypeKind::list || options_.is_read_only) return;
    std::optional<std::size_t> without;
    if (button("Add")) without = count;
    if (count > 0) {
      ImGui::SameLine();
      ImGui::SetNextItemWidth(7 * em());
      const auto places = [count] {
        std::vector<std::string> all(count);
        for (std::size_t i = 0; i < count; ++i) all[i] = concat(i);
        return all;
      };
      if (const auto place = choose("Remove", "Remove", places)) without = std::stoul(*place);
    }
    if (!without) return;
    change_length(type, value, *without);
    changed = path_;
  }

  bool show_line(const TypeInfo& type, void* value, const Attributes* range) const {
    const std::string id = edit::to_string(path_);
    if (type.kind == TypeKind::enumeration) return choose_value(id, type, value);
    if (type.kind == TypeKind::name) return type_name(id, *static_cast<Name*>(value));
    if (type.kind == TypeKind::text) return type_text(id, *static_cast<Text*>(value));
    if (&type == &type_of<Entity>()) return choose_entity(id, *static_cast<Entity*>(value));
    if (is_pair(type)) return drag_pair(id, type, value, range);
    if (type.members.size() == 1) return type_text(id, *static_cast<Name*>(field_of(value, type.members[0])));

    const bool is_changed = type.kind == TypeKind::boolean  ? ImGui::Checkbox("##flag", static_cast<bool*>(value))
                            : &type == &type_of<Color>()    ? pick_color(*static_cast<Color*>(value))
                            : &type == &type_of<Rotation>() ? turn(*static_cast<Rotation*>(value))
                                                            : drag_number(type, value, range);
    mark(id);
    return is_changed;
  }

  static bool drag_pair(const std::string& id, const TypeInfo& type, void* value, const Attributes* range) {
    const float width = (ImGui::GetContentRegionAvail().x - 4) / 2;
    bool is_changed = false;
    for (const MemberInfo& member : type.members) {
      if (member.offset > 0) ImGui::SameLine(0, 4);
      ImGui::SetNextItemWidth(width);
      ImGui::PushID(&member);
      is_changed = drag_number(*member.type, field_of(value, member), range) || is_changed;
      mark(concat(id, '.', member.name));
      ImGui::PopID();
    }
    return is_changed;
  }

  template <class Words>
  static bool type_text(const std::string& id, Words& words) {
    std::string typed{words.view()};
    const bool is_changed = field(id, typed);
    if (is_changed) words = typed;
    return is_changed;
  }

  /// Most names are of files.
  bool type_name(const std::string& id, Name& name) const {
    if (!options_.world || options_.is_read_only) return type_text(id, name);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - 2);
    const bool is_typed = type_text(id, name);
    ImGui::SameLine(0, 2);
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    const auto chosen = choose(id + " file", {}, [this] { return files_of(options_.world->content()); });
    if (chosen) name = *chosen;
    return is_typed || chosen;
  }

  static bool choose_value(const std::string& id, const TypeInfo& type, void* value) {
    const auto names = [&type] {
      const std::vector<std::string_view> all = type.member_names();
      return std::vector<std::string>{all.begin(), all.end()};
    };
    const auto chosen = choose(id, to_string(type, value), names);
    if (chosen) set_integer(type, value, type.member(*chosen)->value);
    return chosen.has_value();
  }

  bool choose_entity(const std::string& id, Entity& entity) const {
    const World* world = options_.world;
    if (!world) return text(to_string(entity), ink::dim), false;
    const auto labels = [world] {
      std::vector<std::string> all{"none"};
      for (const auto [named] : world->query<Entity, With<Named>>().everywhere())
        all.push_back(label_of(*world, named));
      return all;
    };
    const auto chosen = choose(id, label_of(*world, entity), labels);
    if (!chosen) return false;
    entity = {};
    for (const auto [named] : world->query<Entity, With<Named>>().everywhere()) {
      if (label_of(*world, named) == *chosen) entity = named;
    }
    return true;
  }

  const Inspecting& options_;
  edit::FieldPath path_;
};

}  // namespace

std::optional<edit::FieldPath> inspect(const TypeInfo& type, void* value, const Inspecting& options) {
  Form form{options};
  form.show_inside(type, value, nullptr);
  return std::move(form.changed);
}

}  // namespace orrery::editor
