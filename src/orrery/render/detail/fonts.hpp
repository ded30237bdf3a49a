#pragma once

#include <freetype/freetype.h>
#include <hb.h>

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/scene/file.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

/// One typeface, for shaping and for drawing. Lengths are in ems.
class Font {
 public:
  /// Null unless the bytes, which `holder` keeps, are a TrueType or OpenType font with outlines.
  static std::unique_ptr<Font> open(FT_Library library, std::string_view bytes,
                                    std::shared_ptr<const FileBytes> holder = {});

  bool has(hb_codepoint_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper.get(), character, &glyph) != 0;
  }

  std::shared_ptr<const FileBytes> file;
  std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> shaper{nullptr, hb_font_destroy};
  std::unique_ptr<FT_FaceRec_, FT_Error (*)(FT_Face)> face{nullptr, FT_Done_Face};
  float units_per_em = 1, ascent = 0, line_height = 0;
  int size = 0;  ///< That the face was last set to.
};

/// The fonts to try for each character, in order. The first gives the lines their height.
using FontChain = std::span<Font* const>;

/// A game's fonts, opened as they are first used.
class Fonts {
 public:
  explicit Fonts(const Content& content);

  FT_Library library() const { return library_.get(); }
  /// That font, or else the usual or the built-in one; the fallbacks; and the built-in one. One that is broken is
  /// reported, and its last good version is used or else it is left out. While any is loading `is_loading` is set. It
  /// lasts until the next call.
  FontChain chain(Name font, bool& is_loading);
  /// Has each opened anew at its next use, which ends the Font that it was.
  void reopen() {
    for (auto& [name, opened] : opened_) opened.is_current = false;
  }

  Name usual;
  std::span<const Name> fallbacks;

 private:
  struct Opened {
    std::unique_ptr<Font> font;  ///< Null if it has never been sound.
    bool is_current = false;
  };

  const Content& content_;
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_FreeType};
  std::unique_ptr<Font> built_in_;
  std::unordered_map<Name, Opened> opened_;
  std::vector<Font*> chain_;
};

}  // namespace orrery::detail
