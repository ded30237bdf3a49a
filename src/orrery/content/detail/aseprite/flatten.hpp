#pragma once

#include "orrery/content/detail/aseprite/document.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::content::aseprite {

Image clear_image(Int2 size);

/// Draws a document's frames and tiles as Aseprite exports them. Pixels that do not unpack are a Refusal.
class Flattener {
 public:
  /// `layer` is a layer or group to draw alone, even if it is hidden: its name, a path such as "Body/Arm", or its
  /// number from the bottom, from 1. If it is empty, all that is visible is drawn.
  Flattener(const Document& document, std::string_view layer);

  Image frame(std::size_t index);
  Image tile(std::uint32_t tileset, std::size_t index);

 private:
  /// A cel, or a group that is flattened by itself first.
  struct Coat {
    std::int32_t layer = 0, z_index = 0;
    const Document::Cel* cel = nullptr;
  };
  /// By the group that they are flattened in.
  using Coats = std::map<std::int32_t, std::vector<Coat>>;

  Image flatten(Coats& coats, std::int32_t group);
  Image unpack_cel(const Document::Cel& cel) const;
  Image lay_tiles(const Document::Cel& cel);
  const std::string& strip_of(std::uint32_t tileset);
  std::string unpack(const Document::Packed& packed, std::size_t unit_bytes, const std::string& place) const;
  Color color_at(const std::string& pixels, std::size_t index, bool is_background) const;
  std::string place_of(const Document::Cel& cel) const;

  const Document& document_;
  std::vector<bool> is_drawn_;
  std::size_t frame_ = 0;
  std::map<std::uint32_t, std::string> strips_;
};

}  // namespace orrery::content::aseprite
