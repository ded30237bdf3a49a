#include "orrery/content/detail/aseprite/pieces.hpp"

#include <algorithm>

#include "orrery/content/detail/aseprite/flatten.hpp"
#include "orrery/content/detail/aseprite/json_export.hpp"

namespace orrery::content::aseprite {
namespace {

/// Frames in rows, on as many images as they need.
struct Layout {
  struct Place {
    std::size_t page = 0;
    IntBox area;
  };

  std::vector<Place> frames;
  std::vector<Int2> pages;
};

Layout lay_out(const std::vector<Int2>& sizes, Name file) {
  // A quarter of a page of the renderer's texture, so that several sheets share one.
  constexpr std::int32_t side = 1024;
  Layout layout{.pages = {{}}};
  Int2 next;
  for (const Int2 size : sizes) {
    if (next.x > 0 && next.x + size.x > side) next = {0, layout.pages.back().y};
    if (next != Int2{} && (next.y + size.y > side || size.x > side || layout.pages.back().x > side)) {
      layout.pages.emplace_back();
      next = {};
    }
    Int2& page = layout.pages.back();
    page = {math::max(page.x, next.x + size.x), math::max(page.y, next.y + size.y)};
    layout.frames.push_back({layout.pages.size() - 1, {next, next + size}});
    next.x += size.x;
  }
  Budget pixels{file, limits::sheet_pixels,
                concat("its frames hold more than ", limits::sheet_pixels, " pixels in all; split it")};
  for (const Int2 page : layout.pages) {
    const std::int64_t area = std::int64_t{page.x} * page.y;
    if (area > limits::image_pixels) refuse(file, 0, concat("a frame has more than ", limits::image_pixels, " pixels"));
    pixels.spend(area);
  }
  return layout;
}

std::uint32_t tileset_called(const Document& document, std::string_view wanted) {
  std::vector<std::string_view> names;
  for (const auto& [id, tiles] : document.tilesets) {
    if (tiles.name == wanted || concat(names.size() + 1) == wanted) {
      if (tiles.count > 0 && tiles.count <= limits::sheet_frames) return id;
      refuse(document.file, 0, concat("the tileset ", in_quotes(wanted), " has no tiles, or too many for a sheet"));
    }
    names.push_back(tiles.name);
  }
  refuse(document.file, 0, concat("it has no tileset ", in_quotes(wanted), did_you_mean(wanted, names)));
}

/// The frames that a name stands for.
class Frames {
 public:
  Frames(const Content& content, Name name) : content_(content), file_(file_of(name)) {
    const auto [layer_file, layer] = split_suffix(name, "layer");
    const auto [tileset_file, tileset] = split_suffix(name, "tileset");
    const bool is_export = extension_of(file_) == ".json";
    if (name != file_ && (is_export || (layer_file != file_ && tileset_file != file_))) {
      refuse(file_, 0,
             concat(in_quotes(name.view()), " is no part of it; an .aseprite file has #layer= and #tileset="));
    }
    if (is_export) {
      exported_ = &need(content.load<Export>(file_));
      timing_ = &exported_->timing;
      for (const Export::Frame& frame : exported_->frames) sizes_.push_back(frame.size);
      return;
    }
    const Document& document = need(content.load<Document>(file_));
    flattener_.emplace(document, layer);
    if (tileset.empty()) {
      timing_ = &document.timing;
      sizes_.assign(document.frames.size(), document.size);
    } else {
      tileset_ = tileset_called(document, tileset);
      const Document::Tiles& tiles = document.tilesets.at(*tileset_);
      sizes_.assign(static_cast<std::size_t>(tiles.count), tiles.tile_size);
    }
  }

  Layout layout() const { return lay_out(sizes_, file_); }
  /// Null for a tileset.
  const Timing* timing() const { return timing_; }
  /// An export whose image can be drawn from as it is, or null.
  const Export* ready_export() const {
    return exported_ && std::ranges::all_of(exported_->frames, &Export::Frame::is_whole) ? exported_ : nullptr;
  }

  Image draw(std::size_t frame) {
    if (flattener_) return tileset_ ? flattener_->tile(*tileset_, frame) : flattener_->frame(frame);
    return restore(exported_->frames[frame], need(content_.load<Image>(exported_->image)));
  }

 private:
  const Content& content_;
  Name file_;
  std::vector<Int2> sizes_;
  const Timing* timing_ = nullptr;
  const Export* exported_ = nullptr;
  std::optional<Flattener> flattener_;
  std::optional<std::uint32_t> tileset_;
};

std::size_t page_called(const Layout& layout, std::string_view page, Name name) {
  const Value number = Value::of_text(std::string{page});
  return static_cast<std::size_t>(Node{number, file_of(name)}.keyed("page").integer(0, std::ssize(layout.pages) - 1));
}

Document load_document(const Content& content, Name file) {
  return read_document(Library::of(content).folder.read(file), file);
}

}  // namespace

bool owns(Name name) {
  const std::string extension = extension_of(file_of(name));
  return extension == ".ase" || extension == ".aseprite" || extension == ".json";
}

void install(Content& content) {
  install_loader(content, load_document, "an Aseprite file");
  install_loader(content, load_export, "an Aseprite export");
  content.set_releasable<Document>();
  content.set_releasable<Export>();
}

SpriteSheet load_sheet(const Content& content, Name name) {
  const Frames frames{content, name};
  SpriteSheet sheet;
  if (const Export* exported = frames.ready_export()) {
    for (const Export::Frame& frame : exported->frames) sheet.frames.push_back({exported->image, frame.area});
  } else {
    for (const auto& [page, area] : frames.layout().frames)
      sheet.frames.push_back({concat(name, "#page=", page), area});
  }
  if (frames.timing()) add_timing(sheet, *frames.timing(), file_of(name));
  return sheet;
}

std::vector<Name> parts_of(const Content& content, Name file) {
  std::vector<Name> parts{file};
  if (extension_of(file) == ".json") return parts;
  const Document& document = need(content.load<Document>(file));
  std::vector<std::string> paths;
  for (const Document::Layer& layer : document.layers) {
    paths.push_back(concat(layer.parent == Document::no_layer ? "" : paths[layer.parent] + '/', layer.name));
    const bool is_unique = std::ranges::count(document.layers, layer.name, &Document::Layer::name) == 1;
    parts.emplace_back(concat(file, "#layer=", is_unique ? layer.name : paths.back()));
  }
  for (const auto& [id, tiles] : document.tilesets) parts.emplace_back(concat(file, "#tileset=", tiles.name));
  return parts;
}

Int2 image_size(const Content& content, Name name) {
  const auto [source, page] = split_suffix(name, "page");
  const Layout layout = Frames{content, source}.layout();
  return page.empty() ? layout.frames[0].area.size() : layout.pages[page_called(layout, page, name)];
}

Image load_image(const Content& content, Name name) {
  const auto [source, page] = split_suffix(name, "page");
  Frames frames{content, source};
  const Layout layout = frames.layout();
  if (page.empty()) return frames.draw(0);

  const std::size_t wanted = page_called(layout, page, name);
  Image image = clear_image(layout.pages[wanted]);
  for (std::size_t index = 0; index < layout.frames.size(); ++index) {
    if (layout.frames[index].page != wanted) continue;
    const Image frame = frames.draw(index);
    const Int2 corner = layout.frames[index].area.min;
    for (std::ptrdiff_t y = 0; y < frame.size.y; ++y) {
      std::copy_n(frame.pixels.begin() + y * frame.size.x, frame.size.x,
                  image.pixels.begin() + (corner.y + y) * image.size.x + corner.x);
    }
  }
  return image;
}

}  // namespace orrery::content::aseprite
