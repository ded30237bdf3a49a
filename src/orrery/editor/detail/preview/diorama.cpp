#include "orrery/editor/detail/preview/diorama.hpp"

#include <algorithm>
#include <array>

#include "orrery/editor/detail/preview/preview.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::editor::preview {
namespace {

/// Fine enough for slow motion to be smooth.
constexpr std::uint32_t tick_rate = 600;

/// Colours, greys, fine lines and bright spots, on which any pass shows what it does.
void draw_card(Canvas& canvas) {
  constexpr std::array hues{0xe6484fU, 0xf08a3cU, 0xf2d049U, 0x5cc46aU, 0x42c2c9U, 0x4a7fe8U, 0x9a62e0U, 0xe069b4U};
  constexpr float width = 40;
  canvas.fill_rect(canvas.area(), Color::rgb(0x4a5478));
  for (std::size_t i = 0; i < hues.size(); ++i) {
    const float left = -160 + width * static_cast<float>(i);
    const auto grey = static_cast<std::uint8_t>(i * 255 / (hues.size() - 1));
    canvas.fill_rect(Box::at({left, -90}, {width, 60}), Color::rgb(hues.at(i)));
    canvas.fill_rect(Box::at({left, 60}, {width, 30}), {grey, grey, grey});
    canvas.stroke_circle({left + width / 2, -5}, 12, Color::rgb(hues.at(i)));
    canvas.fill_circle({left + width / 2, 35}, 1 + static_cast<float>(i), {});
  }
}

bool shows_tiles(const Desk& desk) {
  const TileMap* map = desk.map().empty() ? nullptr : desk.game.content.find<TileMap>(desk.map());
  return map && std::ranges::any_of(map->layers, [](const MapLayer& layer) { return !layer.chunks.empty(); });
}

}  // namespace

int Transport::draw() {
  int step = 0;
  if (toggle(is_playing ? "Pause" : "Resume", !is_playing)) is_playing = !is_playing;
  for (const int way : {-1, 1}) {
    ImGui::SameLine();
    if (button(way < 0 ? "<" : ">", way < 0 ? "One step back" : "One step on")) step = way;
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(3.2F * em());
  ImGui::DragFloat("##pace", &speed, 0.01F, 0.05F, 4, "%.2f×", ImGuiSliderFlags_AlwaysClamp);
  mark("pace");
  tip("The speed. Drag it to change it.");
  is_playing = is_playing && step == 0;
  return step;
}

Diorama::Diorama(Desk& desk, Backdrop backdrop)
    : backdrop_(backdrop), renderer_(desk.window, [this] {
        View own;
        own.draw(INT16_MIN, [this](Canvas& canvas, const World&) {
          if (backdrop_ == Backdrop::card) draw_card(canvas);
        });
        return own;
      }()) {
  build(desk);
}

void Diorama::build(Desk& desk) {
  world = World{desk.game, {.tick_rate = tick_rate}};

  if (backdrop_ == Backdrop::night) world.spawn(Ambient{Color::rgb(0x28304f)});
  if (backdrop_ != Backdrop::map) return;
  if (!shows_tiles(desk)) {
    backdrop_ = Backdrop::card;
  } else {
    const TileMap& map = desk.game.content.get<TileMap>(desk.map());
    place_map(world, desk.map(), main_level, -map.grid.bounds_of(map.cells).center());
  }
}

bool Diorama::choose_backdrop(Desk& desk) {
  static const std::array<std::string, 5> names{"On dark", "On light", "At night", "On a test card", "On the map"};
  std::string chosen = names.at(static_cast<std::size_t>(backdrop_));
  same_line_if_room(9);
  ImGui::SetNextItemWidth(9 * em());
  if (!choice("backdrop", chosen, std::span{names}.first(names.size() - (shows_tiles(desk) ? 0 : 1)))) return false;
  backdrop_ = static_cast<Backdrop>(std::ranges::find(names, chosen) - names.begin());
  build(desk);
  return true;
}

void Diorama::claim(Box area, float most_zoom) {
  view.claim("preview");
  // A window's size settles only in its second frame.
  if (frames_ == 3) return;
  ++frames_;
  view.frame(area, most_zoom);
}

void Diorama::draw(Desk& desk, double seconds, bool jumps, std::span<const Cue> cues, Delegate<void(Canvas&)> drawing) {
  world.edit<detail::WorldClock>().tick = static_cast<std::uint64_t>(seconds * tick_rate);
  Lookout lookout{.center = view.center, .zoom = view.pixel_zoom(), .drawing = drawing};
  if (backdrop_ != Backdrop::map) {
    const bool is_pale = backdrop_ == Backdrop::light || backdrop_ == Backdrop::night;
    lookout.background = is_pale ? Color::rgb(0xb9c0cf) : ink::ground;
  }
  renderer_.draw({.world = world,
                  .seconds = desk.seconds,
                  .cues = cues,
                  .size = view.pixels(),
                  .jumps = jumps,
                  .lookout = &lookout,
                  .inset = view.screen.min});
}

}  // namespace orrery::editor::preview
