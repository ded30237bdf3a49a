#include "orrery/editor/detail/tree/painting.hpp"

namespace orrery::editor::tree {
namespace {

using trees::Standing;
/// Below this, text cannot be read and a node is one plain box.
constexpr float least_legible_zoom = 0.4F;

struct Painter {
  const TreeEditor& editor;
  std::span<const Card> cards;
  const Findings& findings;
  const PanZoom& view;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::vector<TreeFile::Node>& nodes = editor.tree()->nodes;
  float unit = em() * view.zoom;
  bool is_legible = view.zoom >= least_legible_zoom;

  Color edge_color(std::size_t child) const {
    const Standing standing = findings.standing_of(child);
    return standing == Standing::unknown ? lerp(ink::line, ink::dim, 0.35F) : color_of(standing);
  }
  float edge_width(std::size_t child) const {
    return math::max((findings.standing_of(child) == Standing::running ? 3.0F : 1.5F) * math::min(view.zoom, 1.5F),
                     1.0F);
  }

  /// From the parent along a trunk that its children share, which is cut to the view, as it may be very long.
  void edge(std::size_t child) const {
    const Box above = on_screen(view, cards[nodes[child].slot.parent].box), own = on_screen(view, cards[child].box);
    const auto within = [this](float y) {
      return math::clamp(y, view.screen.min.y - 2 * unit, view.screen.max.y + 2 * unit);
    };
    const Vec2 from{above.max.x, within(above.center().y)}, to{own.min.x, within(own.center().y)};
    const float trunk = (from.x + to.x) / 2, bend = math::clamp((to.y - from.y) / 2, -0.5F * unit, 0.5F * unit);
    if (math::abs(bend) < 0.5F) return list.AddLine(im(from), im(to), im(edge_color(child)), edge_width(child));
    list.PathLineTo(im(from));
    list.PathLineTo({trunk - math::abs(bend), from.y});
    list.PathBezierQuadraticCurveTo({trunk, from.y}, {trunk, from.y + bend}, is_legible ? 4 : 1);
    list.PathLineTo({trunk, to.y - bend});
    list.PathBezierQuadraticCurveTo({trunk, to.y}, {trunk + math::abs(bend), to.y}, is_legible ? 4 : 1);
    list.PathLineTo(im(to));
    list.PathStroke(im(edge_color(child)), 0, edge_width(child));
  }

  /// The plain ones first, so that the lit ones lie on top.
  void edges(std::size_t parent, Box shown) const {
    for (const Standing wanted : {Standing::unknown, Standing::succeeded, Standing::failed, Standing::running}) {
      if (wanted != Standing::unknown && findings.standing_of(parent) == Standing::unknown) return;
      float last_y = -1e30F;
      for (std::size_t child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        const float y = cards[child].box.center().y;
        const bool is_outer = child == parent + 1 || nodes[child].end == nodes[parent].end;
        const bool is_seen = y >= shown.min.y && y <= shown.max.y && (y - last_y) * view.zoom >= 4;
        if (findings.standing_of(child) != wanted || !(is_outer || is_seen || wanted == Standing::running)) continue;
        edge(child);
        last_y = y;
      }
    }
  }

  void node(std::size_t index, bool is_hovered, bool is_faint) const {
    const Card& card = cards[index];
    const Box box = on_screen(view, card.box);
    const Standing standing = findings.standing_of(index);
    const bool is_wrong = findings.errors.contains(index), is_selected = index == editor.selected;
    const float strength = is_faint ? 0.3F : 1, rounding = 0.3F * unit;
    const Color family = color_of(editor.type_of(nodes[index].step).family);
    const Color lit = is_wrong ? ink::bad : standing != Standing::unknown ? color_of(standing) : family;
    if (!is_legible) {
      const Color color = is_selected ? ink::text : lit == family ? lerp(ink::ground, family, 0.55F) : lit;
      return list.AddRectFilled(im(box.min), im(upper_of(box.max, box.min + Vec2{1, 1})), im(color.faded(strength)));
    }
    mark(concat("node ", index + 1), box);
    if (standing != Standing::unknown) mark(concat(name_of(standing), " node ", index + 1), box);
    if (is_wrong) mark(concat("error at node ", index + 1), box);

    const float share = (standing == Standing::running ? 0.3F : 0.14F) + (is_hovered ? 0.08F : 0);
    list.AddRectFilled(im(box.min), im(box.max), im(lerp(ink::panel, lit, share).faded(strength)), rounding);
    list.AddRectFilled(im(box.min), {box.min.x + rounding, box.max.y}, im(family.faded(strength)), rounding,
                       ImDrawFlags_RoundCornersLeft);
    if (lit != family)
      list.AddRect(im(box.min), im(box.max), im(lit.faded(strength)), rounding, 0,
                   standing == Standing::running ? 2.0F : 1.0F);
    if (is_selected)
      list.AddRect(im(box.min - Vec2{3, 3}), im(box.max + Vec2{3, 3}), im(ink::text), rounding + 2, 0, 1.5F);

    Vec2 at = box.min + Vec2{card_margin + 0.2F, title_height / 2} * unit;
    const float width = box.max.x - at.x - card_margin * unit + 1;
    write_within(list, card.title, at, width, ink::text.faded(strength), view.zoom);
    at.y += 0.1F * unit;
    for (const std::string& line : card.details) {
      at.y += detail_height * unit;
      write_within(list, line, at, width, lerp(ink::dim, ink::text, 0.3F).faded(strength), view.zoom * detail_scale);
    }
  }
};

}  // namespace

Color color_of(Standing standing) {
  constexpr std::array colors{ink::dim, ink::accent, ink::good, ink::bad};
  return colors[static_cast<std::size_t>(standing)];
}

const char* name_of(Standing standing) {
  constexpr std::array names{"", "running", "succeeded", "failed"};
  return names[static_cast<std::size_t>(standing)];
}

void paint(const TreeEditor& editor, std::span<const Card> cards, const Findings& findings, const PanZoom& view,
           std::size_t hovered, std::size_t dragged) {
  const Painter painter{editor, cards, findings, view};
  const std::vector<TreeFile::Node>& nodes = painter.nodes;
  const Box shown = view.shown();
  for (std::size_t index = 0; index < nodes.size();) {
    const Box extent = cards[index].extent;
    const bool is_seen = extent.overlaps(shown), is_speck = extent.size().y * view.zoom < 3;
    if (is_seen && !is_speck) painter.edges(index, shown);
    if (is_seen && cards[index].box.overlaps(shown))
      painter.node(index, index == hovered,
                   dragged != TreeFile::none && index >= dragged && index < nodes[dragged].end);
    index = is_seen && !is_speck ? index + 1 : nodes[index].end;
  }
}

}  // namespace orrery::editor::tree
