#include "orrery/logic/detail/mention.hpp"

#include "orrery/logic/detail/trees/tree.hpp"

namespace orrery::script {

std::string Mention::escape() const {
  return kind == Kind::value ? concat("find(\"", name, "\")") : name + (kind == Kind::prefix ? "*?" : "?");
}

void add_mentions(std::vector<Mention>& mentions, const Order& order, const Error& where) {
  const Target& target = order.target();
  const bool is_prefix = target.kind == Target::Kind::prefix;
  if ((is_prefix || target.kind == Target::Kind::name) && !target.may_be_missing)
    mentions.push_back({is_prefix ? Mention::Kind::prefix : Mention::Kind::target, concat(target.name), where});
  if (const Name key = trees::key_remembered(order); !key.empty())
    mentions.push_back({Mention::Kind::key, concat(key), where});
}

}  // namespace orrery::script
