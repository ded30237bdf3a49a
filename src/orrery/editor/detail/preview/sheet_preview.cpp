#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "orrery/content/detail/aseprite/pieces.hpp"
#include "orrery/edit/toml_file.hpp"
#include "orrery/editor/detail/preview/diorama.hpp"
#include "orrery/editor/detail/preview/sheet_parts.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor::preview {
namespace {

/// A chequerboard, which shows where a frame is clear.
void draw_board(Canvas& canvas, Vec2 size) {
  const float side = std::exp2(std::ceil(std::log2(std::max({size.x, size.y, 16.0F}) / 16)));
  const Int2 count = floor_to_int2(size / side);
  for (int y = 0; y <= count.y; ++y) {
    for (int x = y % 2; x <= count.x; x += 2) {
      const Vec2 corner = to_vec2({x, y}) * side;
      canvas.fill_rect({corner, lower_of(corner + Vec2{side, side}, size)}, ink::dim.faded(0.08F));
    }
  }
}

class SheetPreview final : public Preview {
 public:
  SheetPreview(Desk& desk, Name shown) : Preview(shown), diorama_(desk, Diorama::Backdrop::dark) {
    if (content::extension_of(file) == ".toml") toml_.emplace(file);
  }

  Errors follow(Desk& desk) override {
    if (toml_ && !toml_->follow(desk).empty()) return toml_->follow(desk);
    const Fetched<SpriteSheet> fetched = desk.game.content.fetch<SpriteSheet>(file);
    if (!fetched.value) return fetched.is_loading ? Errors{} : desk.game.content.load<SpriteSheet>(file).errors();
    if (fetched.value->frames.empty()) return {};
    if (!sheet_ && !fetched.value->clips.empty()) clip_ = fetched.value->clips[0].name.view();
    sheet_ = fetched.value;
    return {};
  }

  void draw_view(Desk& desk) override {
    if (!sheet_) return;
    const SpriteSheet::Clip clip = clip_shown();
    play(desk, clip);
    diorama_.choose_backdrop(desk);
    draw_strip(desk, clip);

    const SheetView view = view_of(desk);
    const Vec2 size = view.size();
    diorama_.claim({size * -0.15F, size * 1.15F}, 24);
    if (points_.drag(view, diorama_.view)) transport_.is_playing = false;
    if (toml_) toml_->follow(desk);
    diorama_.draw(desk, 0, false, {}, [&](Canvas& canvas) {
      draw_board(canvas, size);
      points_.draw_items(view, canvas, true);
      canvas.sprite({.sheet = file, .frame = static_cast<std::uint16_t>(frame_), .pivot = {}}, {});
      points_.draw_items(view, canvas, false);
    });
    diorama_.show();
    draw_marks(view);
  }

  void draw_form(Desk& desk) override {
    if (!sheet_) return;
    if (!toml_) offer_sheet(desk);
    const std::string before = clip_;
    draw_clips(view_of(desk), clip_);
    if (clip_ != before) step_ = 0, held_ = 0;
    points_.draw_form(view_of(desk));
  }

 private:
  SheetView view_of(Desk& desk) const { return {desk, *sheet_, toml_ ? &*toml_ : nullptr, frame_}; }

  SpriteSheet::Clip clip_shown() const {
    const auto found = std::ranges::find(sheet_->clips, Name{clip_}, &SpriteSheet::Clip::name);
    if (found != sheet_->clips.end() && !found->steps.empty()) return *found;
    SpriteSheet::Clip all;
    for (std::size_t i = 0; i < sheet_->frames.size(); ++i) all.steps.push_back({static_cast<std::uint16_t>(i), 0.2F});
    return all;
  }

  void play(const Desk& desk, const SpriteSheet::Clip& clip) {
    const std::size_t count = clip.steps.size();
    const int way = transport_.draw();
    step_ = (std::min(step_, count - 1) + (way < 0 ? count - 1 : static_cast<std::size_t>(way))) % count;
    // A clip that plays once rests before it is shown again.
    const auto length = [&] {
      return std::max(clip.steps[step_].seconds, 0.001F) + (!clip.loops && step_ + 1 == count ? 0.7F : 0);
    };
    for (held_ = transport_.is_playing ? held_ + transport_.seconds(desk) : 0; held_ >= length();
         step_ = (step_ + 1) % count) {
      held_ -= length();
    }
    frame_ = clip.steps[step_].frame;
  }

  /// A small picture for each step, which goes there.
  void draw_strip(Desk& desk, const SpriteSheet::Clip& clip) {
    if (clip.steps.size() < 2) return;
    const float side = 3 * em(), pitch = side + 4, width = pitch * static_cast<float>(clip.steps.size());
    const bool scrolls = width > ImGui::GetContentRegionAvail().x;
    ImGui::BeginChild("strip", {0, side + em() + 4 + (scrolls ? ImGui::GetStyle().ScrollbarSize : 0)}, 0,
                      ImGuiWindowFlags_HorizontalScrollbar);
    const Vec2 origin = vec(ImGui::GetCursorScreenPos());
    if (ImGui::InvisibleButton("steps", {width, side + em()}) || ImGui::IsItemActive()) {
      const float along = math::clamp(ImGui::GetIO().MousePos.x - origin.x, 0.0F, width - 1);
      step_ = std::min(static_cast<std::size_t>(along / pitch), clip.steps.size() - 1);
      frame_ = clip.steps[step_].frame;
      transport_.is_playing = false;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < clip.steps.size(); ++i) {
      const Box box = Box::at(origin + Vec2{pitch * static_cast<float>(i), 0}, {side, side});
      if (!ImGui::IsRectVisible(im(box.min), im(box.max))) continue;
      const std::uint16_t frame = clip.steps[i].frame;
      const auto& [image, area] = sheet_->frames[frame];
      const Desk::Texture texture = desk.texture(image);
      const Vec2 size = to_vec2(area.size()), half = size * (0.45F * side / std::max({size.x, size.y, 1.0F}));
      list.AddRectFilled(im(box.min), im(box.max), im(ink::raised), 3);
      if (texture.size != Vec2{}) {
        list.AddImage(texture.id, im(box.center() - half), im(box.center() + half),
                      im(to_vec2(area.min) / texture.size), im(to_vec2(area.max) / texture.size));
      }
      if (i == step_) list.AddRect(im(box.min), im(box.max), im(ink::accent), 3);
      if (!sheet_->marks_of(frame).events.empty())
        list.AddCircleFilled({box.max.x - 6, box.min.y + 6}, 3, im(ink::good));
      write(list, concat(frame), {box.center().x, box.max.y}, i == step_ ? ink::accent : ink::dim, {0.5F, 0});
      mark(concat("step ", i), box);
    }
    ImGui::EndChild();
  }

  void draw_marks(const SheetView& view) const {
    const PanZoom& plane = diorama_.view;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(plane.screen.min), im(plane.screen.max), true);
    list.AddRect(im(plane.to_screen({})), im(plane.to_screen(view.size())), im(ink::line));
    const SpriteSheet::Marks& marks = sheet_->marks_of(frame_);
    for (const auto& [name, area] : marks.boxes) {
      list.AddRect(im(plane.to_screen(area.min)), im(plane.to_screen(area.max)), im(ink::bad));
      write(list, name.view(), plane.to_screen(area.min), ink::bad, {0, 1});
    }
    points_.draw_handles(view, plane);
    std::string caption = concat("Frame ", frame_, ", ", view.size().x, " by ", view.size().y);
    for (const Name event : marks.events) caption += concat(", event ", event);
    write(list, caption, {plane.screen.min.x + em() / 2, plane.screen.max.y - em() / 2}, ink::dim, {0, 1});
    list.PopClipRect();
  }

  /// Clips and points are kept in a TOML file beside the art.
  void offer_sheet(Desk& desk) {
    const std::string_view whole = file.view(), art = whole.substr(0, whole.find('#'));
    const std::filesystem::path path{art};
    const std::string sheet = std::filesystem::path{path}.replace_extension(".toml").generic_string();
    if (!has_sheet_) has_sheet_ = static_cast<bool>(desk.files.read(sheet));
    if (*has_sheet_) {
      hint("To change clips and points, use the sheet beside this file.");
      if (button("Open the sheet")) desk.open(sheet);
      return;
    }
    const bool is_aseprite = content::aseprite::owns(file);
    hint(is_aseprite ? "A sheet starts from all that this file has, and can add points and change clips."
                     : "A sheet cuts this image into frames, and gives them clips and points.");
    const Int2 size = sheet_->frames[0].area.size();
    if (cell_[0] == 0) cell_ = {size.x % std::max(size.y, 1) == 0 ? size.y : size.x, size.y};
    if (!is_aseprite) {
      form_label("frame size");
      ImGui::DragInt2("##cell", cell_.data(), 0.2F);
      mark("frame size");
      cell_ = {math::clamp(cell_[0], 1, size.x), math::clamp(cell_[1], 1, size.y)};
    }
    if (!button("Make a sheet", sheet)) return;
    const Value source = Value::of_text(concat(path.filename().string(), whole.substr(art.size())));
    std::string text = edit::spliced("", *edit::set_toml("", sheet, {is_aseprite ? "aseprite" : "image"}, source));
    if (!is_aseprite) text += concat("grid = { size = [", cell_[0], ", ", cell_[1], "] }\n");
    if (desk.create("Make a sheet", sheet, text)) desk.open(sheet);
  }

  std::optional<TomlDraft> toml_;
  std::shared_ptr<const SpriteSheet> sheet_;
  Diorama diorama_;
  Transport transport_;
  Points points_;
  std::string clip_;
  std::size_t step_ = 0, frame_ = 0;
  float held_ = 0;  ///< How long this step has been shown.
  std::optional<bool> has_sheet_;
  std::array<int, 2> cell_{};
};

}  // namespace

std::unique_ptr<Preview> sheet_preview(Desk& desk, Name file) { return std::make_unique<SheetPreview>(desk, file); }

}  // namespace orrery::editor::preview
