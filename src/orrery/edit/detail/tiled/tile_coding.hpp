#pragma once

#include <cstdint>
#include <span>

#include "orrery/edit/detail/tiled/syntax.hpp"

namespace orrery::edit::tiled {

/// Rows of CSV, an element a line, or one line of Base64.
TileLines encode_tiles(std::span<const std::uint32_t> ids, std::size_t width, const Encoding& encoding);

/// Gives the numbers of CSV, or the lines of Base64, one by one, passing over comments and the marks of CDATA.
class Words {
 public:
  Words(std::string_view raw, Encoding::Form form) : raw_(raw), is_csv_(form == Encoding::Form::csv) {}

  /// Empty at the end.
  std::string_view next() {
    const char* const data = raw_.data();
    const std::size_t size = raw_.size();
    while (at_ < size && !is_of_word(data[at_])) at_ = data[at_] == ',' ? at_ + 1 : past_gap();
    const std::size_t start = at_;
    while (at_ < size && is_of_word(data[at_])) ++at_;
    return {data + start, at_ - start};
  }

 private:
  bool is_of_word(char c) const { return c > ' ' && c != ',' && c != '<' && c != ']' && (c != '&' || !is_csv_); }
  std::size_t past_gap() const;

  std::string_view raw_;
  bool is_csv_;
  std::size_t at_ = 0;
};

}  // namespace orrery::edit::tiled
