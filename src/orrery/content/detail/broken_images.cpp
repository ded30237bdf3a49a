#include "orrery/content/detail/broken_images.hpp"

#include <algorithm>

#include "orrery/content/detail/library.hpp"

namespace orrery::content {

Int2 linked_image_size_or(const Content& content, const Node& path, Name image, Int2 otherwise) {
  const bool does_without = otherwise.x > 0 && otherwise.y > 0 && !content.load<ImageSize>(image);
  return does_without ? otherwise : linked_image_size(content, path, image);
}

void spoil_users_of_broken_images(detail::Shelves& shelves, std::vector<KeyedPiece>& fresh) {
  const std::uint32_t sizes = shelves.shelf_of<ImageSize>();
  for (const auto& [image, size] : fresh) {
    if (image.shelf != sizes || size.loaded || !size.origin) continue;
    const std::set<detail::FileStamp> files = size.origin->all_files();
    if (files.empty()) continue;
    for (auto& [key, piece] : fresh) {
      const detail::Shelves::Piece* old = shelves.find(key);
      if (old && old->loaded && piece.loaded && piece.origin &&
          std::ranges::includes(piece.origin->all_files(), files)) {
        piece.loaded = size.loaded.errors();
      }
    }
  }
}

}  // namespace orrery::content
