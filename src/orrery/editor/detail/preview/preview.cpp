#include "orrery/editor/detail/preview/preview.hpp"

#include <algorithm>

#include "orrery/core/any.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/editor/detail/inspect.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor::preview {

using edit::FieldPath;

const Errors& TomlDraft::follow(Desk& desk) {
  const Result<edit::SharedText> now = desk.files.read(file_);
  if (!now) {
    text_ = nullptr;
    return errors_ = now.errors();
  }
  if (std::exchange(text_, *now) == *now) return errors_;
  Result<Value> parsed = edit::read_toml(*text_, file_);
  errors_ = parsed.errors();
  if (parsed) root_ = *std::move(parsed);
  return errors_;
}

const Value* TomlDraft::find(const FieldPath& path) const { return edit::value_at(root_, path); }

void TomlDraft::set(Desk& desk, const std::string& label, const FieldPath& path, const Value& value) const {
  desk.change(label, file_, edit::set_toml(**desk.files.read(file_), file_, path, value));
}

void TomlDraft::erase(Desk& desk, const std::string& label, const FieldPath& path) const {
  desk.change(label, file_, edit::erase_toml(**desk.files.read(file_), file_, path));
}

void TomlDraft::draw_form(Desk& desk, const TypeInfo& type, const void* whole, const FieldPath& path,
                          std::span<const std::string_view> fields) const {
  Any changed{type, whole};
  const edit::Field part = edit::field_at(type, changed.data(), path);
  TypeInfo shown = *part.type;
  std::erase_if(shown.members, [&](const MemberInfo& member) {
    return !fields.empty() && std::ranges::count(fields, member.name) == 0;
  });
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it lies within `changed`.
  const std::optional<FieldPath> within = inspect(shown, const_cast<void*>(part.value), {.world = &desk.world()});
  if (!within) return;
  FieldPath full = path;
  full.insert(full.end(), within->begin(), within->end());
  const std::string label = "Change " + edit::to_string(*within);
  // A list that is left at its default, or a table that is written in short, must be written out as a whole.
  for (auto step = full.begin() + 1; step != full.end(); ++step) {
    const Value* written = find({full.begin(), step});
    const bool is_item = std::holds_alternative<std::size_t>(*step);
    if (written ? written->kind == (is_item ? Value::Kind::list : Value::Kind::table) : !is_item) continue;
    full.erase(step, full.end());
    break;
  }
  const edit::Field field = edit::field_at(type, changed.data(), full);
  set(desk, label, full, edit::to_value(*field.type, field.value));
}

void same_line_if_room(float ems) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < ems * em()) ImGui::NewLine();
}

}  // namespace orrery::editor::preview
