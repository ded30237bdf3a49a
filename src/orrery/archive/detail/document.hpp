#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/pages.hpp"
#include "orrery/archive/detail/schema.hpp"
#include "orrery/archive/detail/scratch.hpp"
#include "orrery/archive/detail/values.hpp"

namespace orrery::archive {

/// Many values of one type, as a file keeps them.
struct Column {
  const StoredType* type = nullptr;
  std::size_t count = 0;
  /// Where its own numbers are in the body: scalars, the numbers of names, the sizes of lists and texts, or the tags of
  /// Anys (0 for none, or else 1 more than the index of a part). Structs and arrays have none.
  std::uint64_t offset = 0;
  /// How many of them the planes hold, and if they are sparse, the number that the rest are and where the mask is.
  std::size_t in_planes = 0;
  std::optional<std::uint64_t> common;
  std::uint64_t mask_offset = 0;
  /// A column for each field; or one of all the items or bytes; or one for each type that the Anys hold.
  /// A column of no values has no parts.
  std::vector<Column> parts;

  /// How often a ColumnReader has taken values from it.
  std::uint32_t reads = 0;
  /// Filled by Document when first needed.
  Bytes numbers;
  std::vector<std::uint32_t> positions;

  /// The size of each of its own numbers.
  std::size_t width() const;
};

/// Which values of which part a list, array, text or Any holds.
struct Held {
  Column* part = nullptr;  ///< Null for an empty Any.
  std::size_t first = 0, count = 0;
};

/// The options, with `name` if they have none.
inline ReadOptions with_name(ReadOptions options, const std::string& name) {
  if (options.name.empty()) options.name = name;
  return options;
}

/// Described values in a container, column by column. Opening one reads only its outline. Each call checks what it
/// unpacks, and refuses the data if that is damaged or impossible.
class Document {
 public:
  Document(Source source, FileFormat format, const ReadOptions& options);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const ReadOptions& options() const { return options_; }
  std::uint16_t version() const { return pages_.version(); }
  std::span<Column> roots() { return roots_; }
  /// By number; the first is the empty name.
  std::span<const std::string_view> names() const { return names_; }

  /// Copies a column's own numbers from row `first` on. Bools and the numbers of names are checked.
  void read_numbers(const Column& column, std::size_t first, const Values& into);
  /// One of them. The first call unpacks them all, and keeps them.
  std::uint64_t number(Column& column, std::size_t row);
  Held held(Column& column, std::size_t row);

  /// Checks the checksums of the parts that nothing has read.
  void check_pages() { pages_.check_all(); }
  /// Checks everything.
  void verify();

 private:
  void read_planes(const Column& column, std::size_t first, const Values& into);
  void read_sparse(const Column& column, std::size_t first, const Values& into);
  void locate_parts(Column& column);
  void verify(Column& column);

  ReadOptions options_;
  PageReader pages_;
  std::vector<StoredType> types_;
  std::vector<std::string_view> names_{""};
  std::vector<Column> roots_;
  Scratch planes_, mask_, others_;
};

}  // namespace orrery::archive
