#pragma once

#include <functional>
#include <memory>

#include "orrery/core/describe.hpp"
#include "orrery/core/detail/type_index.hpp"
#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"

namespace orrery {

/// A game's immutable data, by type and name: maps, prefabs, images, tables. Each piece is loaded when first asked for,
/// and keeps its address from then on.
class Content {
 public:
  Content();
  Content(Content&&) noexcept;
  Content& operator=(Content&&) noexcept;
  ~Content();

  /// Supplies content from code, ahead of any file of that name. It cannot replace what is already there.
  template <class T>
  void add(Name name, T value) {
    add(detail::type_index<Content, T>, name, std::make_shared<const T>(std::move(value)));
  }

  /// Sets how a T that was not added is loaded: `Result<T> loader(const Content&, Name)`. A loader may ask for other
  /// content; a cycle is an error.
  template <class T, class Function>
  void set_loader(Function loader) {
    set_loader(detail::type_index<Content, T>, [loader](const Content& content, Name name) -> Loaded {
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
    const Loaded& loaded = load(detail::type_index<Content, T>, name, description<T>());
    if (!loaded) return loaded.errors();
    return static_cast<const T*>(loaded->get());
  }

  /// What has been added or loaded already, or null. It loads nothing, so the simulation must not depend on it.
  template <class T>
  const T* find(Name name) const {
    return static_cast<const T*>(find(detail::type_index<Content, T>, name));
  }

  /// For content that must be there: a failure is a Fault that carries its errors.
  template <class T>
  const T& get(Name name) const {
    return *static_cast<const T*>(load(detail::type_index<Content, T>, name, description<T>())->get());
  }

 private:
  using Loaded = Result<std::shared_ptr<const void>>;
  using Loader = std::function<Loaded(const Content&, Name)>;
  struct Shelves;

  void add(std::uint32_t type, Name name, std::shared_ptr<const void> value);
  void set_loader(std::uint32_t type, Loader loader);
  const void* find(std::uint32_t type, Name name) const;
  const Loaded& load(std::uint32_t type, Name name, const TypeInfo* described) const;

  template <class T>
  static const TypeInfo* description() {
    if constexpr (Described<T>) return &type_of<T>();
    return nullptr;
  }

  std::unique_ptr<Shelves> shelves_;
};

}  // namespace orrery
