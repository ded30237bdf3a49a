#include <SDL.h>

#include <bit>
#include <cstdlib>
#include <memory>
#include <vector>

#include "harness.hpp"
#include "orrery/render/renderer.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

// Every sprite is on the screen, moves and turns, has a tint and one of 64 frames, and is drawn between two ticks.
constexpr Int2 screen{1280, 720};
constexpr int frame_side = 16, sheet_columns = 8, sheet_side = frame_side * sheet_columns;
constexpr float blend = 0.4F;

Int2 corner_of_frame(int frame) { return {frame % sheet_columns * frame_side, frame / sheet_columns * frame_side}; }

void populate(Game& game, World& world, std::size_t count) {
  SpriteSheet sheet;
  for (int frame = 0; frame < sheet_columns * sheet_columns; ++frame) {
    sheet.frames.push_back({"sheet", {corner_of_frame(frame), corner_of_frame(frame) + Int2{frame_side, frame_side}}});
  }
  game.content.add("sheet", sheet);
  game.content.add("sheet", Image{{sheet_side, sheet_side}, std::vector<Color>(sheet_side * sheet_side)});
  for (std::size_t index = 0; index < count; ++index) {
    const auto part = [bits = mix(index + 1)](int which) {
      return static_cast<float>(bits >> (12 * which) & 4095) / 4096;
    };
    world.spawn(Transform{Vec2{part(0), part(1)} * to_vec2(screen), Rotation::from_degrees(360 * part(2))},
                Velocity{{part(3), part(4)}},
                Sprite{.sheet = "sheet",
                       .frame = static_cast<std::uint16_t>(mix(index, 1) % sheet.frames.size()),
                       .tint = Color::rgb(static_cast<std::uint32_t>(mix(index, 2)))});
  }
}

/// The same scene in plain arrays, as one call to SDL_RenderGeometry with indices that are made once.
class SdlSprites {
 public:
  explicit SdlSprites(const World& world) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    window_ = SDL_CreateWindow("", 0, 0, screen.x, screen.y, SDL_WINDOW_OPENGL);
    renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
    texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sheet_side, sheet_side);
    if (!texture_) fail(SDL_GetError());
    SDL_UpdateTexture(texture_, nullptr, world.content().get<Image>("sheet").pixels.data(), sheet_side * sizeof(Color));
    SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
    for (const auto [at, sprite] : world.query<const Transform, const Sprite>()) {
      const int first = static_cast<int>(4 * sprites_.size());
      for (const int corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(first + corner);
      sprites_.push_back(
          {at, at, to_vec2(corner_of_frame(sprite.frame)) / sheet_side, std::bit_cast<SDL_Color>(sprite.tint)});
    }
    vertices_.resize(4 * sprites_.size());
  }
  SdlSprites(const SdlSprites&) = delete;
  ~SdlSprites() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
  }

  void follow(const World& world) {
    Plain* sprite = sprites_.data();
    for (const auto [at] : world.query<const Transform>()) {
      sprite->before = std::exchange(sprite->now, at);
      ++sprite;
    }
  }

  /// Returns how many sprites it submitted.
  std::size_t draw() {
    SDL_RenderClear(renderer_);
    SDL_Vertex* vertex = vertices_.data();
    for (const Plain& sprite : sprites_) {
      const Transform before = sprite.before, now = sprite.now;
      const Vec2 center = lerp(before.position, now.position, blend);
      const Vec2 heading = lerp(before.rotation.forward(), now.rotation.forward(), blend);
      const Vec2 right = heading * (frame_side / 2.0F / length(heading)), down = perpendicular(right);
      const auto put = [&vertex, &sprite](Vec2 at, float u, float v) {
        vertex->position = {at.x, at.y};
        vertex->color = sprite.tint;
        vertex->tex_coord = {sprite.uv.x + u, sprite.uv.y + v};
        ++vertex;
      };
      constexpr float step = 1.0F / sheet_columns;
      put(center - right - down, 0, 0);
      put(center + right - down, step, 0);
      put(center - right + down, 0, step);
      put(center + right + down, step, step);
    }
    const int status = SDL_RenderGeometry(renderer_, texture_, vertices_.data(), static_cast<int>(vertices_.size()),
                                          indices_.data(), static_cast<int>(indices_.size()));
    return status == 0 && SDL_RenderFlush(renderer_) == 0 ? sprites_.size() : 0;
  }

 private:
  struct Plain {
    Transform before, now;
    Vec2 uv;
    SDL_Color tint;
  };

  SDL_Window* window_;
  SDL_Renderer* renderer_;
  SDL_Texture* texture_;
  std::vector<Plain> sprites_;
  std::vector<SDL_Vertex> vertices_;
  std::vector<int> indices_;
};

/// Each side has a context of its own, which must be current while it draws.
struct Context {
  SDL_Window* window = SDL_GL_GetCurrentWindow();
  SDL_GLContext context = SDL_GL_GetCurrentContext();

  void enter() const { SDL_GL_MakeCurrent(window, context); }
};

Timing sprites(std::size_t count) {
  setenv("GALLIUM_NOOP", "1", 1);

  Window window = *Window::open({.size = screen, .hidden = true});
  const Context our_context;
  Game game{"sprites"};
  World world{game};
  populate(game, world, count);
  View view;
  view.camera.size = to_vec2(screen);
  Renderer renderer{window, view};
  History history{world, {.snapshots = 2}};

  SDL_GL_ResetAttributes();
  auto baseline = std::make_unique<SdlSprites>(world);
  const Context baseline_context;
  std::size_t submitted = 0;
  float direction = 1;
  const Timing timing = race(
      static_cast<double>(count),
      [&](Stopwatch& watch) {
        history.save();
        direction = -direction;
        for (auto [at, velocity] : world.query<Transform, const Velocity>()) {
          at = {at.position + velocity.linear * direction, at.rotation * Rotation{0.99875F, 0.04998F}};
        }
        our_context.enter();
        watch.time([&] { renderer.draw({.world = world, .previous = &history.newest(), .blend = blend}); });
      },
      [&](Stopwatch& watch) {
        baseline->follow(world);
        baseline_context.enter();
        watch.time([&] { submitted = baseline->draw(); });
      });
  baseline.reset();
  our_context.enter();
  expect_same(renderer.stats().quads == count && submitted == count, "how many sprites were drawn");
  return timing;
}

const bool added = add({"render.sprites", 4, "ns/sprite", {100'000}, sprites});

}  // namespace
}  // namespace orrery::bench
