#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "orrery/archive/bytes.hpp"
#include "orrery/archive/options.hpp"
#include "orrery/core/error.hpp"

namespace orrery {

/// The most that a pack or a patch may hold, and that one entry may unpack to.
inline constexpr std::size_t most_pack_bytes = (std::size_t{1} << 31) - 1, most_entry_bytes = std::size_t{512} << 20;
inline constexpr std::size_t most_pack_entries = 1'000'000;

/// A file of named entries, each of which is compressed, checked and read by itself. It keeps its file open, so it goes
/// on reading the old one if that is replaced. Copies share it, and any thread may use it.
class Pack {
 public:
  struct Entry {
    std::string name;
    std::uint64_t size = 0, hash = 0;           ///< Of its contents.
    std::uint64_t offset = 0, stored_size = 0;  ///< Where it lies, from the end of the directory.
  };

  /// It reads only the directory. `key` is needed if the pack is encrypted, and is otherwise not used.
  static Result<Pack> open(const std::string& path, const std::optional<Key>& key = {});
  /// The bytes must outlive the result. `name` is what messages call them.
  static Result<Pack> view(ByteView bytes, const std::optional<Key>& key = {}, const std::string& name = {});

  const std::string& name() const;
  /// By name.
  std::span<const Entry> entries() const;
  /// Null if there is none such.
  const Entry* find(std::string_view entry) const;
  /// Equal for packs with the same contents, however they are compressed or encrypted.
  std::uint64_t id() const;
  /// None unless it is encrypted.
  const std::optional<Key>& key() const;

  Result<Bytes> read(const Entry& entry) const;
  /// Reads all of it, and returns what is damaged.
  Errors verify() const;

 private:
  friend class PackWriter;
  struct State;
  explicit Pack(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Makes a pack. Equal entries and keys give equal bytes, in whatever order they are added.
///
/// A name is a relative path, with no empty part and no "..". One that is added again replaces the first.
class PackWriter {
 public:
  explicit PackWriter(const std::optional<Key>& key = {}) : key_(key) {}

  Errors add(const std::string& name, ByteView contents);
  /// Checks another pack's entry and takes it over, which is quicker than compressing it again.
  Errors add(const Pack& from, const Pack::Entry& entry);

  /// What the pack's will be.
  std::uint64_t id() const;
  Result<Bytes> finish() const;

 private:
  struct Part {
    std::uint64_t size = 0, hash = 0;
    Bytes compressed;
  };

  std::optional<Key> key_;
  std::map<std::string, Part> parts_;
};

}  // namespace orrery
