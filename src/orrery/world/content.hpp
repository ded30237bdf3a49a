#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "orrery/core/describe.hpp"
#include "orrery/core/detail/type_index.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

class Content;

namespace detail {
struct Shelves;
Shelves& shelves_of(const Content& content);
}  // namespace detail

/// What `Content::fetch` gives. With no value and not loading, it is broken.
template <class T>
struct Fetched {
  std::shared_ptr<const T> value;
  bool is_loading = false;
};

/// A game's immutable data, by type and name: maps, prefabs, images, tables. Each piece is loaded when first asked for.
///
/// What is added, or asked for while the game is set up, keeps its address for good. With a ContentLoader, as in a
/// window, other pieces may be released or replaced between frames, so keep their names rather than their addresses.
class Content {
 public:
  Content();
  Content(Content&&) noexcept;
  Content& operator=(Content&&) noexcept;
  ~Content();

  /// Supplies content from code, ahead of any file of that name. It cannot replace what is already there.
  template <class T>
  void add(Name name, T value) {
    add(key<T>(), name, std::make_shared<const T>(std::move(value)));
  }

  /// Sets how a T that was not added is loaded: `Result<T> loader(const Content&, Name)`. A loader may ask for other
  /// content; a cycle is an error. It may run on another thread, so it must use no Content but the one that it is
  /// given.
  template <class T, class Function>
  void set_loader(Function loader) {
    set_loader(key<T>(), [loader](const Content& content, Name name) -> Loaded {
      Result<T> result = loader(content, name);
      if (!result) return result.errors();
      return std::shared_ptr<const void>{std::make_shared<const T>(*std::move(result))};
    });
  }

  /// Fills a default value of a described type from the data of that name, and returns what is wrong with it.
  using TableLoader = Errors (*)(const Content&, Name, const TypeInfo& type, void* into);
  /// Sets how a described type with no loader of its own is loaded.
  void set_table_loader(TableLoader loader);

  /// Never null. A failure is remembered, and gives the same errors each time.
  template <class T>
  Result<const T*> load(Name name) const {
    const Loaded& loaded = load(key<T>(), name);
    if (!loaded) return loaded.errors();
    return static_cast<const T*>(loaded->get());
  }

  /// What has been added or loaded already, or null. It loads nothing, so the simulation must not depend on it.
  template <class T>
  const T* find(Name name) const {
    return static_cast<const T*>(find(key<T>(), name));
  }

  /// For content that must be there: a failure is a Fault that carries its errors.
  template <class T>
  const T& get(Name name) const {
    return *static_cast<const T*>(load(key<T>(), name)->get());
  }

  // For the view, which neither waits for content nor stops for its faults.

  /// With a ContentLoader, what is missing is loaded on another thread; without one, at once. A failure is reported.
  /// The value stays valid for as long as it is held. Once its file has been changed, a later call gives another.
  template <class T>
  Fetched<T> fetch(Name name) const {
    Fetched<void> fetched = fetch(key<T>(), name);
    return {std::static_pointer_cast<const T>(std::move(fetched.value)), fetched.is_loading};
  }
  /// Starts the same, for what will be needed soon.
  template <class T>
  void prefetch(Name name) const {
    prefetch(key<T>(), name);
  }
  /// It rises whenever changed files have replaced some pieces. Whatever was derived from content is then suspect.
  std::uint64_t revision() const;
  /// For what is wrong with content that did load, such as a shader that does not compile. Each error is kept once a
  /// revision, for the player to be shown.
  void report(const Errors& errors) const;
  Errors take_reports() const;
  /// Lets a ContentLoader release each T that no one holds or has asked for lately.
  template <class T>
  void set_releasable() {
    set_releasable(key<T>());
  }

  // Identity: what a replay notes of the content that it was played with.

  /// Makes each T that the simulation reads part of the game's identity, under the name `kind`. `hash` must give the
  /// same on every platform, for all that could decide a tick. A described type needs no call.
  template <class T>
  void set_fingerprint(std::string_view kind, std::uint64_t (*hash)(const T&)) {
    set_fingerprint(key<T>(), kind, [hash](const void* value) { return hash(*static_cast<const T*>(value)); });
  }

  /// While one lasts, whatever is asked for counts as read by the simulation. So does what a game asks for as it is set
  /// up, until the first of these ends. `Game::start` and `Game::step` each have one.
  class Simulating {
   public:
    explicit Simulating(const Content& content) : content_(content) {
      ++content.simulations_;
      content.counts_reads_ = true;
    }
    Simulating(const Simulating&) = delete;
    ~Simulating() { content_.counts_reads_ = --content_.simulations_ > 0; }

   private:
    const Content& content_;
  };

  struct Print {
    std::string_view kind;
    Name name;
    std::uint64_t hash = 0;  ///< 0 if it does not load.
  };

  /// How many pieces the simulation has read, and the fingerprint of each, if its type has one.
  std::size_t read_count() const;
  std::optional<Print> print_of_read(std::size_t index) const;
  /// Loads a piece, which does not count as reading it. There is a hash for each type that goes by that kind.
  std::vector<std::uint64_t> fingerprints(std::string_view kind, Name name) const;

 private:
  using Loaded = Result<std::shared_ptr<const void>>;
  using Loader = std::function<Loaded(const Content&, Name)>;
  using Hasher = std::function<std::uint64_t(const void*)>;
  friend struct detail::Shelves;
  friend detail::Shelves& detail::shelves_of(const Content& content);

  struct TypeKey {
    std::uint32_t index;
    const TypeInfo* described;
  };

  template <class T>
  static TypeKey key() {
    if constexpr (Described<T>) return {detail::type_index<Content, T>, &type_of<T>()};
    return {detail::type_index<Content, T>, nullptr};
  }

  void add(TypeKey type, Name name, std::shared_ptr<const void> value);
  void set_loader(TypeKey type, Loader loader);
  void set_fingerprint(TypeKey type, std::string_view kind, Hasher hasher);
  const void* find(TypeKey type, Name name) const;
  const Loaded& load(TypeKey type, Name name) const;
  Fetched<void> fetch(TypeKey type, Name name) const;
  void prefetch(TypeKey type, Name name) const;
  void set_releasable(TypeKey type);

  std::unique_ptr<detail::Shelves> shelves_;
  mutable int simulations_ = 0;
  mutable bool counts_reads_ = true;
};

}  // namespace orrery
