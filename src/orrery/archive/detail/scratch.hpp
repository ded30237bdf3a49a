#pragma once

#include <cstddef>
#include <memory>

namespace orrery::archive {

/// Room for a moment's work, which is neither cleared nor kept.
class Scratch {
 public:
  std::byte* room_for(std::size_t size) {
    if (size >= size_) {
      bytes_ = std::make_unique_for_overwrite<std::byte[]>(size + 1);
      size_ = size + 1;
    }
    return bytes_.get();
  }

 private:
  std::unique_ptr<std::byte[]> bytes_;
  std::size_t size_ = 0;
};

}  // namespace orrery::archive
