#include "orrery/archive/identity.hpp"

#include <algorithm>

#include "orrery/archive/detail/identity_watch.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

constexpr std::string_view rules_kind = "rules", type_kind = "type";

bool has_own_name(const TypeInfo& type) {
  return type.kind == TypeKind::structure || type.kind == TypeKind::enumeration;
}

/// How a field names its type. A struct or enum has a fingerprint of its own, so that a message can name it.
std::uint64_t hash_mention(const TypeInfo& type) {
  const auto kind = static_cast<std::uint64_t>(type.kind);
  return type.item ? mix(mix(kind, type.item_count), hash_mention(type.item())) : mix(kind, hash_text(type.name));
}

/// Sizes and offsets differ between platforms, and old names and ranges decide no tick.
std::uint64_t hash_description(const TypeInfo& type) {
  std::uint64_t hash = type.kind == TypeKind::enumeration ? type.size : 0;
  for (const MemberInfo& member : type.members) {
    const bool is_field = type.kind == TypeKind::structure;
    hash = mix(mix(hash, hash_text(member.name)),
               is_field ? hash_mention(*member.type) : static_cast<std::uint64_t>(member.value));
  }
  for (const TypeInfo* needed : type.needs) hash += hash_mention(*needed);
  return hash;
}

List<Fingerprint> rules_of(const Game& game) {
  std::uint64_t controls = game.controls.buttons().size(), commands = 0, actions = 0;
  for (const std::span<const Control> slots : {game.controls.buttons(), game.controls.axes()}) {
    for (const Control& control : slots) controls = mix(controls, hash_text(control.name));
  }
  for (const TypeInfo* type : game.command_types()) commands += hash_mention(*type);
  for (const Actions::Entry& action : game.actions.entries()) {
    actions += mix(action.name.hash(), action.arguments ? hash_mention(*action.arguments) : 0);
  }
  return {{rules_kind, "controls", controls},
          {rules_kind, "commands", commands},
          {rules_kind, "actions", actions},
          {rules_kind, "player limit", game.settings.max_players},
          {rules_kind, "save revision", game.saves.revision()}};
}

/// What the program has under the part's kind and name.
std::vector<std::uint64_t> hashes_here(const Fingerprint& part, const Game& game) {
  std::vector<std::uint64_t> hashes;
  if (part.kind.view() == rules_kind) {
    for (const Fingerprint& rule : rules_of(game)) {
      if (rule.name == part.name) hashes.push_back(rule.hash);
    }
  } else if (part.kind.view() == type_kind) {
    for (const TypeInfo* type : types_called(part.name)) {
      if (type->name == part.name.view()) hashes.push_back(hash_description(*type));
    }
  } else {
    hashes = game.content.fingerprints(part.kind, part.name.view());
    if (hashes.empty()) hashes.push_back(0);
  }
  return hashes;
}

/// How messages speak of the other identity and this program's.
struct Wording {
  const char *other_game, *own_game, *lead;
  const char *game_version, *engine, *between, *after;
  const char *gone, *changed, *missing_there, *missing_here;
};

constexpr Wording of_replay{"it is from the game ",
                            ", not ",
                            "it is from another version: ",
                            "the game's was ",
                            "the engine's simulation was ",
                            ", and is now ",
                            "",
                            "is gone",
                            "has changed",
                            "was missing then",
                            "is gone or does not load"};
constexpr Wording of_match{"the host's game is ",
                           ", and the guest's is ",
                           "",
                           "the game's version is ",
                           "the engine's simulation version is ",
                           " for the host, and ",
                           " for the guest",
                           "is missing for the guest",
                           "differs between the host and the guest",
                           "is missing for the host",
                           "is missing for the guest, or does not load"};

/// Empty if the program has it as it was.
std::string change_to(const Fingerprint& part, const Game& game, const Wording& words) {
  const std::vector<std::uint64_t> hashes = hashes_here(part, game);
  if (std::ranges::count(hashes, part.hash) > 0) return {};
  if (part.kind.view() == rules_kind) return concat("the game differs in its ", part.name);
  if (part.kind.view() == type_kind)
    return concat("the type ", part.name, ' ', hashes.empty() ? words.gone : words.changed);
  const char* change = part.hash == 0 ? words.missing_there : hashes[0] == 0 ? words.missing_here : words.changed;
  return concat("the ", part.kind, " \"", part.name, "\" ", change);
}

Errors differences(const Identity& other, const Game& game, const std::string& name, const Wording& words) {
  if (other.game.view() != game.name) {
    return {
        {.file = name, .message = concat(words.other_game, '"', other.game, '"', words.own_game, '"', game.name, '"')}};
  }
  Errors errors;
  const auto differs = [&](const auto&... how) {
    errors.push_back({.file = name, .message = concat(words.lead, how...)});
  };
  if (other.game_version.view() != game.version) {
    differs(words.game_version, other.game_version, words.between, game.version, words.after);
  }
  if (other.engine != simulation_version)
    differs(words.engine, other.engine, words.between, simulation_version, words.after);
  for (const Fingerprint& part : other.parts) {
    if (const std::string change = change_to(part, game, words); !change.empty()) differs(change);
  }
  return errors;
}

}  // namespace

namespace archive {

IdentityWatch::IdentityWatch(const Game& game) : game_(game), fresh_(rules_of(game)) {
  for (const TypeInfo* type : game.declared_types()) see(*type);
}

void IdentityWatch::see(const TypeInfo& type) {
  if (!types_.insert(&type).second) return;
  if (has_own_name(type)) fresh_.push_back({type_kind, type.name, hash_description(type)});
  if (type.item) see(type.item());
  if (type.kind != TypeKind::structure) return;
  for (const MemberInfo& field : type.members) see(*field.type);
}

void IdentityWatch::see(const World& world) {
  // A world never loses a table.
  const auto tables = detail::storage_of(world).tables();
  if (std::exchange(world_, &world) != &world || tables_seen_ > tables.size()) tables_seen_ = 0;
  for (; tables_seen_ < tables.size(); ++tables_seen_) {
    for (const TypeInfo* column : tables[tables_seen_]->columns) see(*column);
  }
}

List<Fingerprint> IdentityWatch::take() {
  for (; reads_seen_ < game_.content.read_count(); ++reads_seen_) {
    if (const std::optional<Content::Print> print = game_.content.print_of_read(reads_seen_)) {
      fresh_.push_back({print->kind, print->name.view(), print->hash});
    }
  }
  return std::exchange(fresh_, {});
}

}  // namespace archive

std::uint64_t Identity::hash() const {
  std::uint64_t sum = 0;
  for (const Fingerprint& part : parts) sum += mix(hash_value(part));
  return mix(mix(engine, sum), mix(hash_value(game), hash_value(game_version)));
}

Identity identity_of(const Game& game) {
  archive::IdentityWatch watch{game};
  for (const TypeInfo* component : detail::noted_components()) watch.see(*component);
  return {.game = game.name, .game_version = game.version, .parts = watch.take()};
}

Errors check_identity(const Identity& recorded, const Game& game, const std::string& name) {
  return differences(recorded, game, name, of_replay);
}

Errors archive::check_host_identity(const Identity& host, const Game& game) {
  return differences(host, game, {}, of_match);
}

}  // namespace orrery
