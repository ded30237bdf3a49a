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
constexpr int frame_count = sheet_columns * sheet_columns;
constexpr float blend = 0.4F;

struct Hostile {};
ORRERY_DESCRIBE(Hostile);
struct Armored {};
ORRERY_DESCRIBE(Armored);

Int2 corner_of_frame(int frame) { return {frame % sheet_columns * frame_side, frame / sheet_columns * frame_side}; }

void add_sheet(Game& game) {
  SpriteSheet sheet;
  for (int frame = 0; frame < frame_count; ++frame) {
    sheet.frames.push_back({"sheet", {corner_of_frame(frame), corner_of_frame(frame) + Int2{frame_side, frame_side}}});
  }
  game.content.add("sheet", sheet);
  game.content.add("sheet", Image{{sheet_side, sheet_side}, std::vector<Color>(sheet_side * sheet_side)});
}

/// Keeps a world full of sprites. Mixed ones have one of four layers and one of four tables, at random, and come and
/// go.
class Crowd {
 public:
  Crowd(World& world, std::size_t count, bool mixed) : world_(world), mixed_(mixed) {
    while (entities_.size() < count) entities_.push_back(spawn());
    for (int frame = 0; frame < 500; ++frame) churn();
  }

  /// Replaces a hundredth of a mixed crowd.
  void churn() {
    if (!mixed_) return;
    std::vector<Entity*> gaps;
    while (gaps.size() < entities_.size() / 100) {
      Entity& entity = entities_[mix(++picks_, 3) % entities_.size()];
      if (world_.destroy(entity)) gaps.push_back(&entity);
    }
    for (Entity* gap : gaps) *gap = spawn();
  }

 private:
  Entity spawn() {
    const std::size_t index = spawned_++;
    const auto part = [bits = mix(index + 1)](int which) {
      return static_cast<float>(bits >> (12 * which) & 4095) / 4096;
    };
    const std::uint64_t kind = mixed_ ? mix(index, 4) : 0;
    const Entity entity =
        world_.spawn(Transform{Vec2{part(0), part(1)} * to_vec2(screen), Rotation::from_degrees(360 * part(2))},
                     Velocity{{part(3), part(4)}},
                     Sprite{.sheet = "sheet",
                            .frame = static_cast<std::uint16_t>(mix(index, 1) % frame_count),
                            .layer = static_cast<std::int16_t>(kind % 4),
                            .tint = Color::rgb(static_cast<std::uint32_t>(mix(index, 2)))});
    if ((kind & 4) != 0) world_.add<Hostile>(entity);
    if ((kind & 8) != 0) world_.add<Armored>(entity);
    return entity;
  }

  World& world_;
  bool mixed_;
  std::vector<Entity> entities_;
  std::size_t spawned_ = 0, picks_ = 0;
};

/// The same scene in plain arrays, as one call to SDL_RenderGeometry with indices that are made once. It is never
/// charged for putting them in order.
class SdlSprites {
 public:
  SdlSprites(const Image& sheet, std::size_t count) : sprites_(count), vertices_(4 * count) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    window_ = SDL_CreateWindow("", 0, 0, screen.x, screen.y, SDL_WINDOW_OPENGL);
    renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
    texture_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, sheet_side, sheet_side);
    if (!texture_) fail(SDL_GetError());
    SDL_UpdateTexture(texture_, nullptr, sheet.pixels.data(), sheet_side * sizeof(Color));
    SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
    for (int first = 0; first < std::ssize(vertices_); first += 4) {
      for (const int corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(first + corner);
    }
  }
  SdlSprites(const SdlSprites&) = delete;
  ~SdlSprites() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
  }

  void follow(const World& world, const World& previous) {
    Plain* plain = sprites_.data();
    for (const auto [entity, at, sprite] : world.query<Entity, const Transform, const Sprite>()) {
      const auto* before = previous.find<Transform>(entity);
      *plain++ = {before ? *before : at, at, to_vec2(corner_of_frame(sprite.frame)) / sheet_side,
                  std::bit_cast<SDL_Color>(sprite.tint)};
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

template <bool mixed>
Timing sprites(std::size_t count) {
  setenv("GALLIUM_NOOP", "1", 1);

  Window window = *Window::open({.size = screen, .hidden = true});
  const Context our_context;
  Game game{"sprites"};
  World world{game};
  add_sheet(game);
  Crowd crowd{world, count, mixed};
  View view;
  view.camera.size = to_vec2(screen);
  Renderer renderer{window, view};
  History history{world, {.snapshots = 2}};

  SDL_GL_ResetAttributes();
  auto baseline = std::make_unique<SdlSprites>(game.content.get<Image>("sheet"), count);
  const Context baseline_context;
  std::size_t submitted = 0;
  float direction = 1;
  const Timing timing = race(
      static_cast<double>(count),
      [&](Stopwatch& watch) {
        history.save();
        crowd.churn();
        direction = -direction;
        for (auto [at, velocity] : world.query<Transform, const Velocity>()) {
          at = {at.position + velocity.linear * direction, at.rotation * Rotation{0.99875F, 0.04998F}};
        }
        our_context.enter();
        watch.time([&] { renderer.draw({.world = world, .previous = &history.newest(), .blend = blend}); });
      },
      [&](Stopwatch& watch) {
        baseline->follow(world, history.newest());
        baseline_context.enter();
        watch.time([&] { submitted = baseline->draw(); });
      });
  baseline.reset();
  our_context.enter();
  expect_same(renderer.stats().quads == count && submitted == count, "how many sprites were drawn");
  return timing;
}

const bool added = add({"render.sprites", 4, "ns/sprite", {100'000}, sprites<false>}) &&
                   add({"render.sprites.mixed", 2, "ns/sprite", {100'000}, sprites<true>});

}  // namespace
}  // namespace orrery::bench
