#include "orrery/ui/markers.hpp"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "orrery/core/easing.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

constexpr std::size_t most_texts = 512;

/// A number inside a component. With no type, the path to it was wrong.
struct NumberField {
  const TypeInfo *component = nullptr, *type = nullptr;
  std::size_t offset = 0;
};

NumberField find_number(const Game& game, Name path) {
  std::string_view rest = path.view();
  const auto next_part = [&rest] {
    const std::string_view part = rest.substr(0, rest.find('.'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
  };
  NumberField found{game.find_component(next_part())};
  for (found.type = found.component; found.type && !rest.empty();) {
    const MemberInfo* field = found.type->member(next_part());
    found.type = field ? field->type : nullptr;
    found.offset += field ? field->offset : 0;
  }
  using enum TypeKind;
  if (found.type &&
      (found.type->kind == signed_integer || found.type->kind == unsigned_integer || found.type->kind == real))
    return found;
  game.content.report(
      {{.message = concat("a Bar shows \"", path, "\", which is no component's number; write it as Health.points")}});
  return {};
}

class Markers {
 public:
  void add(const FloatingText& text) {
    if (texts_.size() == most_texts) texts_.erase(texts_.begin());
    texts_.push_back({text});
  }

  void draw(Canvas& canvas, const World& world) {
    canvas.set_emissive(true);
    for (const auto [entity, bar] : world.query<Entity, const Bar>().in(canvas.level()))
      draw_bar(canvas, world, entity, bar);
    std::erase_if(texts_, [&canvas](Floating& each) { return !draw_text(canvas, each); });
  }

 private:
  struct Floating {
    FloatingText text;
    std::optional<float> born{};
  };

  std::optional<double> number_of(const World& world, Entity entity, Name path) {
    const auto [entry, is_new] = fields_.try_emplace(path);
    const NumberField& field = is_new ? entry->second = find_number(world.game(), path) : entry->second;
    const void* component = field.type ? world.find_any(entity, *field.component) : nullptr;
    if (!component) return std::nullopt;
    const void* value = static_cast<const std::byte*>(component) + field.offset;
    return field.type->kind == TypeKind::real ? get_real(*field.type, value)
                                              : static_cast<double>(get_integer(*field.type, value));
  }

  void draw_bar(Canvas& canvas, const World& world, Entity entity, const Bar& bar) {
    const Box box = Box::around(canvas.transform_of(entity).position + bar.offset, bar.size / 2);
    if (!box.overlaps(canvas.area())) return;
    const std::optional<double> value = number_of(world, entity, bar.value),
                                most = bar.most.empty() ? 1 : number_of(world, entity, bar.most);
    if (!value || !(most > 0) || (bar.hides_when_full && value >= most)) return;
    const float share = *value > 0 ? math::min(static_cast<float>(*value / *most), 1.0F) : 0;
    canvas.fill_rect(box.grown(bar.size.y / 4), Color::rgb(0).faded(0.7F));
    canvas.fill_rect(Box::at(box.min, {bar.size.x * share, bar.size.y}), bar.color);
  }

  /// Returns whether it is still to be shown. A rewind past its birth takes it back.
  static bool draw_text(Canvas& canvas, Floating& floating) {
    const FloatingText& text = floating.text;
    if (!floating.born) floating.born = canvas.time();
    const float age = (canvas.time() - *floating.born) / text.seconds;
    if (!(age >= 0 && age < 1) || text.level != canvas.level()) return false;
    const Vec2 at = text.position - Vec2{0, 2.2F * text.size * ease_out(Ease::cubic, age)};
    const float opacity = 3 * (1 - age);
    canvas.text(text.text, at + Vec2{1, 1} * text.size / 14,
                {text.size, Color::rgb(0).faded(0.7F * math::min(opacity, 1.0F)), Align::center, Align::center});
    canvas.text(text.text, at, {text.size, text.color.faded(opacity), Align::center, Align::center});
    return true;
  }

  std::unordered_map<Name, NumberField> fields_;
  std::vector<Floating> texts_;
};

}  // namespace

void add_markers(View& view) {
  const auto markers = std::make_shared<Markers>();
  view.on_cue<FloatingText>([markers](Effects&, const FloatingText& text) { markers->add(text); });
  view.draw(INT16_MAX - 1, [markers](Canvas& canvas, const World& world) { markers->draw(canvas, world); });
}

}  // namespace orrery
