#pragma once

#include <string>
#include <vector>

#include "orrery/world/detail/table.hpp"

namespace orrery::detail {

class Storage;

/// Finds NaNs, and writes that were not marked, by keeping a copy of every value of one world.
class Checker {
 public:
  Checker();
  ~Checker();

  /// What first went wrong since the last call, or an empty string. It marks what was missed, so the world stays sound.
  std::string check(Storage& storage);
  /// For a checksum or a snapshot, after which a write needs a new mark. It costs only as much as is marked.
  void use_up_marks(Storage& storage);

 private:
  class Shadow;
  enum class Reach { marked, everything };

  void review(Storage& storage, Reach reach);
  void review(Block& block, std::size_t column, const Marks& marks, Shadow& shadow);

  /// By table, as `Storage::tables` has them; then by block and column.
  std::vector<std::vector<Shadow>> shadows_;
  std::string problem_;
};

}  // namespace orrery::detail
