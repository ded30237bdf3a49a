#include "orrery/world/content.hpp"

#include <algorithm>

#include "orrery/world/detail/shelves.hpp"
#include "orrery/world/guard.hpp"

namespace orrery {

using detail::Shelves;

Shelves& detail::shelves_of(const Content& content) { return *content.shelves_; }

Content::Content() : shelves_(std::make_unique<Shelves>()) {}
Content::Content(Content&&) noexcept = default;
Content& Content::operator=(Content&&) noexcept = default;
Content::~Content() = default;

void Content::add(TypeKey type, Name name, std::shared_ptr<const void> value) {
  if (shelves_->of(type).pieces.contains(name)) {
    fail(concat("content is immutable, and there already is some called \"", name, '"'));
  }
  shelves_->put({type.index, name}, {.loaded = std::move(value), .is_pinned = true});
}

void Content::set_loader(TypeKey type, Loader loader) {
  Shelves::Shelf& shelf = shelves_->of(type);
  const std::scoped_lock lock{shelves_->mutex};
  shelf.loader = std::move(loader);
}

void Content::set_table_loader(TableLoader loader) { shelves_->table_loader = loader; }
void Content::set_releasable(TypeKey type) { shelves_->of(type).is_releasable = true; }

void Content::set_fingerprint(TypeKey type, std::string_view kind, Hasher hasher) {
  require(!kind.empty(), "a kind of content needs a name");
  shelves_->of(type).kind = kind;
  shelves_->of(type).hasher = std::move(hasher);
}

const void* Content::find(TypeKey type, Name name) const {
  shelves_->of(type);
  const Shelves::Piece* piece = shelves_->find({type.index, name});
  return piece && piece->loaded ? piece->loaded->get() : nullptr;
}

const Content::Loaded& Content::load(TypeKey type, Name name) const {
  shelves_->of(type);
  Shelves::Piece& piece = shelves_->obtain(*this, {type.index, name});
  // What a loader asks for would depend on whether the view had got there first.
  if (!piece.is_read && counts_reads_ && shelves_->loading.empty()) {
    piece.is_read = true;
    piece.is_pinned = true;  // Caches of the simulation go by addresses.
    shelves_->reads.push_back({type.index, name});
  }
  return piece.loaded;
}

Fetched<void> Content::fetch(TypeKey type, Name name) const {
  const detail::PieceKey key{type.index, name};
  shelves_->of(type);
  if (shelves_->supplier && !shelves_->find(key)) {
    shelves_->supplier->order(key, true);
    if (!shelves_->find(key)) return {.is_loading = true};
  }
  const Loaded& loaded = shelves_->obtain(*this, key).loaded;
  if (loaded) return {*loaded};
  report(loaded.errors());
  return {};
}

void Content::prefetch(TypeKey type, Name name) const {
  shelves_->of(type);
  if (Shelves::Piece* piece = shelves_->find({type.index, name})) {
    piece->used_at = shelves_->now;
  } else if (shelves_->supplier) {
    unguarded([&] { shelves_->supplier->order({type.index, name}, false); });
  }
}

std::uint64_t Content::revision() const { return shelves_->revision; }

void Content::report(const Errors& errors) const {
  constexpr std::size_t most = 1000;
  Errors& reported = shelves_->reported;
  for (const Error& error : errors) {
    if (reported.size() < most && std::ranges::find(reported, error) == reported.end()) reported.push_back(error);
  }
}

Errors Content::take_reports() const {
  const Errors& reported = shelves_->reported;
  return {reported.begin() + static_cast<std::ptrdiff_t>(std::exchange(shelves_->reports_taken, reported.size())),
          reported.end()};
}

std::size_t Content::read_count() const { return shelves_->reads.size(); }

std::optional<Content::Print> Content::print_of_read(std::size_t index) const {
  const detail::PieceKey key = shelves_->reads.at(index);
  const Shelves::Shelf& shelf = shelves_->by_type[key.shelf];
  if (shelf.kind_name().empty()) return std::nullopt;
  return Print{shelf.kind_name(), key.name, shelf.hash_of(shelves_->obtain(*this, key).loaded)};
}

std::vector<std::uint64_t> Content::fingerprints(std::string_view kind, Name name) const {
  std::vector<std::uint64_t> hashes;
  std::vector<const TypeInfo*> unshelved = types_called(kind);
  // Loading adds shelves.
  for (std::uint32_t index = 0; index < shelves_->by_type.size() && !kind.empty(); ++index) {
    const Shelves::Shelf& shelf = shelves_->by_type[index];
    if (shelf.kind_name() != kind) continue;
    hashes.push_back(shelf.hash_of(shelves_->obtain(*this, {index, name}).loaded));
    std::erase(unshelved, shelf.described);
  }
  for (const TypeInfo* table : unshelved) hashes.push_back(shelves_->hash_of_table(*this, *table, name));
  return hashes;
}

}  // namespace orrery
