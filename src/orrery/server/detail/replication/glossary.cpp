#include "orrery/server/detail/replication/glossary.hpp"

namespace orrery::replication {
namespace {

template <class Ids, class Key>
std::uint32_t add(Ids& ids, Key key, std::size_t first = 0) {
  return ids.emplace(key, static_cast<std::uint32_t>(first + ids.size())).first->second;
}

}  // namespace

void Glossary::start(Message kind) {
  out_.clear();
  out_.put(static_cast<std::uint64_t>(kind), message_bits);
}

void Glossary::put_text(std::string_view text) {
  out_.put_number(text.size());
  out_.put_bytes(std::as_bytes(std::span{text}));
}

std::uint32_t Glossary::id_of(Name name) {
  if (name.empty()) return 0;
  if (const auto found = names_.find(name); found != names_.end()) return found->second;
  if (name.view().size() > longest_name || names_.size() + 1 >= most_names) return 0;
  start(Message::name);
  put_text(name.view());
  stream_.add(out_);
  return add(names_, name, 1);
}

std::uint32_t Glossary::id_of(const Layout& layout) {
  if (const auto found = layouts_.find(&layout); found != layouts_.end()) return found->second;
  start(Message::layout);
  put_text(layout.type->name);
  out_.put(fingerprint_of(*layout.type), 32);
  out_.put_flag(layout.viewer == Audience::owner);
  stream_.add(out_);
  return add(layouts_, &layout);
}

std::uint32_t Glossary::id_of(const Shape& shape) {
  if (const auto found = shapes_.find(&shape); found != shapes_.end()) return found->second;
  for (const Layout* part : shape.parts) id_of(*part);
  start(Message::shape);
  out_.put_number(shape.parts.size());
  for (const Layout* part : shape.parts) out_.put_number(id_of(*part));
  stream_.add(out_);
  return add(shapes_, &shape);
}

}  // namespace orrery::replication
