// Reads each definition, compiles its formulas and scripts, and checks them all.

#include <algorithm>
#include <set>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/detail/rule_setup.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::rpg {
namespace {

using Next = std::function<List<Name>(Name)>;

bool leads_back(List<Name>& path, const Next& next, std::set<Name>& seen) {
  if (path.size() > deepest_rules + 1) return true;
  for (const Name name : next(path.back())) {
    path.push_back(name);
    if (name == path.front() || (seen.insert(name).second && leads_back(path, next, seen))) return true;
    path.pop_back();
  }
  return false;
}

/// The way from a name back to itself, or too far down; or else nothing.
List<Name> cycle_from(Name start, const Next& next) {
  List<Name> path{start};
  std::set<Name> seen;
  return leads_back(path, next, seen) ? path : List<Name>{};
}

std::string story_of(const List<Name>& cycle) {
  std::string way;
  for (const Name name : cycle) way += concat(way.empty() ? "" : " -> ", name);
  return cycle.front() == cycle.back() ? "it goes round in a circle: " + way
                                       : concat("it goes more than ", deepest_rules, " deep: ", way);
}

/// Of the first key or text that is so, or else 0.
int line_of(const Value& value, std::string_view near) {
  if (!near.empty() && (value.text == near || value.key == near)) return value.line;
  for (const Value& item : value.items) {
    if (const int line = line_of(item, near)) return line;
  }
  return 0;
}

/// Those that are asked for as `stat(self, 'might')`.
void note_own_stats(const script::Syntax& syntax, List<Name>& stats) {
  if (syntax.kind == script::Syntax::Kind::call && syntax.name == "stat" && syntax.parts[0].name == "self" &&
      !syntax.parts[1].constant.text.empty())
    stats.push_back(syntax.parts[1].constant.text.view());
  for (const script::Syntax& part : syntax.parts) note_own_stats(part, stats);
}

bool is_spread(const MemberInfo& member) { return member.name == "gives" || member.name == "deals"; }

bool read_one_for_both(const TypeInfo& type, void* into, const Value& value) {
  if (&type != &type_of<WholeRange>() || value.kind != Value::Kind::integer) return false;
  const Result<std::int32_t> number = read_value<std::int32_t>(value);
  if (number) *static_cast<WholeRange*>(into) = {*number, *number};
  return bool{number};
}

template <class T, class Visit>
void each_within(const TypeInfo& type, void* value, Visit visit) {
  visit_each(type, value, type_of<T>(), [&visit](void* found) { visit(*static_cast<const T*>(found)); });
}

}  // namespace

void RuleCheck::refuse(std::string_view near, std::string message) { refusals_.emplace_back(near, std::move(message)); }

void RuleCheck::refuse_negative(std::string_view key, const Amount& amount) {
  if (parse_number(amount.source.view()).value_or(0) < 0) refuse(key, concat(key, " cannot be less than 0"));
}

void RuleCheck::refuse_cycles(std::string_view near, const Next& next) {
  if (const List<Name> cycle = cycle_from(name, next); !cycle.empty()) refuse(near, story_of(cycle));
}

class RuleLoader {
 public:
  RuleLoader(const Content& content, const RuleIndex& index)
      : content_(content), index_(index), errors_(index.errors) {}

  Result<Rules> load() && {
    for (const MemberInfo& fact : type_of<Fact>().members) add_word(fact.name);
    for (const Entry& entry : index_.entries) {
      read(entry);
      rules_.names_[entry.kind->type].push_back(entry.name);
      if (entry.kind->type == &type_of<StatRule>()) add_stat(entry);
    }
    for (const Entry& entry : index_.entries) compile(entry);
    for (const Entry& entry : index_.entries) check(entry);
    refuse_circular_stats();
    if (!errors_.empty()) return errors_;
    return std::move(rules_);
  }

 private:
  using Entry = RuleIndex::Entry;

  struct Need {
    Name stat;
    Error where;
  };

  static Error place_of(const Entry& entry, std::string_view near = {}, const Value* within = nullptr) {
    const Value& written = within ? *within : entry.written;
    const int line = line_of(written, near);
    return {concat(entry.file), line > 0 ? line : written.line, concat(entry.kind->table, '.', entry.name)};
  }

  void refuse(Error where, std::string message) {
    where.message = std::move(message);
    errors_.push_back(std::move(where));
  }
  void add(const Errors& errors) {
    for (const Error& error : errors) {
      if (errors_.empty() || errors_.back() != error) errors_.push_back(error);
    }
  }

  Any& value_of(const Entry& entry) { return rules_.definitions_[Rules::key_of(*entry.kind->type, entry.name)]; }

  void add_word(Name word) {
    slots_.emplace(word, static_cast<std::uint32_t>(rules_.words_.size()));
    rules_.words_.push_back(word);
  }

  void add_stat(const Entry& entry) {
    const std::string_view word = entry.name.view();
    const Result<script::Syntax> spelt = script::parse(word);
    if (!spelt || spelt->kind != script::Syntax::Kind::name || spelt->name != word) {
      refuse(place_of(entry), "a stat's name is letters, digits and _");
    } else if (slots_.contains(entry.name) || word == "self" || word == "activator" || word == "caller" ||
               word == "value") {
      refuse(place_of(entry), concat(word, " already means something in formulas",
                                     word == "health" || word == "mana" ? concat("; the stat is max_", word) : ""));
    } else {
      add_word(entry.name);
    }
  }

  const Entry* base_of(const Entry& entry) const {
    const Value* base = entry.written.find("extends");
    const auto found = base ? index_.places.find({entry.kind, base->text}) : index_.places.end();
    return found != index_.places.end() ? &index_.entries[found->second] : nullptr;
  }

  void read(const Entry& entry) {
    if (!value_of(entry).empty()) return;
    Any value = entry.from_code ? *entry.from_code : Any{*entry.kind->type};
    if (const Value* given = entry.written.find("extends"); given && (base_of(entry) || !is_players_copy(content_))) {
      const List<Name> cycle = cycle_from(entry.name, [&](Name name) {
        const Entry* base = base_of(index_.entries[index_.places.at({entry.kind, name})]);
        return base ? List<Name>{base->name} : List<Name>{};
      });
      if (!base_of(entry)) {
        refuse(
            place_of(entry, "extends"),
            "extends: " + (given->text.empty() ? "expected one name" : index_.why_missing(*entry.kind, given->text)));
      } else if (!cycle.empty()) {
        refuse(place_of(entry, "extends"), "extends: " + story_of(cycle));
      } else {
        read(*base_of(entry));
        value = value_of(*base_of(entry));
      }
    }
    for (const Value& field : entry.written.items) {
      if (field.key != "extends") read_field(entry, value, field);
    }
    value_of(entry) = std::move(value);
  }

  void read_field(const Entry& entry, Any& value, const Value& given) {
    const Error where = place_of(entry, {}, &given);
    Value table;
    table.set(given.key, given);
    std::vector<std::string_view> keys{"extends"};
    const auto read_into = [&](const TypeInfo& type, void* into) {
      for (const MemberInfo& member : type.members) {
        if (!is_spread(member)) keys.push_back(member.name == "form" ? "kind" : member.name);
      }
      const MemberInfo* member = type.member(given.key);
      if (member && !is_spread(*member))
        add(read_value(type, into, table, {where.file, where.place, {}, read_one_for_both}));
      return member && !is_spread(*member);
    };
    if (read_into(*value.type(), value.data())) return;
    for (const MemberInfo& member : value.type()->members) {
      if (is_spread(member) && read_into(*member.type, field_of(value.data(), member))) return;
    }
    std::string listed;
    for (const std::string_view key : keys) listed += concat(listed.empty() ? "; it has " : ", ", key);
    const std::string hint = did_you_mean(given.key, keys);
    refuse(where, concat("there is no field \"", given.key, '"', hint.empty() ? listed : hint));
  }

  script::Compiling compiling(Error where) {
    script::Compiling in{*RuleSetup::of(content_).game, content_, std::move(where)};
    in.local = [this](std::string_view word, bool is_written) -> std::optional<std::uint32_t> {
      const auto found = is_written ? slots_.end() : slots_.find(word);
      if (found == slots_.end()) return std::nullopt;
      if (found->second >= type_of<Fact>().members.size()) uses_.push_back(found->first);
      return found->second;
    };
    in.check_name = [this](std::string_view word) {
      std::vector<std::string_view> words{"self", "activator", "caller", "value"};
      for (const Name known : rules_.words_) words.push_back(known.view());
      const std::string hint = did_you_mean(word, words);
      return word == "player"
                 ? ""
                 : concat("there is no stat ", word,
                          hint.empty() ? concat("; define [stat.", word, "], or for an entity write find('", word, "')")
                                       : hint);
    };
    return in;
  }

  void compile_formula(Name source, bool is_test, Error where) {
    if (source.empty()) return;
    uses_.clear();
    const script::Compiling in = compiling(std::move(where));
    const Result<script::Syntax> syntax = script::parse(source.view());
    if (!syntax) return refuse(in.where, concat('"', source, "\": ", syntax.errors().front().message));
    const Result<script::Expression> expression = script::Expression::compile_condition(*syntax, in);
    if (!expression) return add(expression.errors());
    note_own_stats(*syntax, uses_);
    const DatumKind kind = expression->kind();
    if (!is_test && kind != DatumKind::none && kind != DatumKind::number && kind != DatumKind::boolean)
      return refuse(in.where, concat('"', source, "\" gives ", kind_name(kind), ", where a number is wanted"));
    const std::optional<double> number = parse_number(source.view());
    if (number && math::abs(*number) > 1e9) return refuse(in.where, concat(source, " is more than ", 1'000'000'000));
    rules_.formulas_.try_emplace(
        source, Rules::Formula{*expression, number ? std::optional{static_cast<float>(*number)} : std::nullopt, uses_});
  }

  void compile_lines(Name source, const Error& where) {
    std::vector<script::Connection> lines;
    for (const std::string_view line : script::split_lines(source.view())) {
      Result<script::Connection> connection = script::Connection::compile(line, compiling(where));
      if (!connection) {
        add(connection.errors());
      } else if (connection->delay_seconds > 0 || connection->times > 0 ||
                 (connection->order && connection->order->input() == "wait")) {
        refuse(where,
               concat('"', line, "\": a rule's line runs at once, each time; for a delay, use a status or an area"));
      } else {
        lines.push_back(*std::move(connection));
      }
    }
    rules_.lines_.try_emplace(source, std::move(lines));
  }

  void compile_fields(const Entry& entry, const TypeInfo& type, void* value) {
    for (const MemberInfo& member : type.members) {
      void* const field = field_of(value, member);
      if (is_spread(member)) {
        compile_fields(entry, *member.type, field);
        continue;
      }
      const auto near = [&](std::string_view text) { return place_of(entry, text, entry.written.find(member.name)); };
      each_within<Amount>(*member.type, field,
                          [&](const Amount& own) { compile_formula(own.source, false, near(own.source.view())); });
      each_within<Test>(*member.type, field,
                        [&](const Test& own) { compile_formula(own.source, true, near(own.source.view())); });
      each_within<Script>(*member.type, field, [&](const Script& own) {
        for (const Name line : own.lines) compile_lines(line, near(line.view()));
      });
      if (member.type->kind != TypeKind::structure && !member.type->item) continue;
      for (Error& error : script::check_value(*member.type, field, compiling(near({})))) {
        // What is missing is named in quotes, and may be further down a long list.
        const std::string_view rest = std::string_view{error.message}.substr(error.message.find('"') + 1);
        if (error.file == entry.file.view()) error.line = near(rest.substr(0, rest.find('"'))).line;
        add({error});
      }
    }
  }

  void note_needs(const Entry& entry, Name stat, Name source) {
    const auto found = rules_.formulas_.find(source);
    if (found == rules_.formulas_.end()) return;
    for (const Name used : found->second.uses) needs_[stat].push_back({used, place_of(entry, source.view())});
  }

  void compile(const Entry& entry) {
    Any& value = value_of(entry);
    compile_fields(entry, *value.type(), value.data());
    rules_.hash_ = mix(rules_.hash_, mix(entry.name.hash() + hash_text(entry.kind->table),
                                         hash_values(*value.type(), value.data(), 1)));

    if (const auto* stat = value.as<StatRule>()) note_needs(entry, entry.name, stat->base.source);
    each_within<Trait>(*value.type(), value.data(), [&](const Trait& trait) {
      for (const List<Modifier>* modifiers : {&trait.stats, &trait.add, &trait.multiply}) {
        for (const Modifier& modifier : *modifiers) {
          note_needs(entry, modifier.stat.name, modifier.amount.source);
          note_needs(entry, modifier.stat.name, trait.when.source);
        }
      }
    });
  }

  void check(const Entry& entry) {
    if (is_players_copy(content_)) return;  // It may ask for definitions that only the server has.
    RuleCheck checking{rules_, entry.name};
    entry.kind->check(value_of(entry).data(), checking);
    for (auto& [near, message] : checking.refusals_) refuse(place_of(entry, near), std::move(message));
  }

  void refuse_circular_stats() {
    std::set<Name> named;
    for (const Name stat : rules_.names<StatRule>()) {
      const List<Name> cycle = named.contains(stat) ? List<Name>{} : cycle_from(stat, [this](Name name) {
        List<Name> next;
        for (const Need& need : needs_[name]) next.push_back(need.stat);
        return next;
      });
      if (cycle.empty()) continue;
      named.insert(cycle.begin(), cycle.end());
      refuse(std::ranges::find(needs_[stat], cycle[1], &Need::stat)->where,
             concat("the stat ", stat, " cannot be worked out, as ", story_of(cycle)));
    }
  }

  const Content& content_;
  const RuleIndex& index_;
  Errors errors_;
  Rules rules_;
  std::unordered_map<Name, std::uint32_t> slots_;
  List<Name> uses_;                                    ///< The stats in the formula that is being compiled.
  std::unordered_map<Name, std::vector<Need>> needs_;  ///< By stat, those that go into it.
};

Result<Rules> load_rules(const Content& content) {
  const Result<const RuleIndex*> index = content.load<RuleIndex>({});
  if (!index) return index.errors();
  return RuleLoader{content, **index}.load();
}

}  // namespace orrery::rpg
