#include <algorithm>

#include "orrery/content/detail/file_kind.hpp"
#include "orrery/content/detail/library.hpp"
#include "orrery/editor/detail/logic/forms.hpp"
#include "orrery/editor/detail/panel.hpp"
#include "orrery/editor/detail/preview/sheet_parts.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/particle_effect.hpp"

namespace orrery::editor {
namespace preview {
namespace {

using Maker = std::unique_ptr<Preview> (*)(Desk&, Name);

/// Null for a file that has no preview.
Maker maker_for(Desk& desk, Name file) {
  const content::Folder& folder = content::Library::of(desk.game.content).folder;
  const Result<content::FileKind> kind = content::guarded(file, [&] { return kind_of(folder, file); });
  if (kind && (*kind == content::FileKind::image || *kind == content::FileKind::aseprite)) return sheet_preview;
  if (!kind || *kind != content::FileKind::toml) return nullptr;
  const Result<Value> toml = content::guarded(file, [&] { return content::read_toml(folder, file); });
  if (!toml) return nullptr;
  const auto has = [&](std::string_view key) { return toml->find(key) != nullptr; };
  const auto fits = [&](const TypeInfo& type) {
    return std::ranges::all_of(toml->items, [&](const Value& entry) { return type.member(entry.key) != nullptr; });
  };
  if (has("pass") && toml->items.size() == 1) return chain_preview;
  if ((has("particles") || has("trail") || has("light")) && fits(type_of<ParticleEffect>())) return particles_preview;
  return content::is_sheet(*toml) ? sheet_preview : nullptr;
}

constexpr std::string_view first_particles = R"([[particles]]
rate = 60
speed = 60
direction = -90
spread = 40
adds = true
colors = ["#ffe9a0", "#ff8030", "#c0202000"]
)";
constexpr std::string_view first_chain = "[[pass]]\nkind = \"bloom\"\n";

class PreviewPanel final : public Panel {
 public:
  PreviewPanel() : Panel("Preview", Dock::middle) {}

  bool open(Desk& desk, Name file, int /*line*/) override {
    const Maker maker = maker_for(desk, file);
    // The preview that is being drawn may be the one that asks.
    if (maker) next_ = {file, maker};
    return maker != nullptr;
  }

  void draw(Desk& desk) override {
    if (std::exchange(last_frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) list_files(desk);
    draw_bar(desk);
    if (const auto [file, maker] = std::exchange(next_, {}); maker && (!shown_ || shown_->file != file)) {
      shown_ = maker(desk, file);
      list_files(desk);
    }
    if (!shown_) return draw_list(desk);

    const Errors errors = shown_->follow(desk);
    const float form_width = std::min(22 * em(), ImGui::GetContentRegionAvail().x * 0.45F);
    ImGui::PushID(shown_->file.view().data(), shown_->file.view().data() + shown_->file.view().size());
    ImGui::BeginChild("view", {-form_width, 0}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    shown_->draw_view(desk);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("form");
    errors.empty() ? shown_->draw_form(desk) : hint(to_string(errors), ink::bad);
    ImGui::EndChild();
    ImGui::PopID();
  }

 private:
  void list_files(Desk& desk) {
    files_ = desk.files_ending("");
    std::erase_if(files_, [&](const std::string& file) { return !maker_for(desk, file); });
  }

  void draw_bar(Desk& desk) {
    std::string file{shown_ ? shown_->file.view() : "Choose a file"};
    ImGui::SetNextItemWidth(16 * em());
    if (choice("previewed file", file, files_)) open(desk, file, 0);
    if (shown_ && shown_->file.view().ends_with(".toml")) {
      same_line_if_room(4);
      if (button("As text")) desk.open_as_text(shown_->file);
    }
    same_line_if_room(7);
    offer_new(desk, "New particles", "An effect for an Emitter or a Burst", first_particles, particles_preview);
    same_line_if_room(7);
    offer_new(desk, "New passes", "A chain of passes for a Shading", first_chain, chain_preview);
  }

  void offer_new(Desk& desk, const char* label, std::string_view about, std::string_view contents, Maker maker) {
    if (!ask_name(label, concat(about, ", in the folder effects"), new_name_)) return;
    const Name file = concat("effects/", new_name_, new_name_.ends_with(".toml") ? "" : ".toml");
    if (!desk.create("New effect", file, std::string{contents})) return;
    next_ = {file, maker};
    new_name_.clear();
  }

  void draw_list(Desk& desk) {
    hint("Particle effects, chains of passes, sprite sheets and images play here, and change as you edit them.");
    ImGui::BeginChild("files");
    for (const std::string& file : files_) {
      if (row(file)) open(desk, file, 0);
    }
    ImGui::EndChild();
  }

  std::unique_ptr<Preview> shown_;
  std::pair<Name, Maker> next_{};
  std::vector<std::string> files_;
  std::string new_name_;
  int last_frame_ = -2;
};

}  // namespace

std::vector<std::string> sprite_files(Desk& desk) {
  std::vector<std::string> files = desk.files_ending("");
  std::erase_if(files, [&](const std::string& file) { return maker_for(desk, file) != sheet_preview; });
  return files;
}

}  // namespace preview

std::unique_ptr<Panel> preview_panel(Desk& /*desk*/) { return std::make_unique<preview::PreviewPanel>(); }

}  // namespace orrery::editor
