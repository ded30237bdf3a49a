#include "orrery/server/detail/replication/glossary.hpp"

namespace orrery::replication {
namespace {

std::uint64_t key_of(const void* lasting) { return reinterpret_cast<std::uintptr_t>(lasting); }

}  // namespace

std::size_t Glossary::Ids::place_of(std::uint64_t key) const {
  std::size_t at = key * 0x9e3779b97f4a7c15 >> 40;
  while (entries_[at &= entries_.size() - 1].key != key && entries_[at].key != 0) ++at;
  return at;
}

const std::uint32_t* Glossary::Ids::find(std::uint64_t key) const {
  const Entry& entry = entries_[place_of(key)];
  return entry.key != 0 ? &entry.id : nullptr;
}

std::uint32_t Glossary::Ids::add(std::uint64_t key) {
  if (2 * size() >= entries_.size()) {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (entry.key != 0) entries_[place_of(entry.key)] = entry;
    }
  }
  entries_[place_of(key)] = {key, size_};
  return size_++;
}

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
  if (const std::uint32_t* id = names_.find(name.hash())) return 1 + *id;
  if (name.view().size() > longest_name || names_.size() + 1 >= most_names) return 0;
  start(Message::name);
  put_text(name.view());
  stream_.add(out_);
  return 1 + names_.add(name.hash());
}

std::uint32_t Glossary::id_of(const Layout& layout) {
  if (const std::uint32_t* id = layouts_.find(key_of(&layout))) return *id;
  start(Message::layout);
  put_text(layout.type->name);
  out_.put(fingerprint_of(*layout.type), 32);
  out_.put_flag(layout.viewer == Audience::owner);
  stream_.add(out_);
  return layouts_.add(key_of(&layout));
}

std::uint32_t Glossary::id_of(const Shape& shape) {
  if (const std::uint32_t* id = shapes_.find(key_of(&shape))) return *id;
  for (const Layout* part : shape.parts) id_of(*part);
  start(Message::shape);
  out_.put_number(shape.parts.size());
  for (const Layout* part : shape.parts) out_.put_number(id_of(*part));
  stream_.add(out_);
  return shapes_.add(key_of(&shape));
}

}  // namespace orrery::replication
