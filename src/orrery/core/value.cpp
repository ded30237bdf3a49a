#include "orrery/core/value.hpp"

#include <algorithm>
#include <unordered_map>

namespace orrery {

const Value* Value::find(std::string_view wanted) const {
  if (kind != Kind::table) return nullptr;
  const auto found = std::ranges::find(items, wanted, &Value::key);
  return found != items.end() ? &*found : nullptr;
}

Value& Value::set(std::string name, Value value) {
  if (kind != Kind::table) items.clear();
  kind = Kind::table;
  value.key = std::move(name);
  const auto found = std::ranges::find(items, value.key, &Value::key);
  return found != items.end() ? *found = std::move(value) : items.emplace_back(std::move(value));
}

void Value::merge(const Value& over) {
  if (over.kind == Kind::none) return;
  if (kind != Kind::table || over.kind != Kind::table) {
    std::string own_key = std::move(key);
    *this = over;
    key = std::move(own_key);
    return;
  }
  std::unordered_map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < items.size(); ++i) places.emplace(items[i].key, i);
  for (const Value& entry : over.items) {
    const auto [place, is_new] = places.try_emplace(entry.key, items.size());
    if (is_new) {
      items.push_back(entry);
    } else {
      items[place->second].merge(entry);
    }
  }
}

}  // namespace orrery
