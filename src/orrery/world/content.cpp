#include "orrery/world/content.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "orrery/core/any.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/guard.hpp"

namespace orrery {

struct Content::Shelves {
  struct Piece {
    Loaded loaded;
    bool is_read = false;
  };

  struct Shelf {
    Loader loader;
    std::unordered_map<Name, Piece> pieces;
    const TypeInfo* described = nullptr;
    std::string kind;
    Hasher hasher;

    /// Empty if its pieces have no fingerprints.
    std::string_view kind_name() const { return hasher || !described ? kind : described->name; }
    std::uint64_t hash_of(const Loaded& loaded) const {
      if (!loaded) return 0;
      return (hasher ? hasher(loaded->get()) : hash_values(*described, loaded->get(), 1)) | 1;
    }
  };

  Shelf& of(TypeKey type) {
    if (type.index >= by_type.size()) by_type.resize(type.index + 1);
    Shelf& shelf = by_type[type.index];
    shelf.described = type.described;
    return shelf;
  }

  Loaded load_table(const Content& content, const TypeInfo& type, Name name) const {
    const auto value = std::make_shared<Any>(type);
    Errors errors = table_loader(content, name, type, value->data());
    if (!errors.empty()) return errors;
    return std::shared_ptr<const void>{value, value->data()};
  }

  Piece& fetch(const Content& content, Shelf& shelf, Name name);

  std::deque<Shelf> by_type;
  TableLoader table_loader = nullptr;
  /// What is being loaded, outermost first.
  std::vector<std::pair<const Shelf*, Name>> loading;
  /// Errors that depend on who asked, and so are not remembered with the piece.
  std::deque<Piece> refusals;
  std::vector<std::pair<const Shelf*, Name>> reads;
};

Content::Shelves::Piece& Content::Shelves::fetch(const Content& content, Shelf& shelf, Name name) {
  if (const auto found = shelf.pieces.find(name); found != shelf.pieces.end()) return found->second;

  const auto refusal = [name](const std::string& message) {
    return Piece{Error{.file = std::string{name.view()}, .message = message}};
  };
  if (!shelf.loader && !(shelf.described && table_loader)) {
    return shelf.pieces.emplace(name, refusal("the game has no such content")).first->second;
  }

  constexpr std::size_t deepest = 64;
  if (const auto first = std::ranges::find(loading, std::pair{&std::as_const(shelf), name}); first != loading.end()) {
    std::string cycle;
    for (auto link = first; link != loading.end(); ++link) cycle += concat(link->second, " -> ");
    return refusals.emplace_back(refusal(concat("it needs itself: ", cycle, name, "; break the cycle")));
  }
  if (loading.size() == deepest) {
    return refusals.emplace_back(refusal(concat("content refers to other content more than ", deepest, " deep")));
  }

  struct Visit {
    Shelves& shelves;
    ~Visit() { shelves.loading.pop_back(); }
  };
  loading.emplace_back(&shelf, name);
  const Visit visit{*this};
  Loaded loaded = Errors{};
  unguarded([&] { loaded = shelf.loader ? shelf.loader(content, name) : load_table(content, *shelf.described, name); });
  return shelf.pieces.emplace(name, Piece{std::move(loaded)}).first->second;
}

Content::Content() : shelves_(std::make_unique<Shelves>()) {}
Content::Content(Content&&) noexcept = default;
Content& Content::operator=(Content&&) noexcept = default;
Content::~Content() = default;

void Content::add(TypeKey type, Name name, std::shared_ptr<const void> value) {
  if (!shelves_->of(type).pieces.emplace(name, Shelves::Piece{std::move(value)}).second) {
    fail(concat("content is immutable, and there already is some called \"", name, '"'));
  }
}

void Content::set_loader(TypeKey type, Loader loader) { shelves_->of(type).loader = std::move(loader); }

void Content::set_table_loader(TableLoader loader) { shelves_->table_loader = loader; }

void Content::set_fingerprint(TypeKey type, std::string_view kind, Hasher hasher) {
  require(!kind.empty(), "a kind of content needs a name");
  shelves_->of(type).kind = kind;
  shelves_->of(type).hasher = std::move(hasher);
}

const void* Content::find(TypeKey type, Name name) const {
  const auto& pieces = shelves_->of(type).pieces;
  const auto found = pieces.find(name);
  return found != pieces.end() && found->second.loaded ? found->second.loaded->get() : nullptr;
}

const Content::Loaded& Content::load(TypeKey type, Name name) const {
  Shelves::Shelf& shelf = shelves_->of(type);
  Shelves::Piece& piece = shelves_->fetch(*this, shelf, name);
  // What a loader asks for would depend on whether the view had got there first.
  if (!piece.is_read && counts_reads_ && shelves_->loading.empty()) {
    piece.is_read = true;
    shelves_->reads.emplace_back(&shelf, name);
  }
  return piece.loaded;
}

std::size_t Content::read_count() const { return shelves_->reads.size(); }

std::optional<Content::Print> Content::print_of_read(std::size_t index) const {
  const auto [shelf, name] = shelves_->reads.at(index);
  if (shelf->kind_name().empty()) return std::nullopt;
  return Print{shelf->kind_name(), name, shelf->hash_of(shelf->pieces.at(name).loaded)};
}

std::vector<std::uint64_t> Content::fingerprints(std::string_view kind, Name name) const {
  std::vector<std::uint64_t> hashes;
  std::vector<const TypeInfo*> unshelved = types_called(kind);
  // NOLINTNEXTLINE(modernize-loop-convert): loading adds shelves.
  for (std::size_t index = 0; index < shelves_->by_type.size() && !kind.empty(); ++index) {
    Shelves::Shelf& shelf = shelves_->by_type[index];
    if (shelf.kind_name() != kind) continue;
    hashes.push_back(shelf.hash_of(shelves_->fetch(*this, shelf, name).loaded));
    std::erase(unshelved, shelf.described);
  }
  for (const TypeInfo* table : unshelved) {
    Shelves::Shelf passing{.described = table};
    hashes.push_back(passing.hash_of(shelves_->fetch(*this, passing, name).loaded));
  }
  return hashes;
}

}  // namespace orrery
