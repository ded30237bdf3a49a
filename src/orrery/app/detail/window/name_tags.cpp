#include "orrery/app/detail/window/name_tags.hpp"

#include <algorithm>

#include "orrery/app/detail/screens/preferences.hpp"
#include "orrery/app/detail/window/stage_view.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app {
namespace {

void draw_tags(Canvas& canvas, const World& world, const Theme& theme) {
  constexpr std::size_t most_bytes = 96;
  const float size = canvas.area().size().y / 45 * theme.text_size * 0.95F;
  canvas.set_emissive(true);
  for (const auto [entity, tag, player] :
       world.query<Entity, const NameTag, const Player*, With<Transform>>().in(canvas.level())) {
    const Vec2 at = top_of(canvas, world, entity);
    if (!canvas.area().grown(8 * size).contains(at)) continue;
    const bool is_own = player && std::ranges::count(canvas.local_players(), *player) > 0;
    canvas.text(archive::printable(tag.text, most_bytes), at,
                {.size = size,
                 .color = !player  ? theme.accent
                          : is_own ? theme.text.faded(0.8F)
                                   : theme.text,
                 .horizontal = Align::center,
                 .vertical = Align::end,
                 .look = {.font = theme.font, .outline = size / 9, .outline_color = Color::rgb(0).faded(0.8F)}});
  }
}

}  // namespace

void add_name_tags(View& view, const Launch& launch) {
  view.draw(INT16_MAX - 2,
            [&profile = launch.data.profile, &shown = launch.menus.shown](Canvas& canvas, const World& world) {
              if (shown.is_in_play && profile.get<MenuPreferences>().shows_names) draw_tags(canvas, world, shown.theme);
            });
}

}  // namespace orrery::app
