#include "orrery/server/detail/replication/protocol.hpp"

#include "orrery/core/reflect.hpp"

namespace orrery::replication {

void Standing::put(BitWriter& out) const {
  for (const bool flag : {is_here, is_private, is_own, is_predicted, is_body}) out.put_flag(flag);
}

Standing Standing::take(BitReader& in) { return {in.flag(), in.flag(), in.flag(), in.flag(), in.flag()}; }

void Heading::put(BitWriter& out) const {
  out.put(visit, 8);
  out.put(static_cast<std::uint64_t>(number), number_bits);
  out.put(static_cast<std::uint64_t>(round), round_bits);
  out.put(static_cast<std::uint64_t>(consumed.frame), number_bits);
  out.put(std::min(consumed.spare, 15U), 4);
  out.put_count(std::min(wait, 254U));
}

Heading Heading::take(BitReader& in, const Heading& latest) {
  return {static_cast<std::uint8_t>(in.take(8)),
          widened(in.take(number_bits), number_bits, latest.number),
          widened(in.take(round_bits), round_bits, latest.round),
          {widened(in.take(number_bits), number_bits, latest.consumed.frame), static_cast<unsigned>(in.take(4))},
          in.count()};
}

bool Receipt::has(std::int64_t number) const {
  const std::int64_t back = latest - number;
  return back == 0 || (back > 0 && back <= 32 && (earlier >> (back - 1) & 1) != 0);
}

bool Receipt::add(std::int64_t number) {
  const std::int64_t back = latest - number;
  if (back > 32 || has(number)) return false;
  if (back > 0) {
    earlier |= 1U << (back - 1);
  } else {
    earlier = back < -32 ? 0 : static_cast<std::uint32_t>((std::uint64_t{earlier} << 1 | 1) << (-back - 1));
    latest = number;
  }
  return true;
}

std::uint32_t fingerprint_of(const TypeInfo& type) {
  const auto number_of = [](std::optional<Audience> audience) {
    return audience ? 1U + static_cast<unsigned>(*audience) : 0U;
  };
  std::uint64_t hash = hash_values(type, Any{type}.data(), 1);
  std::vector<const TypeInfo*> met{&type};
  const auto mention = [&](const TypeInfo& inner) {
    const auto at = static_cast<std::size_t>(std::ranges::find(met, &inner) - met.begin());
    if (at == met.size()) met.push_back(&inner);
    hash = mix(hash, at);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t at = 0; at < met.size(); ++at) {
    const TypeInfo& each = *met[at];
    hash = mix(mix(mix(hash, hash_text(each.name)), each.item_count), number_of(each.audience));
    if (each.item) mention(each.item());
    for (const MemberInfo& member : each.members) {
      hash = mix(mix(hash, hash_text(member.name)), number_of(member.attributes.audience));
      hash = mix(hash, std::bit_cast<std::uint64_t>(member.attributes.precision));
      if (each.kind == TypeKind::structure) mention(*member.type);
      if (each.kind == TypeKind::enumeration) hash = mix(hash, static_cast<std::uint64_t>(member.value));
    }
  }
  return static_cast<std::uint32_t>(hash);
}

}  // namespace orrery::replication
