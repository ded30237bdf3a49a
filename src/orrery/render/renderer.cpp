#include "orrery/render/renderer.hpp"

#include <algorithm>

#include "orrery/render/detail/camera_rig.hpp"
#include "orrery/render/detail/particle_painter.hpp"
#include "orrery/render/detail/running_effects.hpp"
#include "orrery/render/detail/stage.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery {
namespace {

constexpr Color bars = Color::rgb(0x000000);
constexpr Color default_background = Color::rgb(0x141826);
/// Of the screen's longer side. What moves further in a tick, without the Velocity for it, is not interpolated.
constexpr float longest_step_share = 0.1F;
/// The same for a correction, which may undo many ticks of motion.
constexpr float longest_correction_share = 0.2F;

Color background_of(const World& world, Level level) {
  std::optional<Color> color;
  detail::for_each_map(world, level, [&color](Entity, const MapReader& map) {
    if (!color && map.source()) color = map.source()->background;
  });
  return color.value_or(default_background);
}

}  // namespace

std::uint64_t scene_of(const World& world, Level level) {
  std::uint64_t scene = mix(level.index + std::uint64_t{1});
  for (const auto [placed] : world.query<const PlacedMap>().in(level)) scene += mix(placed.map.hash());
  return scene;
}

struct Renderer::State {
  Window& window;
  View view;
  std::optional<detail::Stage> stage{};
  detail::CameraRig rig{};
  detail::RunningEffects effects{};
  detail::Shadings shadings{};
  detail::ParticleSystem particles{};
  detail::ParticlePainter particle_painter{};
  std::vector<detail::LayerDrawing> drawings = view.drawings_;  ///< The particles' come after the view's own.
  detail::Lens steady_lens{};
  List<Player> present{};
  detail::Corrections corrections{};
  float longest_correction = 0;
  Vec2 inset{};

  void play_cues(const Frame& frame) {
    effects.advance(frame.seconds);
    Effects handle{effects, frame.world};
    for (const Cue& cue : frame.cues) {
      if (const auto* flash = cue.value.as<HitFlash>()) handle.play(*flash);
      if (const auto* pulse = cue.value.as<ShadingPulse>()) handle.play(*pulse);
      if (const auto* burst = cue.value.as<Burst>()) handle.play(*burst);
      if (const auto* sound = cue.value.as<Sound>()) handle.play(*sound);
      for (const auto& handler : view.cue_handlers_) handler(handle, cue.value);
    }
    // Whatever draws these hears of them as cues.
    for (const FloatingText& text : std::exchange(effects.texts, {})) {
      for (const auto& handler : view.cue_handlers_) handler(handle, Any{text});
    }
    std::erase_if(effects.rumbles,
                  [&](const Rumble& rumble) { return std::ranges::count(frame.players, rumble.player) == 0; });
  }

  Camera camera_of(const Frame& frame, Int2 size) const {
    if (const Lookout* own = frame.lookout) {
      return {.size = to_vec2(size),
              .follow = Follow::none,
              .center = own->center,
              .zoom = own->zoom,
              .smoothing_seconds = 0};
    }
    Camera camera = view.camera;
    for (const auto& function : view.aims_) function(camera, frame.world);
    return camera;
  }

  void aim(const Frame& frame, Int2 size) {
    const Camera camera = camera_of(frame, size);
    if (frame.players.empty()) present = Inputs{frame.world}.players();
    const std::span<const Player> players = frame.players.empty() ? present : frame.players;
    const Level level =
        frame.lookout ? frame.lookout->level : frame.world.level_of(players.empty() ? Player{} : players[0]);

    stage->players = players;
    stage->frame_seconds = frame.seconds;
    stage->screen_lens = detail::screen_lens_of(camera, size);
    const float side = math::max(camera.size.x, camera.size.y);
    longest_correction = side * longest_correction_share;
    corrections.advance(frame.world, level, frame.seconds);
    stage->moment.emplace(frame.world, level, frame.previous, frame.blend, side * longest_step_share, &corrections);
    steady_lens = stage->level_lens = rig.advance(camera, stage->screen_lens, *stage->moment, players, frame.seconds);
    const Vec2 shake = effects.shake_offset();
    stage->level_lens.corner += steady_lens.snaps ? detail::nearest_whole(shake) : shake;
  }

  void draw_level(const Frame& frame) {
    shadings.advance(frame.world, stage->moment->level(), stage->players, frame.seconds);
    const detail::FrameChains chains = shadings.chains(frame.world.content(), effects.pulses, view.shadings_);
    particles.advance(*stage->moment, effects.bursts, effects.sounds);
    drawings.resize(view.drawings_.size());
    particle_painter.add_drawings(particles, *stage, drawings);
    const Lookout* own = frame.lookout;
    stage->draw_level({.sorted_layers = view.sorted_layers_,
                       .drawings = std::span{drawings}.subspan(own && !own->has_drawings ? view.drawings_.size() : 0),
                       .chains = &chains,
                       .flashes = effects.sprites,
                       .light_detail = view.light_detail,
                       .is_lit = !own || own->is_lit});
    if (!own || !own->drawing) return;
    stage->painter.set_lens(stage->level_lens);
    Canvas canvas{*stage};
    own->drawing(canvas);
  }

  void draw_overlays(const Frame& frame) {
    stage->painter.set_lens(stage->screen_lens);
    if (const float strength = effects.flash.strength(); strength > 0) {
      Canvas canvas{*stage};
      canvas.fill_rect(canvas.area().grown(1), effects.flash_color.faded(strength));
    }
    for (const View::Drawing& overlay : view.overlays_) {
      if (frame.is_backdrop) break;
      Canvas canvas{*stage};
      overlay(canvas, frame.world);
    }
    Canvas canvas{*stage};
    if (frame.overlay) frame.overlay(canvas);
  }
};

Renderer::Renderer(Window& window, View view) : state_(new State{window, std::move(view)}) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame) {
  detail::require_gl_thread();
  State& state = *state_;
  const Content& content = frame.world.content();
  if (!state.stage || &state.stage->pictures.content() != &content) state.stage.emplace(content);
  detail::Stage& stage = *state.stage;
  const Int2 asked = frame.size == Int2{} ? state.window.size() : frame.size;
  const Int2 size{std::max(asked.x, 1), std::max(asked.y, 1)};

  if (frame.jumps) {
    state.rig = {};
    state.effects = {};
    state.shadings = {};
    state.particles = {};
    state.corrections.clear();
  }
  state.play_cues(frame);
  state.aim(frame, size);
  const View& view = state.view;
  const std::optional<Color> chosen =
      frame.lookout && frame.lookout->background ? frame.lookout->background : view.background;
  Color background = detail::premultiplied(chosen ? *chosen : background_of(frame.world, stage.moment->level()));
  background.a = 255;
  const IntBox viewport = stage.screen_lens.viewport;
  stage.target.begin(size, viewport.size() == size ? background : bars);
  if (viewport.size() != size) stage.target.confine(viewport, background);

  stage.painter.begin(stage.target, view.smooth);
  stage.offscreen.begin_frame();
  stage.loose_pictures.begin_frame();
  stage.lettering.begin_frame(view.font, view.fallback_fonts);
  stage.pictures.begin_frame(scene_of(frame.world, stage.moment->level()));
  state.draw_level(frame);
  if (frame.thumbnail) {
    stage.painter.flush();
    *frame.thumbnail = stage.target.read_shrunk(Frame::thumbnail_side);
  }
  if (!frame.lookout) state.draw_overlays(frame);
  stage.painter.flush();
  state.inset = frame.inset.value_or(Vec2{});
  if (state.window.has_display() && !frame.inset) stage.target.copy_to_window();
}

void Renderer::before_correction(const World& world) {
  const std::optional<detail::Stage>& stage = state_->stage;
  if (stage && stage->moment) state_->corrections.note_before(world, stage->moment->level());
}

void Renderer::after_correction(const World& world) {
  state_->corrections.note_after(world, state_->longest_correction);
}

Vec2 Renderer::to_world(Vec2 pixel) const { return state_->steady_lens.from_pixel(pixel - state_->inset); }

Vec2 Renderer::to_overlay(Vec2 pixel) const {
  return state_->stage ? state_->stage->screen_lens.from_pixel(pixel - state_->inset) : pixel;
}

Image Renderer::screenshot() const {
  require(state_->stage.has_value(), "there is no screenshot before the first frame is drawn");
  return state_->stage->target.read();
}

std::uint32_t Renderer::texture() const { return state_->stage ? state_->stage->target.texture() : 0; }

std::span<const Rumble> Renderer::rumbles() const { return state_->effects.rumbles; }
std::span<const Sound> Renderer::sounds() const { return state_->effects.sounds; }
Box Renderer::shown_area() const { return state_->steady_lens.area(); }
FrameStats Renderer::stats() const { return state_->stage ? state_->stage->painter.stats : FrameStats{}; }

}  // namespace orrery
