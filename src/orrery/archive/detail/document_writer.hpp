#pragma once

#include <unordered_map>

#include "orrery/archive/detail/limits.hpp"
#include "orrery/archive/detail/pages.hpp"
#include "orrery/archive/detail/schema.hpp"
#include "orrery/archive/detail/scratch.hpp"
#include "orrery/archive/detail/values.hpp"
#include "orrery/core/name.hpp"

namespace orrery::archive {

/// Writes what Document reads.
class DocumentWriter {
 public:
  DocumentWriter(FileFormat format, const WriteOptions& options);

  void add_root(const TypeInfo& type, const Values& values);
  void add_root(const TypeInfo& type, const void* value);
  Budget& budget() { return budget_; }
  /// Returns the file.
  Bytes finish();

 private:
  void add_column(const TypeInfo& type, const Values& values, std::size_t depth);
  void add_numbers(const Values& values, std::size_t width, bool are_floats);
  void add_numbers(const std::vector<std::uint32_t>& numbers);
  void add_planes(const Values& values, std::size_t width, bool are_floats);
  void add_names(const Values& values);
  void add_sequences(const TypeInfo& type, const Values& values, std::size_t depth);
  void add_anys(const Values& values, std::size_t depth);
  /// For a column whose length the outline gives.
  void add_counted(const TypeInfo& type, const Values& values, std::size_t depth);

  PageWriter pages_;
  SchemaWriter schema_;
  Budget budget_;
  std::unordered_map<Name, std::uint32_t> name_numbers_{{Name{}, 0}};
  Bytes names_;
  Bytes columns_;
  std::size_t root_count_ = 0, column_count_ = 0;
  Bytes last_mask_;
  Scratch planes_, mask_, others_;
};

}  // namespace orrery::archive
