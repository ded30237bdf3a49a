#include "orrery/logic/detail/yarn/runner.hpp"

#include <algorithm>

#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::yarn {
namespace {

/// Any action, function or listener may stop or answer the dialogue, so all that is known of it stays in the world, and
/// is asked for again after each of those.
class Runner {
 public:
  Runner(World& world, Entity dialogue) : world_(world), program_(program_of(world)), entity_(dialogue) {}

  bool is_live() const {
    const auto* running = world_.find<RunningDialogue>(entity_);
    return running && !running->is_paused && world_.has<DialogueCursor>(entity_);
  }

  void tick() {
    if (!is_live() || !follow()) return;
    follow_choice();
    if (is_live() && state().prompt != 0) wait();
    continue_tasks();
    for (int steps = 0; is_live() && state().prompt == 0 && cursor().tasks.empty() && locate(); ++steps) {
      if (steps == most_steps_a_tick) {
        return abandon(concat("the dialogue ", state().node, " took ", most_steps_a_tick,
                              " steps in one tick, and was ", "stopped in ", node_->name,
                              "; put a line or a <<wait>> in its loop"));
      }
      go_to(math::min(index_ + 1, static_cast<std::uint32_t>(node_->steps.size() - 1)));
      perform(node_->steps[index_]);
      follow_choice();
    }
  }

  bool pass_line() {
    if (!is_live() || state().prompt == 0 || !state().options.empty()) return false;
    edit_state().prompt = 0;
    edit_cursor().timer = {};
    return true;
  }

  bool choose(std::uint32_t option) {
    if (!is_live() || cursor().chosen != 0 || option >= state().options.size()) return false;
    if (state().options[option].is_available) edit_cursor().chosen = option + 1;
    return cursor().chosen != 0;
  }

 private:
  using Kind = Step::Kind;

  const RunningDialogue& state() const { return world_.get<RunningDialogue>(entity_); }
  RunningDialogue& edit_state() { return world_.edit<RunningDialogue>(entity_); }
  const DialogueCursor& cursor() const { return world_.get<DialogueCursor>(entity_); }
  DialogueCursor& edit_cursor() { return world_.edit<DialogueCursor>(entity_); }
  bool is_over() const { return !world_.alive(entity_); }

  Scope scope() const {
    Scope made{world_, state().self, state().activator};
    made.home = world_.level_of(entity_);
    return made;
  }

  void complain(const Scope& within, std::string message) const {
    report(within, {std::string{node_->file.view()}, node_->steps[index_].line, {}, std::move(message)});
  }

  void abandon(std::string why) {
    complain(scope(), std::move(why));
    end_dialogue(world_, entity_, false);
  }

  /// Returns whether time passes where it now is.
  bool follow() {
    if (state().self && !world_.alive(state().self)) edit_state().self = {};
    place_dialogue(world_, entity_);
    return !world_.frozen(world_.level_of(entity_));
  }

  /// With no one to read it, a line is passed over. No one's choice is made for them, so options end the dialogue.
  void wait() {
    const auto reads = [this](Player player) { return is_for(world_, entity_, state(), player); };
    const bool is_read =
        state().is_for_everyone ? std::ranges::any_of(Inputs{world_}.players(), reads) : reads(state().player);
    if (cursor().timer.running()) {
      if (edit_cursor().timer.advance(world_.time_scale(entity_))) pass_line();
    } else if (!is_read && !pass_line()) {
      end_dialogue(world_, entity_, false);
    }
  }

  /// Sets `node_` and `index_`, or else ends the dialogue.
  bool locate() {
    const DialogueFrame* frame = cursor().frames.empty() ? nullptr : &cursor().frames.back();
    if (frame && (!node_ || node_->name != frame->node)) node_ = program_.find_node(frame->node);
    const auto index = frame && node_ ? find_step(*node_, frame->step, frame->landmarks) : std::nullopt;
    if (!index) end_dialogue(world_, entity_, false);
    index_ = index.value_or(0);
    return index.has_value();
  }

  void go_to(std::uint32_t index) {
    index_ = index;
    if (!is_over()) edit_cursor().frames.back() = frame_at(*node_, index);
  }

  void perform(const Step& step) {
    const Scope within = scope();
    switch (step.kind) {
      case Kind::label: return;
      case Kind::go: return go_to(step.target);
      case Kind::gate:
        return is_open(step.items[0].gate, within) ? pass(world_, step.items[0].gate) : go_to(step.target);
      case Kind::line: return show_line(program_.lines[step.target], within);
      case Kind::options: return show_options(step.items, within);
      case Kind::variants:
        if (const Item* item = pick(step.items, within)) go_to(item->target);
        return;
      case Kind::members:
        if (const Item* item = pick(step.items, within)) enter(program_.nodes[item->target]);
        return;
      case Kind::evaluate: step.values[0].evaluate(within); return;
      case Kind::command: return command(*step.order, within);
      case Kind::host_command: return host_command(step, within);
      case Kind::jump:
      case Kind::detour: return transfer(step, within);
      case Kind::leave: return leave(1);
      case Kind::stop: return leave(cursor().frames.size());
      case Kind::saliency: world_.edit<DialogueRules>().saliency = static_cast<Saliency>(step.target); return;
    }
  }

  // Nodes.

  void note_cutscene() {
    edit_state().is_cutscene = std::ranges::any_of(cursor().frames, [this](const DialogueFrame& frame) {
      const Node* node = program_.find_node(frame.node);
      return node && node->is_cutscene;
    });
  }

  void enter(const Node& node) {
    if (is_over()) return;
    if (cursor().frames.size() > most_detours)
      return abandon(concat("detours lie more than ", most_detours, " deep at ", node.name, "; loop with a jump"));
    edit_cursor().frames.push_back(frame_at(node, 0));
    note_cutscene();
  }

  /// With no node to go to or back to, the dialogue is finished.
  void leave(std::size_t frames, const Node* next = nullptr) {
    List<Name> left;
    for (; frames > 0; --frames) {
      left.push_back(cursor().frames.back().node);
      if (const Node* node = program_.find_node(left.back())) count(world_, node->visits);
      edit_cursor().frames.pop_back();
    }
    next ? enter(*next) : note_cutscene();
    for (const Name node : left) {
      if (!is_over()) world_.fire(NodeVisited{entity_, node});
    }
    if (!is_over() && cursor().frames.empty()) end_dialogue(world_, entity_, true);
  }

  void transfer(const Step& step, const Scope& within) {
    const Datum title = step.values[0].evaluate(within);
    if (is_over()) return;
    const Node* node = program_.find_node(title.text.view());
    if (!node) return abandon(program_.why_no_node(title.text));
    step.kind == Kind::jump ? leave(cursor().frames.size(), node) : enter(*node);
  }

  // Lines and options.

  static SpokenLine spoken(const Line& line, const Scope& within) {
    SpokenLine made{line.id};
    for (const Expression& value : line.values) made.values.push_back(value.evaluate(within));
    return made;
  }

  /// A prompt also tells where it was made, so that an answer to one that a rollback has undone fits no other.
  void ask() {
    const std::uint64_t who = mix(entity_.index, entity_.generation), where = mix(node_->name.hash(), index_);
    edit_state().prompt = static_cast<std::uint32_t>(mix(mix(who, where), ++edit_cursor().prompts)) | 1;
  }

  void show_nothing() {
    RunningDialogue& running = edit_state();
    running.prompt = 0;
    running.line = {};
    running.options.clear();
  }

  void show_line(const Line& line, const Scope& within) {
    SpokenLine shown = spoken(line, within);
    if (is_over()) return;
    edit_state().line = shown;
    edit_cursor().timer = world_.timer(line.seconds);
    ask();
    world_.fire(LineShown{entity_, std::move(shown)});
  }

  void show_options(const std::vector<Item>& items, const Scope& within) {
    List<DialogueOption> options;
    for (const Item& item : items)
      options.push_back({spoken(program_.lines[item.line], within), is_open(item.gate, within)});
    if (is_over()) return;
    if (std::ranges::any_of(options, &DialogueOption::is_available)) {
      edit_state().options = options;
      ask();
    }
    world_.fire(OptionsShown{entity_, std::move(options)});
  }

  /// Its condition is tested again just before its branch runs, since another dialogue may have spent the gold.
  void follow_choice() {
    if (!is_live() || cursor().chosen == 0 || !locate()) return;
    const std::uint32_t option = cursor().chosen - 1;
    const Step& step = node_->steps[index_];
    if (step.kind != Kind::options || option >= math::min(step.items.size(), state().options.size()))
      return end_dialogue(world_, entity_, false);
    const Item& item = step.items[option];
    const bool holds = item.gate.draws ? count_of(world_, item.gate.once) == 0 : is_open(item.gate, scope());
    if (is_over()) return;
    edit_cursor().chosen = 0;
    if (!holds) {
      edit_state().options[option].is_available = false;
      if (std::ranges::none_of(state().options, &DialogueOption::is_available)) show_nothing();
      return;
    }
    SpokenLine line = state().options[option].line;
    pass(world_, item.gate);
    show_nothing();
    go_to(item.target);
    world_.fire(OptionChosen{entity_, option, std::move(line)});
  }

  // Commands.

  /// Null for one that was added with no word of whether it acts on `self`.
  const script::ActionNote* note_of(const BoundAction& action) const {
    const auto& notes = script::Vocabulary::of(world_.content()).action_notes;
    const auto found = std::ranges::find(notes, action.name, &script::ActionNote::action);
    return found != notes.end() ? &*found : nullptr;
  }

  /// Fades, waits and music belong where the dialogue now is, so its companion stands in for a `self` left behind.
  Entity doer_of(const BoundAction& action, Entity self) const {
    const script::ActionNote* note = cursor().travels ? note_of(action) : nullptr;
    const bool is_here = self && world_.level_of(self) == world_.level_of(entity_);
    return note && !note->is_for_entity && !is_here ? body_of(world_, cursor().companion) : self;
  }

  /// Of those whom it is for, the activator's player or else the first.
  std::optional<Player> lead() const {
    const auto is_in_it = [this](Player player) { return is_for(world_, entity_, state(), player); };
    if (!state().is_for_everyone) return state().player;
    if (const Player* own = owning_player(world_, state().activator); own && is_in_it(*own)) return *own;
    for (const Player player : Inputs{world_}.players()) {
      if (is_in_it(player)) return player;
    }
    return std::nullopt;
  }

  /// If the action takes its player to another level, the dialogue goes too.
  Status run(DialogueTask& task, const ActionCall& call) {
    const std::optional<Player> player = lead();
    const Level before = player ? world_.level_of(*player) : Level{};
    const List<parts::Takeover> taken = parts::takeovers_in(world_);
    const Status status = world_.game().actions.run(call, task.action);
    if (!is_over()) note_takeovers(world_, entity_, taken);
    if (player && !is_over() && world_.level_of(*player) != before) {
      edit_cursor().travels = true;
      edit_cursor().companion = *player;
      place_dialogue(world_, entity_);
    }
    return status;
  }

  /// Whether it is done by something that has frozen, so that waiting for it would hold the player for good.
  bool is_stranded(const DialogueTask& task) const {
    const script::ActionNote* note = world_.frozen(world_.level_of(task.target)) ? note_of(task.action) : nullptr;
    return note && note->is_for_entity;
  }

  void command(const script::Order& order, const Scope& within) {
    List<Entity> targets = order.targets(within);
    const script::Target& whom = order.target();
    if (targets.empty() && whom.kind == script::Target::Kind::self) targets = {Entity{}};
    if (targets.empty() && whom.kind == script::Target::Kind::name && !whom.may_be_missing)
      complain(within,
               concat("nothing in this level is called ", whom.name, "; write ", whom.name, "? if that may be so"));
    for (const Entity target : targets) {
      const auto can_go_on = [&] { return !is_over() && (!target || world_.alive(target)); };
      if (!can_go_on()) continue;
      for (BoundAction& action : order.bind(target, within)) {
        if (!can_go_on()) continue;
        const Entity doer = whom.kind == script::Target::Kind::self ? doer_of(action, target) : target;
        start_task({std::move(action), doer}, within.activator);
      }
    }
  }

  void start_task(DialogueTask task, Entity activator) {
    const Actions& actions = world_.game().actions;
    if (run(task, {world_, task.target, activator, true}) != Status::running) return;
    if (is_over()) return actions.halt({world_, task.target, activator, false}, task.action);
    edit_cursor().tasks.push_back(std::move(task));
    show_nothing();
  }

  void continue_tasks() {
    const Actions& actions = world_.game().actions;
    for (std::size_t i = 0; is_live() && i < cursor().tasks.size();) {
      DialogueTask task = cursor().tasks[i];
      const ActionCall call{world_, task.target, state().activator, false};
      if (task.target && (!world_.alive(task.target) || is_stranded(task))) {
        edit_cursor().tasks.erase(i);
        actions.halt(call, task.action);
      } else if (task.target && world_.time_scale(task.target) == 0) {
        ++i;
      } else if (const Status status = run(task, call); is_over()) {
        return;
      } else if (status == Status::running) {
        edit_cursor().tasks[i++] = std::move(task);
      } else {
        edit_cursor().tasks.erase(i);
      }
    }
  }

  void host_command(const Step& step, const Scope& within) {
    std::string text = step.around[0];
    for (std::size_t i = 0; i < step.values.size(); ++i)
      text += to_string(step.values[i].evaluate(within)) + step.around[i + 1];
    world_.fire(HostCommand{std::move(text)});
  }

  World& world_;
  const Program& program_;
  Entity entity_;
  const Node* node_ = nullptr;
  std::uint32_t index_ = 0;
};

}  // namespace

void run_dialogues(World& world) {
  List<Entity> all;
  for (const auto [dialogue] : world.query<Entity, With<RunningDialogue>>().everywhere()) all.push_back(dialogue);
  for (const Entity dialogue : all) Runner{world, dialogue}.tick();
}

}  // namespace orrery::yarn

namespace orrery {

bool continue_dialogue(World& world, Entity dialogue) { return yarn::Runner{world, dialogue}.pass_line(); }

bool choose_option(World& world, Entity dialogue, std::uint32_t option) {
  return yarn::Runner{world, dialogue}.choose(option);
}

}  // namespace orrery
