#include "orrery/render/detail/fonts.hpp"

#include "orrery/render/check_font.hpp"
#include "orrery/render/detail/font_file.hpp"

namespace orrery {
namespace detail {

std::unique_ptr<Font> Font::open(FT_Library library, std::string_view bytes, std::shared_ptr<const FileBytes> holder) {
  auto font = std::make_unique<Font>();
  font->file = std::move(holder);
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0, &face) != 0)
    return nullptr;
  font->face.reset(face);

  hb_blob_t* blob = hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* shapes = hb_face_create(blob, 0);
  font->shaper.reset(hb_font_create(shapes));
  font->units_per_em = static_cast<float>(hb_face_get_upem(shapes));
  const bool has_glyphs = hb_face_get_glyph_count(shapes) > 0;
  hb_face_destroy(shapes);
  hb_blob_destroy(blob);

  hb_font_extents_t extents{};
  hb_font_get_h_extents(font->shaper.get(), &extents);
  font->ascent = static_cast<float>(extents.ascender) / font->units_per_em;
  font->line_height = static_cast<float>(extents.ascender - extents.descender + extents.line_gap) / font->units_per_em;
  return FT_IS_SCALABLE(face) && has_glyphs ? std::move(font) : nullptr;
}

Fonts::Fonts(const Content& content) : content_(content) {
  FT_Library library = nullptr;
  require(FT_Init_FreeType(&library) == 0, "FreeType did not start");
  library_.reset(library);
  built_in_ = Font::open(library, font_file);
  require(built_in_ != nullptr, "the built-in font is no TrueType or OpenType font; build with another ORRERY_FONT");
}

FontChain Fonts::chain(Name font, bool& is_loading) {
  chain_.clear();
  const auto add = [&](Name name) {
    if (name.empty()) return;
    Opened& opened = opened_[name];
    if (!opened.is_current) {
      const Fetched<FileBytes> file = content_.fetch<FileBytes>(name);
      if (file.is_loading) return void(is_loading = true);
      opened.is_current = true;
      if (auto fresh = file.value ? Font::open(library(), file.value->bytes, file.value) : nullptr) {
        opened.font = std::move(fresh);
      } else if (file.value) {
        content_.report({{.file = std::string{name.view()},
                          .message = "it is no TrueType or OpenType font with outlines, or it is damaged"}});
      }
    }
    if (opened.font) chain_.push_back(opened.font.get());
  };
  add(font.empty() ? usual : font);
  if (chain_.empty()) chain_.push_back(built_in_.get());
  for (const Name fallback : fallbacks) add(fallback);
  chain_.push_back(built_in_.get());
  return chain_;
}

}  // namespace detail

Errors check_font(const Content& content, Name file) {
  const Result<const FileBytes*> read = content.load<FileBytes>(file);
  if (!read) return read.errors();
  Content apart;
  apart.add(file, **read);
  detail::Fonts fonts{apart};
  bool is_loading = false;
  const detail::FontChain chain = fonts.chain(file, is_loading);
  for (FT_Long glyph = 0; chain.size() > 1 && glyph < chain[0]->face->num_glyphs; ++glyph) {
    if (FT_Load_Glyph(chain[0]->face.get(), static_cast<FT_UInt>(glyph), FT_LOAD_NO_SCALE) != 0) {
      return {{.file = std::string{file.view()}, .message = concat("its glyph ", glyph, " is damaged")}};
    }
  }
  return apart.take_reports();
}

}  // namespace orrery
