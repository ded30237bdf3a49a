#include "orrery/world/detail/shelves.hpp"

#include <algorithm>

#include "orrery/core/any.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/guard.hpp"

namespace orrery::detail {
namespace {

/// Of the innermost piece that this thread is loading.
thread_local Shelves::Origin* origin_in_making = nullptr;

/// While it lasts, a piece is being loaded.
class Visit {
 public:
  Visit(Shelves& shelves, PieceKey key, Shelves::Origin& origin)
      : shelves_(shelves), outer_(std::exchange(origin_in_making, &origin)) {
    shelves_.loading.push_back(key);
  }
  Visit(const Visit&) = delete;
  ~Visit() {
    shelves_.loading.pop_back();
    origin_in_making = outer_;
  }

 private:
  Shelves& shelves_;
  Shelves::Origin* outer_;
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

std::uint64_t Shelves::Shelf::hash_of(const Loaded& loaded) const {
  if (!loaded) return 0;
  return (hasher ? hasher(loaded->get()) : hash_values(*described, loaded->get(), 1)) | 1;
}

Shelves::Shelf& Shelves::of(Content::TypeKey type) {
  if (type.index >= by_type.size()) by_type.resize(type.index + 1);
  Shelf& shelf = by_type[type.index];
  shelf.described = type.described;
  return shelf;
}

Shelves::Piece* Shelves::find(PieceKey key) {
  if (key.shelf >= by_type.size()) return nullptr;
  auto& pieces = by_type[key.shelf].pieces;
  const auto found = pieces.find(key.name);
  return found != pieces.end() ? &found->second : nullptr;
}

void Shelves::note_file(Name file) {
  if (origin_in_making && std::ranges::count(origin_in_making->files, file) == 0)
    origin_in_making->files.push_back(file);
}

Shelves::Piece& Shelves::obtain(const Content& content, PieceKey key) {
  Piece* piece = find(key);
  if (!piece && supplier) {
    unguarded([&] { supplier->await(key); });
    piece = find(key);
  }
  if (!piece) piece = &load(content, key);
  piece->used_at = now;
  if (!loading.empty() && piece->origin &&
      (origin_in_making->pieces.empty() || origin_in_making->pieces.back() != key)) {
    origin_in_making->pieces.push_back(key);
    // Holding what can be released would keep it for good. Such a piece is one that nothing points into.
    if (piece->loaded && !by_type[key.shelf].is_releasable) origin_in_making->values.push_back(*piece->loaded);
  }
  return *piece;
}

std::uint64_t Shelves::hash_of_table(const Content& content, const TypeInfo& type, Name name) {
  if (!table_loader) return 0;
  Origin unkept;
  const Visit visit{*this, {UINT32_MAX, name}, unkept};
  return Shelf{.described = &type}.hash_of(load_table(content, table_loader, type, name));
}

Shelves::Piece& Shelves::load(const Content& content, PieceKey key) {
  Shelf& shelf = by_type[key.shelf];
  const Name name = key.name;
  if (!shelf.loader && !(shelf.described && table_loader)) {
    return shelf.pieces.emplace(name, refusal(name, "the game has no such content")).first->second;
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

  const auto origin = std::make_shared<Origin>();
  const Visit visit{*this, key, *origin};
  Loaded loaded = Errors{};
  unguarded([&] {
    loaded = shelf.loader ? shelf.loader(content, name) : load_table(content, table_loader, *shelf.described, name);
  });
  return shelf.pieces.emplace(name, Piece{std::move(loaded), origin}).first->second;
}

}  // namespace orrery::detail
