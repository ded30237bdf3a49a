#include "orrery/archive/serialize.hpp"

#include <algorithm>
#include <ostream>

#include "orrery/archive/detail/cell.hpp"
#include "orrery/archive/detail/column_reader.hpp"
#include "orrery/archive/detail/document_writer.hpp"
#include "orrery/archive/detail/matching.hpp"
#include "orrery/archive/detail/refusal.hpp"

namespace orrery {

using namespace archive;

namespace {

std::shared_ptr<Document> open_document(Source source, const ReadOptions& options) {
  auto document = std::make_shared<Document>(std::move(source), FileFormat::data, options);
  if (document->roots().size() != 1 || document->roots()[0].count != 1) impossible("it does not hold one value");
  return document;
}

Cell cell_at(Document& document, std::string_view path) { return Cell{&document, document.roots().data(), 0}.at(path); }

/// Defaults for everything would hide that the wrong file, or the wrong part of it, was read.
void require_kinship(const StoredType& stored, const TypeInfo& type) {
  if (stored.item && type.item) return require_kinship(*stored.item, type.item());
  bool is_akin = ColumnReader::fits(stored, type);
  if (is_akin && type.kind == TypeKind::structure && stored.name != type.name) {
    is_akin = std::ranges::count(type.old_names, stored.name) > 0 || has_member_in_common(stored, type);
  }
  if (!is_akin) fail(concat("it holds ", stored.name, ", which has nothing in common with ", type.name));
}

}  // namespace

Result<Bytes> serialize(const TypeInfo& type, const void* value, const WriteOptions& options) {
  return guarded<Result<Bytes>>(type.name, [&] {
    DocumentWriter writer{FileFormat::data, options};
    writer.add_root(type, value);
    return writer.finish();
  });
}

Result<Serialized> Serialized::open(const std::string& path, const ReadOptions& options) {
  const ReadOptions named = with_name(options, path);
  return guarded<Result<Serialized>>(named.name, [&] { return Serialized{open_document(Source{path}, named)}; });
}

Result<Serialized> Serialized::view(ByteView bytes, const ReadOptions& options) {
  const ReadOptions named = with_name(options, "the data");
  return guarded<Result<Serialized>>(named.name, [&] { return Serialized{open_document(Source{bytes}, named)}; });
}

Errors Serialized::read(const TypeInfo& type, void* into, std::string_view path, std::vector<Dropped>* dropped,
                        const Game* game) const {
  return guarded<Errors>(document_->options().name, [&] {
    Cell cell = cell_at(*document_, path);
    if (cell.type().kind == TypeKind::any && type.kind != TypeKind::any && cell.size() == 1) cell = cell.item(0);
    require_kinship(cell.type(), type);
    ColumnReader reader{*document_, game};
    reader.read(*cell.column, cell.row, type, into, {path.empty() ? cell.type().name : path});
    if (dropped) *dropped = reader.dropped();
    return Errors{};
  });
}

Result<std::size_t> Serialized::size_of(std::string_view path) const {
  return guarded<Result<std::size_t>>(document_->options().name, [&] {
    const Cell cell = cell_at(*document_, path);
    if (!cell.type().item && cell.type().kind != TypeKind::text)
      fail(concat(cell.type().name, " is not a list or a text"));
    return cell.size();
  });
}

Errors Serialized::verify() const {
  return guarded<Errors>(document_->options().name, [&] {
    document_->verify();
    return Errors{};
  });
}

Errors Serialized::write_json(std::ostream& out, std::string_view path) const {
  return guarded<Errors>(document_->options().name, [&] {
    archive::write_json(out, cell_at(*document_, path));
    return Errors{};
  });
}

}  // namespace orrery
