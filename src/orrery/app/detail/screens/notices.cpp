#include "orrery/app/detail/screens/notices.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/archive/detail/printable.hpp"

namespace orrery::app {
namespace {

constexpr std::size_t most_shown = 4;

struct Style {
  Color color;
  float seconds;
};

/// By Tone.
constexpr std::array<Style, 4> styles{
    {{palette::accent, 5}, {palette::good, 2.5F}, {palette::warning, 8}, {palette::bad, 10}}};

}  // namespace

void Notices::show(std::string title, std::string detail, Tone tone) {
  withdraw(title);
  // Good news gives way before bad.
  if (shown_.size() == most_shown) shown_.erase(std::ranges::min_element(shown_, {}, &Notice::tone));
  shown_.push_back({std::move(title), std::move(detail), tone, styles[static_cast<std::size_t>(tone)].seconds});
}

void Notices::fail(std::string title, const Errors& errors) {
  if (std::ranges::count(shown_, title, &Notice::title) == 0) std::fprintf(stderr, "%s\n", to_string(errors).c_str());
  show(std::move(title), sentence(errors.front().message), Tone::bad);
}

void Notices::report(std::string title, const Errors& errors) {
  std::fprintf(stderr, "%s\n", to_string(errors).c_str());
  const std::string more = errors.size() > 1 ? concat("\nand ", errors.size() - 1, " more") : "";
  show(std::move(title), archive::printable(to_string(errors.front())) + more, Tone::bad);
}

void Notices::withdraw(std::string_view title) {
  std::erase_if(shown_, [&](const Notice& notice) { return notice.title == title; });
}

void Notices::draw(Canvas& canvas, float raised) {
  const float unit = unit_of(canvas);
  Vec2 corner = canvas.area().max - Vec2{1.5F, 1.5F + raised} * unit;
  for (std::size_t i = shown_.size(); i-- > 0;) {
    Notice& notice = shown_[i];
    const float opacity = math::clamp(notice.seconds_left / 0.4F, 0.0F, 1.0F);
    notice.seconds_left -= canvas.frame_seconds();

    const TextStyle title{.size = 1.15F * unit, .color = palette::ink.faded(opacity), .wrap_width = 30 * unit};
    const TextStyle detail{.size = 0.9F * unit, .color = palette::dim.faded(opacity), .wrap_width = 30 * unit};
    const Vec2 upper = canvas.measure(notice.title, title);
    const Vec2 lower = notice.detail.empty() ? Vec2{} : canvas.measure(notice.detail, detail) + Vec2{0, 0.2F * unit};
    const Box box{corner - Vec2{math::max(upper.x, lower.x) + 3.5F * unit, upper.y + lower.y + 1.5F * unit}, corner};
    const Vec2 start = box.min + Vec2{2.3F, 0.75F} * unit;

    canvas.fill_rounded(box.grown(unit / 16), 0.66F * unit, palette::raised.faded(opacity));
    canvas.fill_rounded(box, 0.6F * unit, palette::ground.faded(opacity));
    canvas.fill_circle(start + Vec2{-1.05F, 0.68F} * unit, 0.34F * unit,
                       styles[static_cast<std::size_t>(notice.tone)].color.faded(opacity));
    canvas.text(notice.title, start, title);
    canvas.text(notice.detail, start + Vec2{0, upper.y + 0.2F * unit}, detail);
    corner.y = box.min.y - 0.6F * unit;
  }
  std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

}  // namespace orrery::app
