#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/editor/detail/preview/diorama.hpp"
#include "orrery/editor/detail/preview/preview.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/shading.hpp"

namespace orrery::editor::preview {
namespace {

/// Those that a kind of pass reads.
std::vector<std::string_view> fields_of(RenderPass::Kind kind) {
  using enum RenderPass::Kind;
  switch (kind) {
    case shader: return {"kind", "strength", "radius", "shader", "parameters"};
    case blur:
    case pixelate: return {"kind", "strength", "radius"};
    case radial_blur: return {"kind", "strength", "center", "reach"};
    case bloom: return {"kind", "strength", "radius", "threshold"};
    case vignette: return {"kind", "strength", "threshold", "center", "shade"};
    case grade: return {"kind", "strength", "brightness", "contrast", "saturation", "tint", "table"};
    case palette: return {"kind", "strength", "from", "to"};
    default: return {"kind", "strength"};
  }
}

class ChainPreview final : public Preview {
 public:
  ChainPreview(Desk& desk, Name shown) : Preview(shown), toml_(shown), diorama_(desk, Diorama::Backdrop::map) {}

  Errors follow(Desk& desk) override { return toml_.read(desk, chain_); }

  void draw_view(Desk& desk) override {
    const double step = transport_.draw() / 60.0;
    seconds_ = std::max(0.0, seconds_ + step + transport_.seconds(desk));
    same_line_if_room(5);
    if (toggle("Without", is_off_, "Shows the picture with no passes, to compare")) is_off_ = !is_off_;
    if (diorama_.choose_backdrop(desk)) shaded_ = {};
    if (!shaded_) {
      // The map may use this chain itself, and it would then run twice.
      for (auto [shading] : diorama_.world.query<Shading>()) {
        if (shading.chain == file) shading.chain = {};
      }
      shaded_ = diorama_.world.spawn(Shading{.chain = file});
    }
    diorama_.world.edit<Shading>(shaded_).strength = is_off_ ? 0 : 1;
    diorama_.claim({{-160, -90}, {160, 90}}, 8);
    diorama_.draw(desk, seconds_);
    diorama_.show();
  }

  void draw_form(Desk& desk) override {
    for (std::size_t i = 0; i < chain_.pass.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      heading(concat("Pass ", i + 1));
      toml_.draw_form(desk, type_of<PassChain>(), &chain_, {"pass", i}, fields_of(chain_.pass[i].kind));
      if (button("Run earlier", {}, i > 0))
        desk.change("Move a pass", file, edit::move_toml_up(**desk.files.read(file), file, {"pass", i}));
      ImGui::SameLine();
      if (button("Remove pass")) toml_.erase(desk, "Remove a pass", {"pass", i});
      ImGui::PopID();
    }
    ImGui::Separator();
    // A shader needs a file before it can run, so a new pass starts as another kind.
    const std::vector<std::string_view> kinds = type_of<RenderPass::Kind>().member_names();
    std::string kind = "Add a pass";
    ImGui::SetNextItemWidth(-1);
    if (choice("Add a pass", kind, std::vector<std::string>{kinds.begin() + 1, kinds.end()})) {
      toml_.set(desk, "Add a pass", {"pass", chain_.pass.size(), "kind"}, Value::of_text(kind));
    }
  }

 private:
  TomlDraft toml_;
  PassChain chain_;
  Diorama diorama_;
  Transport transport_;
  Entity shaded_;
  double seconds_ = 0;
  bool is_off_ = false;
};

}  // namespace

std::unique_ptr<Preview> chain_preview(Desk& desk, Name file) { return std::make_unique<ChainPreview>(desk, file); }

}  // namespace orrery::editor::preview
