#include "orrery/server/detail/replication/layout.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <mutex>
#include <unordered_map>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/core/math.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/server/detail/replication/bits.hpp"
#include "orrery/world/entity.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::replication {
namespace {

using Kind = Leaf::Kind;

constexpr std::size_t longest_flat_array = 16;
constexpr double most_steps = 0x1p52;

template <class Real>
Real within(Real number, Real most = std::numeric_limits<Real>::max()) {
  return math::abs(number) <= most ? number : number > 0 ? most : number < 0 ? -most : 0;
}

bool has_value(const TypeInfo& type, std::int64_t value) {
  return std::ranges::count(type.members, value, &MemberInfo::value) > 0;
}

/// A layout's `is_root` says that a field with no audience is the server's, rather than seen with what holds it.
struct LayoutKey {
  const TypeInfo* type;
  Audience viewer;
  bool is_root;
  double step;

  bool operator<(const LayoutKey& other) const {
    return std::tie(type->index, viewer, is_root, step) <
           std::tie(other.type->index, other.viewer, other.is_root, other.step);
  }
};

class Layouts {
 public:
  const Layout& of(const LayoutKey& key) {
    const auto [found, is_new] = all_.try_emplace(key);
    Layout& layout = found->second;
    if (!is_new) return layout;
    layout = {.type = key.type, .viewer = key.viewer, .sample = Any{*key.type}};
    layout.is_seen = key.type->audience.value_or(Audience::server) >= key.viewer;
    if (layout.is_seen || !key.is_root || key.type->kind == TypeKind::structure) add(layout, key, 0);
    for (const Leaf& leaf : layout.leaves) {
      layout.is_bulky = layout.is_bulky || leaf.is_bulky();
      layout.has_references = layout.has_references || leaf.is_reference();
      layout.defaults.push_back(leaf.is_bulky() || leaf.is_reference() ? 0 : leaf.get(layout.sample.data()));
    }
    return layout;
  }

 private:
  void add(Layout& layout, const LayoutKey& key, std::size_t offset) {
    const TypeInfo& type = *key.type;
    const auto add_leaf = [&](Kind kind, const Layout* item = nullptr) {
      layout.leaves.push_back({kind, key.viewer, static_cast<std::uint32_t>(offset),
                               static_cast<std::uint32_t>(type.size), &type, key.step, key.step > 0 ? 1 / key.step : 0,
                               item});
    };
    if (!key.is_root && &type == &type_of<Entity>()) return add_leaf(Kind::entity);
    if (!key.is_root && &type == &type_of<Level>()) return add_leaf(Kind::level);
    switch (type.kind) {
      case TypeKind::boolean: return add_leaf(Kind::boolean);
      case TypeKind::signed_integer: return add_leaf(Kind::signed_integer);
      case TypeKind::unsigned_integer: return add_leaf(Kind::unsigned_integer);
      case TypeKind::enumeration: return add_leaf(Kind::enumeration);
      case TypeKind::real:
        return add_leaf(key.step > 0                 ? Kind::rounded
                        : type.size == sizeof(float) ? Kind::exact_float
                                                     : Kind::exact_double);
      case TypeKind::name: return add_leaf(Kind::name);
      case TypeKind::text: return add_leaf(Kind::text);
      case TypeKind::any: return add_leaf(Kind::any);
      case TypeKind::list:
      case TypeKind::array: {
        const LayoutKey item{&type.item(), key.viewer, false, key.step};
        if (type.kind == TypeKind::list || type.item_count > longest_flat_array) return add_leaf(Kind::list, &of(item));
        for (std::size_t i = 0; i < type.item_count; ++i) add(layout, item, offset + i * item.type->size);
        return;
      }
      case TypeKind::structure: return add_fields(layout, key, offset);
    }
  }

  void add_fields(Layout& layout, const LayoutKey& key, std::size_t offset) {
    for (const MemberInfo& field : key.type->members) {
      const Attributes& says = field.attributes;
      if (says.audience.value_or(key.is_root ? Audience::server : Audience::everyone) < key.viewer) continue;
      layout.is_seen = true;
      const double step = key.viewer == Audience::owner ? 0 : says.precision > 0 ? says.precision : key.step;
      add(layout, {field.type, key.viewer, false, step}, offset + field.offset);
    }
  }

  std::map<LayoutKey, Layout> all_;
};

}  // namespace

std::uint64_t Leaf::get(const void* holder) const {
  const void* value = in(holder);
  switch (kind) {
    case Kind::boolean: return *static_cast<const bool*>(value) ? 1 : 0;
    case Kind::unsigned_integer: return bits_in(holder);
    case Kind::signed_integer:
      return archive::zigzag(static_cast<std::int64_t>(bits_in(holder) << (64 - 8 * size)) >> (64 - 8 * size));
    case Kind::enumeration: {
      const std::int64_t number = get_integer(*type, value);
      return archive::zigzag(has_value(*type, number) || type->members.empty() ? number : type->members[0].value);
    }
    case Kind::exact_float: return std::bit_cast<std::uint32_t>(within(*static_cast<const float*>(value)));
    case Kind::exact_double: return std::bit_cast<std::uint64_t>(within(*static_cast<const double*>(value)));
    case Kind::rounded: {
      const double number =
          size == sizeof(float) ? *static_cast<const float*>(value) : *static_cast<const double*>(value);
      const double steps = within(number * steps_in_one, most_steps);
      return archive::zigzag(static_cast<std::int64_t>(steps + (steps < 0 ? -0.5 : 0.5)));
    }
    case Kind::name: return public_name(*static_cast<const Name*>(value)).hash();
    case Kind::entity: return std::bit_cast<std::uint64_t>(*static_cast<const Entity*>(value));
    case Kind::level: return std::bit_cast<std::uint64_t>(*static_cast<const Level*>(value));
    default: return 0;
  }
}

void Leaf::set(void* holder, std::uint64_t number) const {
  void* value = in(holder);
  switch (kind) {
    case Kind::boolean: *static_cast<bool*>(value) = number != 0; break;
    case Kind::unsigned_integer: set_integer(*type, value, static_cast<std::int64_t>(number)); break;
    case Kind::signed_integer:
    case Kind::enumeration: set_integer(*type, value, archive::unzigzag(number)); break;
    case Kind::rounded: {
      const double most = type->size == sizeof(float) ? std::numeric_limits<float>::max() : 1e300;
      return set_real(*type, value, within(static_cast<double>(archive::unzigzag(number)) * step, most));
    }
    case Kind::exact_float:
    case Kind::exact_double: std::memcpy(value, &number, type->size); break;
    case Kind::name:
    case Kind::entity:
    case Kind::level: return void(std::memcpy(value, &number, sizeof number));
    default: return;
  }
  if (get(holder) != number) refuse("a number that does not suit its field");
}

const Layout& layout_of(const TypeInfo& type, Audience viewer) {
  // Never destroyed, as the descriptions are not.
  static auto* const layouts = new Layouts;
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  return layouts->of({&type, viewer, true, 0});
}

Shape::Shape(std::vector<const Layout*> layouts) : parts(std::move(layouts)), firsts{0} {
  for (const Layout* part : parts) {
    firsts.push_back(firsts.back() + static_cast<std::uint32_t>(part->leaves.size()));
    if (!part->is_bulky) ++flat_parts;
  }
}

std::size_t Shape::index_of(const Layout* part) const {
  return static_cast<std::size_t>(std::ranges::find(parts, part) - parts.begin());
}

bool Shape::has(const TypeInfo& type) const { return std::ranges::find(parts, &type, &Layout::type) != parts.end(); }

Name public_name(Name name) {
  if (name.empty()) return name;
  thread_local std::unordered_map<Name, bool> secrets;
  const auto [found, is_new] = secrets.try_emplace(name);
  if (is_new) found->second = is_server_only(name.view());
  return found->second ? Name{} : name;
}

}  // namespace orrery::replication
