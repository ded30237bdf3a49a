#include "orrery/render/detail/offscreen.hpp"

namespace orrery::detail {

void Offscreen::begin_frame() {
  passing_ = 0;
  pool_.begin_frame();
  for (auto entry = kept_.begin(); entry != kept_.end();) {
    Kept& kept = entry->second;
    if (--kept.frames_left >= 0) {
      ++entry;
      continue;
    }
    painter_.shape_texture(kept.region.texture, {1, 1}, 1);
    spare_textures_.push_back(kept.region.texture);
    entry = kept_.erase(entry);
  }
}

std::optional<Region> Offscreen::reserve(std::uint64_t key, Int2 size, bool lasting) {
  constexpr std::size_t most_kept = 8192;
  constexpr int lasting_frames = 600, passing_frames = 2;
  auto found = kept_.find(key);
  if (size.x > longest_side_ || size.y > longest_side_ || (found == kept_.end() && kept_.size() == most_kept)) {
    pictures_.content().report(
        {{.message = concat("there may be ", most_kept, " targets and shaded sprites, of at most ", longest_side_,
                            " pixels a side")}});
    return std::nullopt;
  }
  if (found == kept_.end()) {
    if (spare_textures_.empty()) spare_textures_.push_back(painter_.add_texture(Painter::Format::color));
    found = kept_.emplace(key, Kept{{.texture = spare_textures_.back()}}).first;
    spare_textures_.pop_back();
  }
  Kept& kept = found->second;
  if (kept.region.size() != to_vec2(size)) {
    painter_.flush();
    painter_.shape_texture(kept.region.texture, size, 1);
    kept = {kept.region.part({{}, size})};
  }
  kept.frames_left = lasting ? lasting_frames : passing_frames;
  return kept.region;
}

void Offscreen::paint(std::uint64_t key, std::optional<std::uint64_t> version, const Chain& chain, Lens lens,
                      double seconds, Delegate<void()> draw) {
  Kept& kept = kept_.at(key);
  if (version) version = mix(mix(*version, chain.hash()), mix(pictures_.edition(), pictures_.content().revision()));
  if (version && version == kept.version) return;

  const std::uint64_t waits = runner_.waits();
  lens.viewport = {{}, {kept.region.width, kept.region.height}};
  painter_.aside([&] {
    const PassRunner::Lent sheet = pool_.take(lens.viewport.size());
    Target::fill({0, 0, 0, 0});
    painter_.draw_to(*sheet);
    painter_.set_lens(lens);
    draw();
    painter_.flush();
    painter_.write(kept.region.texture, *runner_.run(sheet, chain, lens, seconds));
  });
  kept.version = runner_.waits() == waits ? version : std::nullopt;
  ++painter_.stats.targets_drawn;
}

void Offscreen::open_layer(const Target& frame, const Lens& lens) {
  painter_.flush();
  layer_ = pool_.take(lens.viewport.size());
  Target::fill({0, 0, 0, 0});
  if (frame.takes_emission()) layer_->take_emission();
  painter_.draw_to(*layer_, lens.viewport.min);
}

void Offscreen::close_layer(Target& frame, const Chain& chain, const Lens& lens, double seconds) {
  painter_.draw_to(frame);
  const PassRunner::Lent layer = std::move(layer_);
  const GLuint emission = layer->end_emission();
  if (emission != 0) frame.start_emitting();
  painter_.aside([&] { runner_.lay_over(frame, *runner_.run(layer, chain, lens, seconds), *layer, emission); });
}

void Offscreen::rework(const Target& frame, const Chain& chain, const Lens& lens, double seconds) {
  painter_.aside([&] {
    PassRunner::Lent picture = pool_.take(lens.viewport.size());
    picture->copy_from(frame);
    frame.copy_from(*runner_.run(std::move(picture), chain, lens, seconds));
    // The screen stays opaque, whatever a shader has said.
    frame.resume();
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    if (chain.has_shader()) Target::fill({});
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  });
}

}  // namespace orrery::detail
