// From analysed scripts to a Program.

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/program.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::yarn {
namespace {

class Builder {
 public:
  Builder(const Analysis& analysis, const Content& content)
      : analysis_(analysis), content_(content), setup_(Setup::of(content)), findings_(analysis.findings) {}

  Result<Program> build() {
    for (const auto& [title, members] : analysis_.titles) {
      const NodeSource& first = analysis_.nodes[members.front()];
      title_ = title;
      first.conditions.empty() ? add_node(first, title) : add_group(title, members);
      place_onces();
    }
    link_shadows();
    const auto place = [](const Error& error) { return std::pair{error.file, error.line}; };
    sort_by(findings_.errors, place);
    sort_by(findings_.warnings, place);
    if (!findings_.errors.empty()) return findings_.errors;
    for (const auto& [name, global] : analysis_.globals.entries)
      note(concat(name, '=', hash_value(global.initial), ' ', global.formula.hash()));
    program_.files = analysis_.files;
    program_.language = analysis_.language;
    program_.translations = analysis_.translations;
    program_.warnings = std::move(findings_.warnings);
    return std::move(program_);
  }

 private:
  using Kind = Step::Kind;

  void complain(std::string message) { findings_.error(node_.file, line_, std::move(message)); }
  void note(std::string_view text) { program_.hash = mix(program_.hash, hash_text(text)); }
  std::uint32_t next_step() const { return static_cast<std::uint32_t>(node_.steps.size()); }

  script::Compiling compiling() {
    return {
        .game = setup_.game_of(content_),
        .content = content_,
        .where = {std::string{node_.file.view()}, line_},
        .globals = &analysis_.globals,
        .check_name = [this](std::string_view name) {
          if (!setup_.is_hosted)
            program_.mentions.push_back({.name = std::string{name}, .where = {std::string{node_.file.view()}, line_}});
          return std::string{};
        }};
  }

  // What runs only once.

  /// Its tag or wording, or else how its body begins.
  static std::string opening_of(const std::vector<Statement>& body) {
    if (body.empty()) return {};
    const Statement& first = body.front();
    if (const std::string_view tag = tag_of(first, "line:"); !tag.empty()) return std::string{tag};
    return first.wording.empty() && !first.body.empty() ? opening_of(first.body) : first.wording + first.source;
  }

  /// With no `id` it goes by what it says, and not by its place, which any edit above it would shift.
  Name once_for(std::string_view id, std::string_view words) {
    const std::uint64_t hash = hash_text(words);
    const Name once =
        id.empty() ? concat("once ", title_, ' ', short_hash(mix(hash, namesakes_[hash]++))) : concat("once ", id);
    note(once.view());
    onces_.emplace_back(once, id.empty());
    return once;
  }

  void place_onces() {
    const auto count = static_cast<std::uint32_t>(onces_.size());
    for (std::uint32_t index = 0; index < count; ++index) {
      const auto [once, is_untagged] = onces_[index];
      const Name before = index > 0 ? onces_[index - 1].first : Name{};
      const Name after = index + 1 < count ? onces_[index + 1].first : Name{};
      const OncePlace place{title_, once, before, after, index, count};
      program_.onces_by_title[title_].push_back(place);
      if (is_untagged) program_.untagged_onces.emplace(once, place);
    }
    onces_.clear();
    namesakes_.clear();
  }

  // Nodes.

  void begin_node(Name name, const NodeSource& source) {
    node_ = {.name = name, .file = source.file, .visits = concat("visits ", name)};
    line_ = source.line;
    uses_.clear();
    line_count_ = 0;
    note(name.view());
    emit(Kind::label, "start");
  }

  void end_node() {
    emit(Kind::leave, "end");
    std::uint64_t last = 0;
    for (std::uint32_t lines = 0; Step & step : node_.steps) {
      step.landmarks.before = last;
      step.landmarks.lines_before = lines;
      lines = step.landmarks.here == 0 ? lines + 1 : 0;
      if (step.landmarks.here != 0) last = step.landmarks.here;
    }
    last = 0;
    for (std::size_t index = node_.steps.size(); index-- > 0;) {
      Landmarks& landmarks = node_.steps[index].landmarks;
      landmarks.after = last;
      if (landmarks.here != 0) last = landmarks.here;
    }
    std::map<std::uint64_t, int> counts;
    for (const Step& step : node_.steps) ++counts[step.landmarks.here];
    for (Step& step : node_.steps) {
      step.landmarks.is_here_common = counts[step.landmarks.here] > 1;
      step.landmarks.is_before_common = counts[step.landmarks.before] > 1;
      step.landmarks.is_after_common = counts[step.landmarks.after] > 1;
    }
    program_.hash = mix(program_.hash, (node_.visits.empty() ? 1 : 0) + (node_.is_cutscene ? 2 : 0));
    program_.nodes_by_name.emplace(node_.name, program_.nodes.size());
    program_.nodes.push_back(std::move(node_));
  }

  void add_node(const NodeSource& source, Name name) {
    begin_node(name, source);
    seconds_ = 0;
    if (const Header* header = source.find("auto")) {
      line_ = header->line;
      seconds_ = seconds_of(header->value);
    }
    node_.is_cutscene = says(source, "cutscene", "true", "false");
    if (says(source, "tracking", "never", "always")) node_.visits = {};
    block(source.body);
    end_node();
  }

  bool says(const NodeSource& source, std::string_view key, std::string_view yes, std::string_view no) {
    const Header* header = source.find(key);
    if (header && header->value != yes && header->value != no)
      findings_.doubt(setup_.is_hosted, source.file, header->line, concat(key, " is ", yes, " or ", no));
    return header && header->value == yes;
  }

  float seconds_of(std::string_view text) {
    const std::optional<double> seconds = parse_number(text);
    if (seconds && *seconds >= 0 && *seconds <= 3600) return static_cast<float>(*seconds);
    findings_.doubt(setup_.is_hosted, node_.file, line_,
                    concat("auto takes seconds, such as 2.5, not ", excerpt(text)));
    return 0;
  }

  /// The group's own node does nothing but pick one of the others.
  void add_group(const std::string& title, const std::vector<std::size_t>& members) {
    std::vector<Item> items;
    std::map<std::string, int> namesakes;
    bool is_tracked = true;
    for (const std::size_t index : members) {
      const NodeSource& source = analysis_.nodes[index];
      std::string conditions;
      for (const Condition& condition : source.conditions) conditions += concat(condition.source, ';');
      const Header* subtitle = source.find("subtitle");
      const Name name = subtitle ? concat(title, '.', subtitle->value)
                                 : concat(title, '#', short_hash(mix(hash_text(conditions), namesakes[conditions]++)));
      Item& item = items.emplace_back(
          Item{.target = static_cast<std::uint32_t>(program_.nodes.size()), .views = concat("views ", name)});
      node_.file = source.file;
      for (const Condition& condition : source.conditions)
        add_to(item.gate, condition, subtitle ? name.view() : "", opening_of(source.body));
      add_node(source, name);
      is_tracked = is_tracked && !program_.nodes.back().visits.empty();
    }
    begin_node(title, analysis_.nodes[members.front()]);
    if (!is_tracked) node_.visits = {};
    emit(Kind::members, "members").items = std::move(items);
    end_node();
  }

  // Expressions.

  /// A name with no $ is an entity's, so `<<if has_key>>` would load, and never hold.
  void warn_of_bare_variables(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::name && analysis_.globals.entries.contains(syntax.name))
      findings_.warn(node_.file, line_,
                     concat(syntax.name, " is taken for an entity; did you mean $", syntax.name, '?'));
    if (syntax.kind == Syntax::Kind::member || syntax.kind == Syntax::Kind::call) return;
    for (const Syntax& part : syntax.parts) warn_of_bare_variables(part);
  }

  Expression expression(const Syntax& syntax) {
    if (findings_.is_full()) return {};
    each_part(syntax, [this](const Syntax& part) {
      const bool names_node = part.name == "visited" || part.name == "visited_count" || part.name == "has_any_content";
      if (part.kind != Syntax::Kind::call || !names_node || part.parts.empty()) return;
      const Datum& title = part.parts[0].constant;
      if (std::string why = title.kind == DatumKind::text ? analysis_.why_no_node(title.text) : ""; !why.empty())
        findings_.doubt(setup_.is_hosted, node_.file, line_, std::move(why));
    });
    warn_of_bare_variables(syntax);
    Result<Expression> compiled = Expression::compile(syntax, compiling());
    if (!compiled) return add_unless_known(compiled.errors()), Expression{};
    program_.hash = mix(program_.hash, compiled->hash());
    return *std::move(compiled);
  }

  std::vector<Expression> values_of(const Statement& statement) {
    std::vector<Expression> values;
    values.reserve(statement.values.size());
    for (const Syntax& value : statement.values) values.push_back(expression(value));
    return values;
  }

  /// The analysis has its own words for most faults of type.
  void add_unless_known(const Errors& errors) {
    const auto is_here = [&](const Error& each) { return each.line == line_ && each.file == node_.file.view(); };
    if (std::ranges::none_of(analysis_.findings.errors, is_here)) findings_.add(errors);
  }

  void add_to(Gate& gate, const Condition& condition, std::string_view id, std::string_view words) {
    line_ = condition.line;
    note(condition.source);
    if (condition.is_once && gate.once.empty()) gate.once = once_for(id, words);
    gate.complexity += (condition.is_once ? 1 : 0) + (condition.test ? 1 : 0);
    if (!condition.test) return;
    gate.tests.push_back(expression(*condition.test));
    each_part(*condition.test, [&](const Syntax& part) {
      using enum script::Operator;
      const bool is_logical =
          part.op == logical_and || part.op == logical_or || part.op == logical_xor || part.op == logical_not;
      gate.complexity += is_logical ? 1 : 0;
    });
    gate.draws = gate.draws || analysis_.draws(*condition.test, content_);
  }

  // Lines.

  static std::string_view tag_of(const Statement& statement, std::string_view start) {
    const auto found = std::ranges::find_if(statement.tags, [&](const auto& tag) { return tag.starts_with(start); });
    return found != statement.tags.end() ? std::string_view{*found} : std::string_view{};
  }

  std::uint32_t add_line(const Statement& statement) {
    line_ = statement.line;
    const auto index = static_cast<std::uint32_t>(program_.lines.size());
    const std::string_view tag = tag_of(statement, "line:"), timing = tag_of(statement, "auto:");
    Line line{.id = tag.empty() ? concat(node_.name, '+', ++line_count_) : std::string{tag},
              .key = tag.empty() ? concat("line:", node_.name, '-', short_hash(hash_text(statement.wording)))
                                 : std::string{tag},
              .wording = statement.wording,
              .tags = statement.tags,
              .values = values_of(statement),
              .seconds = timing.empty() ? seconds_ : seconds_of(timing.substr(timing.find(':') + 1)),
              .is_shadow = !tag_of(statement, "shadow:").empty(),
              .file = node_.file,
              .node = node_.name,
              .line = line_};
    note(concat(line.id, ' ', line.seconds));
    for (const std::string& each : line.tags) note(each);
    if (std::ranges::count_if(
            line.tags, [](const auto& each) { return each.starts_with("line:") || each.starts_with("shadow:"); }) > 1)
      complain("a line has one #line: or #shadow: tag at most");
    if (const Line* first = program_.find_line(line.id))
      complain(concat(first->file, ':', first->line, " also has the tag #", tag, "; give each line its own"));
    if (std::string why = why_bad_markup(line.wording, line.values.size()); !why.empty())
      findings_.warn(node_.file, line_, std::move(why));
    program_.lines_by_id.emplace(line.id, index);
    program_.lines.push_back(std::move(line));
    return index;
  }

  void link_shadows() {
    for (Line& line : program_.lines) {
      if (!line.is_shadow) continue;
      const auto tag = std::ranges::find_if(line.tags, [](const auto& each) { return each.starts_with("shadow:"); });
      line.key = "line" + tag->substr(tag->find(':'));
      const Line* source = program_.find_line(line.key);
      const std::string why = !source                           ? concat("no line has the tag #", line.key)
                              : !source->values.empty()         ? "a line with {values} can have no shadow"
                              : source->wording != line.wording ? concat("a shadow has the same text as its line, at ",
                                                                         source->file, ':', source->line)
                                                                : "";
      if (!why.empty()) findings_.error(line.file, line.line, why);
    }
  }

  // Statements.

  /// The step is valid until the next. An empty `what` is no landmark.
  Step& emit(Kind kind, std::string_view what) {
    note(concat(static_cast<int>(kind), what));
    const Landmarks landmarks{.here = hash_text(what), .kind = static_cast<std::uint8_t>(kind)};
    return node_.steps.emplace_back(Step{.kind = kind, .line = line_, .landmarks = landmarks});
  }

  void land(const std::vector<std::uint32_t>& from, std::string_view what) {
    for (const std::uint32_t step : from) node_.steps[step].target = next_step();
    emit(Kind::label, concat("after ", what));
  }

  void emit_line(const Statement& statement, const Statement* options) {
    const std::uint32_t line = add_line(statement);
    if (options) {
      const auto is_sure = [](const Statement& option) { return option.condition.source.empty(); };
      program_.lines[line].tags.emplace_back("lastline");
      program_.lines[line].leads_to_options = std::ranges::any_of(options->body, is_sure);
    }
    emit(Kind::line, tag_of(statement, "line:")).target = line;
  }

  /// What tells an item of a line group from the others of its node, if not its wording.
  std::string key_of(const Statement& item) {
    const std::string_view tag = tag_of(item, "line:");
    const std::string& condition = item.condition.source;
    return tag.empty() ? concat(node_.name, " variant ", condition, ' ', uses_[condition]++) : std::string{tag};
  }

  std::uint32_t emit_gate(const Condition& condition, std::string_view id, std::string_view words) {
    Item item;
    add_to(item.gate, condition, id, words);
    emit(Kind::gate, concat("if ", condition.source)).items.push_back(std::move(item));
    return next_step() - 1;
  }

  void block(const std::vector<Statement>& statements) {
    for (std::size_t i = 0; i < statements.size() && !findings_.is_full(); ++i) {
      line_ = statements[i].line;
      const bool options_follow = i + 1 < statements.size() && statements[i + 1].kind == Statement::Kind::options;
      statement(statements[i], options_follow ? &statements[i + 1] : nullptr);
    }
  }

  void statement(const Statement& given, const Statement* next_options) {
    switch (given.kind) {
      case Statement::Kind::line: return line(given, next_options);
      case Statement::Kind::options:
      case Statement::Kind::variants: return group(given);
      case Statement::Kind::clauses: return clauses(given);
      case Statement::Kind::command: return command(given);
      case Statement::Kind::set:
      case Statement::Kind::call: emit(Kind::evaluate, given.source).values = values_of(given); return;
      case Statement::Kind::jump: return transfer(given, Kind::jump);
      case Statement::Kind::detour: return transfer(given, Kind::detour);
      case Statement::Kind::leave: emit(Kind::leave, given.source); return;
      case Statement::Kind::stop: emit(Kind::stop, given.source); return;
      case Statement::Kind::saliency: return saliency(given);
      default: return;
    }
  }

  void line(const Statement& given, const Statement* next_options) {
    if (given.condition.source.empty()) return emit_line(given, next_options);
    const std::uint32_t gate = emit_gate(given.condition, tag_of(given, "line:"), given.wording);
    emit_line(given, next_options);
    land({gate}, given.condition.source);
  }

  void clauses(const Statement& whole) {
    std::vector<std::uint32_t> ends;
    for (const Statement& clause : whole.body) {
      const std::uint32_t gate = emit_gate(clause.condition, {}, opening_of(clause.body));
      block(clause.body);
      ends.push_back(next_step());
      emit(Kind::go, concat("end of ", clause.source));
      land({gate}, concat("not ", clause.source));
    }
    land(ends, whole.body[0].source);
  }

  /// With no item to run, the step that follows the group's own leads past them all.
  void group(const Statement& whole) {
    const bool is_choice = whole.kind == Statement::Kind::options;
    std::string what = is_choice ? "options" : "variants";
    for (const Statement& each : whole.body) what += concat(';', tag_of(each, "line:"), each.condition.source);
    what = short_hash(hash_text(what));
    const std::uint32_t head = next_step();
    emit(is_choice ? Kind::options : Kind::variants, what);
    std::vector<std::uint32_t> ends;
    for (const Statement& each : whole.body) {
      ends.push_back(next_step());
      emit(Kind::go, concat("before ", ends.size(), " of ", what));
      Item item{.target = next_step()};
      emit(Kind::label, concat(ends.size(), " of ", what));
      add_to(item.gate, each.condition, tag_of(each, "line:"), each.wording);
      if (is_choice) {
        item.line = add_line(each);
      } else {
        item.views = concat("views ", key_of(each));
        emit_line(each, nullptr);
      }
      node_.steps[head].items.push_back(std::move(item));
      block(each.body);
    }
    land(ends, what);
  }

  void command(const Statement& given) {
    const std::size_t known = findings_.errors.size();
    std::vector<Expression> values = values_of(given);
    if (findings_.errors.size() > known) return;
    Result<script::Order> order = compile_command(given, compiling());
    Step& step = emit(setup_.is_hosted ? Kind::host_command : Kind::command, given.source);
    if (setup_.is_hosted) {
      step.values = std::move(values);
      step.around = given.around;
      if (!order && unknown_.insert(order.errors().front().message).second)
        findings_.warn(node_.file, line_, order.errors().front().message);
    } else if (order) {
      script::add_mentions(program_.mentions, *order, compiling().where);
      step.order = std::make_shared<const script::Order>(*std::move(order));
    } else {
      add_unless_known(order.errors());
    }
  }

  void transfer(const Statement& given, Kind kind) {
    const Syntax title = given.values.empty() ? Syntax::of_constant(Datum::of(given.name)) : given.values[0];
    if (title.constant.kind == DatumKind::text) {
      if (std::string why = analysis_.why_no_node(title.constant.text); !why.empty()) complain(std::move(why));
    }
    emit(kind, given.source).values = {expression(title)};
  }

  void saliency(const Statement& given) {
    const TypeInfo& type = type_of<Saliency>();
    const MemberInfo* found = type.member(given.name);
    if (found) emit(Kind::saliency, given.source).target = static_cast<std::uint32_t>(found->value);
    if (!found) complain(concat("there is no saliency ", given.name, did_you_mean(given.name, type.member_names())));
  }

  const Analysis& analysis_;
  const Content& content_;
  const Setup& setup_;
  Findings findings_;
  Program program_;
  std::set<std::string> unknown_;

  // Of the title that is being built.
  Name title_;
  std::vector<std::pair<Name, bool>> onces_;  ///< With whether each is untagged.
  std::map<std::uint64_t, std::uint64_t> namesakes_;

  // Of the node that is being built.
  Node node_;
  int line_ = 0, line_count_ = 0;
  float seconds_ = 0;
  std::map<std::string, int> uses_;
};

}  // namespace

Result<Program> compile(const Content& content, Name name) {
  const Result<const Analysis*> analysis = content.load<Analysis>(name);
  if (!analysis) return analysis.errors();
  return Builder{**analysis, content}.build();
}

}  // namespace orrery::yarn
