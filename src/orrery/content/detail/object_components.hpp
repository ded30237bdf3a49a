#pragma once

#include <string>
#include <unordered_map>

#include "orrery/content/detail/components.hpp"
#include "orrery/content/detail/property_reader.hpp"
#include "orrery/content/detail/report.hpp"

namespace orrery {
class Content;
namespace script {
struct Vocabulary;
}
}  // namespace orrery

namespace orrery::content {

/// Fills the components of map objects from their properties.
class ComponentFiller {
 public:
  explicit ComponentFiller(const Content& content);

  /// The entity's first `from_prefab` components are those whose fields may be named alone. A property that aims at no
  /// component is passed over.
  void fill(BundledEntity& entity, std::size_t from_prefab, const Value& properties, const PropertyReader& reader,
            Report& report);

 private:
  /// What the first part of a property's name could mean.
  struct Meaning {
    const TypeInfo* component = nullptr;
    const TypeInfo* misspelt = nullptr;
  };

  const Meaning& meaning_of(std::string_view word);
  Errors fill_one(BundledEntity& entity, std::size_t from_prefab, const Value& property, const PropertyReader& reader);

  const Game& game_;
  const script::Vocabulary& parts_;
  std::vector<std::string_view> names_;
  std::unordered_map<std::string, Meaning> meanings_;
};

}  // namespace orrery::content
