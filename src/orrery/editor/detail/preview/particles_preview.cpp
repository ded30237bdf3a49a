#include <algorithm>
#include <array>

#include "orrery/editor/detail/preview/diorama.hpp"
#include "orrery/editor/detail/preview/preview.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/particle_effect.hpp"

namespace orrery::editor::preview {
namespace {

/// How long a burst of it lasts.
float length_of(const ParticleEffect& effect) {
  float longest = std::max(effect.trail.life, effect.light.radius > 0 ? effect.light.fade : 0);
  for (const Particles& kind : effect.particles) longest = std::max(longest, kind.delay + kind.life);
  return effect.duration + std::max(longest, 0.1F);
}

/// About how far its particles get.
float reach_of(const ParticleEffect& effect) {
  float reach = 32;
  for (const Particles& kind : effect.particles) {
    const float flight = kind.drag > 0 ? std::min(kind.life, 1 / kind.drag) : kind.life;
    reach = std::max(reach, math::abs(kind.speed) * flight + length(kind.gravity) * flight * flight / 2 + kind.radius +
                                length(kind.area) / 2 + kind.size);
  }
  return reach;
}

class ParticlesPreview final : public Preview {
 public:
  ParticlesPreview(Desk& desk, Name shown) : Preview(shown), toml_(shown), diorama_(desk, Diorama::Backdrop::dark) {
    toml_.read(desk, effect_);
    const bool flows = std::ranges::any_of(effect_.particles, [](const Particles& kind) { return kind.rate > 0; });
    circles_ = effect_.trail.life > 0 ||
               std::ranges::any_of(effect_.particles, [](const Particles& kind) { return kind.per_pixel > 0; });
    is_burst_ = effect_.duration > 0 || (!flows && !circles_);
    if (effect_.particles.empty()) part_ = Part::trail;
  }

  Errors follow(Desk& desk) override { return toml_.read(desk, effect_); }

  void draw_view(Desk& desk) override {
    const double before = seconds_;
    draw_controls(desk);
    const float reach = reach_of(effect_);
    diorama_.claim({{-reach, -reach}, {reach, reach}}, 6);
    const bool is_dragged =
        ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) && !diorama_.view.is_panning();
    if (is_dragged) place_ = diorama_.view.mouse();
    if (is_dragged && is_burst_ && ImGui::IsItemActivated() && transport_.is_playing)
      seconds_ = 0, must_restart_ = true;
    if (is_burst_ && seconds_ > length_of(effect_) + 0.3) seconds_ = 0;
    // The renderer drops its particles when content changes, so a burst is played again up to where it was.
    const std::uint64_t revision = desk.game.content.revision();
    const bool is_edited = std::exchange(revision_, revision) != revision;
    if (must_restart_ || (is_burst_ && (is_edited || seconds_ < before))) restart(desk);

    const Vec2 orbit =
        circles_ && !is_dragged ? Rotation::from_radians(3 * static_cast<float>(seconds_)).forward() : Vec2{};
    diorama_.world.edit<Transform>(source_).position = place_ + orbit * (0.6F * reach);
    diorama_.draw(desk, seconds_);
    diorama_.show();
    const Box screen = diorama_.view.screen;
    write(*ImGui::GetWindowDrawList(), "Drag to move it", {screen.min.x + em() / 2, screen.max.y - em() / 2}, ink::dim,
          {0, 1});
  }

  void draw_form(Desk& desk) override {
    const std::size_t count = effect_.particles.size();
    if (part_ == Part::particles && count > 0) kind_ = std::min(kind_, count - 1);
    heading("Particles");
    for (std::size_t i = 0; i < count; ++i) {
      if (toggle(concat("Kind ", i + 1), part_ == Part::particles && kind_ == i)) part_ = Part::particles, kind_ = i;
      same_line_if_room(4);
    }
    if (button("Add kind", "Another kind of particle, which starts as a copy of this one")) add_kind(desk);
    constexpr std::array others{std::pair{"Trail", Part::trail}, std::pair{"Light", Part::light},
                                std::pair{"Sound and length", Part::rest}};
    for (const auto& [label, part] : others) {
      if (part != Part::trail) same_line_if_room(part == Part::rest ? 9 : 4);
      if (toggle(label, part_ == part)) part_ = part;
    }
    ImGui::Separator();

    const TypeInfo& type = type_of<ParticleEffect>();
    if (part_ == Part::trail) {
      hint("A ribbon along the emitter's way. There is none while its life is 0.");
      toml_.draw_form(desk, type, &effect_, {"trail"});
    } else if (part_ == Part::light) {
      hint("It shows at night. There is none while its radius is 0.");
      toml_.draw_form(desk, type, &effect_, {"light"});
    } else if (part_ == Part::rest) {
      toml_.draw_form(desk, type, &effect_, {}, std::to_array<std::string_view>({"sound", "volume", "duration"}));
    } else if (kind_ < count) {
      toml_.draw_form(desk, type, &effect_, {"particles", kind_});
      if (button("Remove this kind")) toml_.erase(desk, "Remove particles", {"particles", kind_});
    }
  }

 private:
  enum class Part : std::uint8_t { particles, trail, light, rest };

  void draw_controls(Desk& desk) {
    const double step = transport_.draw() / 60.0;
    seconds_ = std::max(0.0, seconds_ + step + transport_.seconds(desk));
    for (const bool bursts : {true, false}) {
      same_line_if_room(4);
      if (!toggle(bursts ? "Burst" : "Emitter", is_burst_ == bursts,
                  bursts ? "Plays it once, over and over" : "Keeps it on"))
        continue;
      is_burst_ = bursts;
      seconds_ = 0;
      must_restart_ = true;
    }
    same_line_if_room(4);
    if (toggle("Circle", circles_, "Keeps it moving, to show trails")) circles_ = !circles_;
    if (diorama_.choose_backdrop(desk)) source_ = {}, must_restart_ = true;
    if (!is_burst_) return;
    auto age = static_cast<float>(seconds_);
    same_line_if_room(10);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##age", &age, 0, length_of(effect_), "%.2f s", ImGuiSliderFlags_AlwaysClamp)) {
      seconds_ = age;
      transport_.is_playing = false;
    }
    mark("age");
  }

  void restart(Desk& desk) {
    must_restart_ = false;
    World& world = diorama_.world;
    if (!source_) source_ = world.spawn(Transform{}, Emitter{file});
    world.edit<Emitter>(source_).on = !is_burst_;
    world.edit<Transform>(source_).position = place_;
    const Cue burst{Any{Burst{.effect = file, .entity = source_}}};
    diorama_.draw(desk, is_burst_ ? 0 : seconds_, true, {&burst, is_burst_ ? 1U : 0U});
  }

  void add_kind(Desk& desk) {
    const Value* model = toml_.find({"particles", kind_});
    const Particles plain{.burst = is_burst_ ? 20U : 0U, .rate = is_burst_ ? 0.0F : 20.0F, .speed = 40};
    part_ = Part::particles;
    kind_ = effect_.particles.size();
    toml_.set(desk, "Add particles", {"particles", kind_},
              model ? *model : edit::to_value(type_of<Particles>(), &plain));
  }

  TomlDraft toml_;
  ParticleEffect effect_;
  Diorama diorama_;
  Transport transport_;
  Entity source_;
  Vec2 place_;
  double seconds_ = 0;
  std::uint64_t revision_ = 0;
  bool is_burst_ = true, circles_ = false, must_restart_ = true;
  Part part_ = Part::particles;
  std::size_t kind_ = 0;
};

}  // namespace

std::unique_ptr<Preview> particles_preview(Desk& desk, Name file) {
  return std::make_unique<ParticlesPreview>(desk, file);
}

}  // namespace orrery::editor::preview
