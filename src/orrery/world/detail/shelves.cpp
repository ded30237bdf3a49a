#include "orrery/world/detail/shelves.hpp"

#include <algorithm>

#include "orrery/core/any.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/guard.hpp"

namespace orrery::detail {
namespace {

class Visit;
/// Of the innermost piece that this thread is loading.
thread_local Visit* visit_in_making = nullptr;

/// While it lasts, a piece is being loaded.
class Visit {
 public:
  Visit(Shelves& shelves, PieceKey key) : shelves_(shelves), outer_(std::exchange(visit_in_making, this)) {
    shelves_.loading.push_back(key);
  }
  Visit(const Visit&) = delete;
  ~Visit() {
    shelves_.loading.pop_back();
    visit_in_making = outer_;
  }

  std::shared_ptr<const Shelves::Origin> finish() {
    std::ranges::sort(origin.files);
    origin.files.erase(std::unique(origin.files.begin(), origin.files.end()), origin.files.end());
    origin.files.shrink_to_fit();
    return std::make_shared<const Shelves::Origin>(std::move(origin));
  }

  Shelves::Origin origin;
  std::set<PieceKey> asked_for;

 private:
  Shelves& shelves_;
  Visit* outer_;
};

Shelves::Loaded load_table(const Content& content, Content::TableLoader loader, const TypeInfo& type, Name name) {
  const auto value = std::make_shared<Any>(type);
  Errors errors = loader(content, name, type, value->data());
  if (!errors.empty()) return errors;
  return std::shared_ptr<const void>{value, value->data()};
}

Shelves::Piece refusal(Name name, const std::string& message) {
  return {Error{.file = std::string{name.view()}, .message = message}};
}

}  // namespace

void Shelves::Origin::gather_files(std::set<FileStamp>& all, std::set<const Origin*>& seen) const {
  if (!seen.insert(this).second) return;
  all.insert(files.begin(), files.end());
  for (const auto& part : parts) part->gather_files(all, seen);
}

std::set<FileStamp> Shelves::Origin::all_files() const {
  std::set<FileStamp> all;
  std::set<const Origin*> seen;
  gather_files(all, seen);
  return all;
}

std::uint64_t Shelves::Shelf::hash_of(const Loaded& loaded) const {
  if (!loaded) return 0;
  return (hasher ? hasher(loaded->get()) : hash_values(*described, loaded->get(), 1)) | 1;
}

Shelves::Shelf& Shelves::of(Content::TypeKey type) {
  if (type.index >= by_type.size() || by_type[type.index].described != type.described) {
    const std::scoped_lock lock{mutex};
    if (type.index >= by_type.size()) by_type.resize(type.index + 1);
    by_type[type.index].described = type.described;
  }
  return by_type[type.index];
}

Shelves::Piece* Shelves::find(PieceKey key) {
  if (key.shelf >= by_type.size()) return nullptr;
  auto& pieces = by_type[key.shelf].pieces;
  const auto found = pieces.find(key.name);
  return found != pieces.end() ? &found->second : lender_ ? borrow(key) : nullptr;
}

Shelves::Piece& Shelves::put(PieceKey key, Piece piece) {
  const std::scoped_lock lock{mutex};
  ++pieces_added;
  if (key.shelf >= by_type.size()) by_type.resize(key.shelf + std::size_t{1});
  piece.used_at = now;
  return by_type[key.shelf].pieces.try_emplace(key.name, std::move(piece)).first->second;
}

void Shelves::borrow_from(const Shelves& from, std::set<PieceKey> stale) {
  const std::scoped_lock lock{from.mutex};
  for (const Shelf& shelf : from.by_type) {
    by_type.push_back({.loader = shelf.loader, .described = shelf.described, .is_releasable = shelf.is_releasable});
  }
  table_loader = from.table_loader;
  lender_ = &from;
  stale_ = std::move(stale);
}

Shelves::Piece* Shelves::borrow(PieceKey key) {
  std::unique_lock lock{lender_->mutex};
  if (key.shelf >= lender_->by_type.size() || stale_.contains(key)) return nullptr;
  const auto& pieces = lender_->by_type[key.shelf].pieces;
  const auto found = pieces.find(key.name);
  if (found == pieces.end()) return nullptr;
  Piece copy{.loaded = found->second.loaded, .origin = found->second.origin, .is_borrowed = true};
  lock.unlock();
  return &put(key, std::move(copy));
}

void Shelves::note_file(FileStamp file) {
  if (visit_in_making) visit_in_making->origin.files.push_back(file);
}

Shelves::Piece& Shelves::obtain(const Content& content, PieceKey key) {
  Piece* piece = find(key);
  if (!piece && supplier) {
    unguarded([&] { supplier->await(key); });
    piece = find(key);
  }
  if (!piece) piece = &load(content, key);
  piece->used_at = now;
  // A loader may ask for one piece many times.
  if (!loading.empty() && piece->origin && visit_in_making->asked_for.insert(key).second) {
    Origin& origin = visit_in_making->origin;
    origin.parts.push_back(piece->origin);
    // Holding what can be released would keep it for good. Such a piece is one that nothing points into.
    if (piece->loaded && !by_type[key.shelf].is_releasable) origin.values.push_back(*piece->loaded);
  }
  return *piece;
}

std::uint64_t Shelves::hash_of_table(const Content& content, const TypeInfo& type, Name name) {
  if (!table_loader) return 0;
  const Visit visit{*this, {UINT32_MAX, name}};
  return Shelf{.described = &type}.hash_of(load_table(content, table_loader, type, name));
}

Shelves::Piece& Shelves::load(const Content& content, PieceKey key) {
  Shelf& shelf = by_type[key.shelf];
  const Name name = key.name;
  if (!shelf.loader && !(shelf.described && table_loader)) {
    return put(key, refusal(name, "the game has no such content"));
  }

  constexpr std::size_t deepest = 64;
  if (const auto first = std::ranges::find(loading, key); first != loading.end()) {
    std::string cycle;
    for (auto link = first; link != loading.end(); ++link) cycle += concat(link->name, " -> ");
    return refusals.emplace_back(refusal(name, concat("it needs itself: ", cycle, name, "; break the cycle")));
  }
  if (loading.size() == deepest) {
    return refusals.emplace_back(refusal(name, concat("content refers to other content more than ", deepest, " deep")));
  }

  Visit visit{*this, key};
  Loaded loaded = Errors{};
  unguarded([&] {
    loaded = shelf.loader ? shelf.loader(content, name) : load_table(content, table_loader, *shelf.described, name);
  });
  return put(key, {std::move(loaded), visit.finish()});
}

}  // namespace orrery::detail
