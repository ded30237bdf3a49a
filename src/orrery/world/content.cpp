#include "orrery/world/content.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "orrery/core/any.hpp"
#include "orrery/world/guard.hpp"

namespace orrery {

struct Content::Shelves {
  struct Shelf {
    Loader loader;
    std::unordered_map<Name, Loaded> pieces;
  };

  Shelf& of(std::uint32_t type) {
    if (type >= by_type.size()) by_type.resize(type + 1);
    return by_type[type];
  }

  std::deque<Shelf> by_type;
  TableLoader table_loader = nullptr;
  /// What is being loaded, outermost first.
  std::vector<std::pair<std::uint32_t, Name>> loading;
  /// Errors that depend on who asked, and so are not remembered with the piece.
  std::deque<Loaded> refusals;
};

Content::Content() : shelves_(std::make_unique<Shelves>()) {}
Content::Content(Content&&) noexcept = default;
Content& Content::operator=(Content&&) noexcept = default;
Content::~Content() = default;

void Content::add(std::uint32_t type, Name name, std::shared_ptr<const void> value) {
  if (!shelves_->of(type).pieces.emplace(name, std::move(value)).second) {
    fail(concat("content is immutable, and there already is some called \"", name, '"'));
  }
}

void Content::set_loader(std::uint32_t type, Loader loader) { shelves_->of(type).loader = std::move(loader); }

void Content::set_table_loader(TableLoader loader) { shelves_->table_loader = loader; }

const void* Content::find(std::uint32_t type, Name name) const {
  const auto& pieces = shelves_->of(type).pieces;
  const auto found = pieces.find(name);
  return found != pieces.end() && found->second ? found->second->get() : nullptr;
}

const Content::Loaded& Content::load(std::uint32_t type, Name name, const TypeInfo* described) const {
  Shelves::Shelf& shelf = shelves_->of(type);
  if (const auto found = shelf.pieces.find(name); found != shelf.pieces.end()) return found->second;

  const auto refusal = [name](const std::string& message) {
    return Error{.file = std::string{name.view()}, .message = message};
  };
  if (!shelf.loader && described && shelves_->table_loader) {
    shelf.loader = [described](const Content& content, Name table) -> Loaded {
      const auto value = std::make_shared<Any>(*described);
      Errors errors = content.shelves_->table_loader(content, table, *described, value->data());
      if (!errors.empty()) return errors;
      return std::shared_ptr<const void>{value, value->data()};
    };
  }
  if (!shelf.loader) return shelf.pieces.emplace(name, refusal("the game has no such content")).first->second;

  constexpr std::size_t deepest = 64;
  auto& loading = shelves_->loading;
  if (const auto first = std::ranges::find(loading, std::pair{type, name}); first != loading.end()) {
    std::string cycle;
    for (auto link = first; link != loading.end(); ++link) cycle += concat(link->second, " -> ");
    return shelves_->refusals.emplace_back(refusal(concat("it needs itself: ", cycle, name, "; break the cycle")));
  }
  if (loading.size() == deepest) {
    return shelves_->refusals.emplace_back(
        refusal(concat("content refers to other content more than ", deepest, " deep")));
  }

  struct Visit {
    Shelves& shelves;
    ~Visit() { shelves.loading.pop_back(); }
  };
  loading.emplace_back(type, name);
  const Visit visit{*shelves_};
  const Loaded* loaded = nullptr;
  unguarded([&] { loaded = &shelf.pieces.emplace(name, shelf.loader(*this, name)).first->second; });
  return *loaded;
}

}  // namespace orrery
