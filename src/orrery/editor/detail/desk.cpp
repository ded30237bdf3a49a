#include "orrery/editor/detail/desk.hpp"

#include <algorithm>

#include "orrery/app/detail/window/station.hpp"
#include "orrery/content/drafts.hpp"
#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/gui.hpp"
#include "orrery/editor/detail/labels.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/editor/detail/project_files.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/tabs.hpp"
#include "orrery/editor/detail/textures.hpp"
#include "orrery/editor/detail/widgets.hpp"

namespace orrery::editor {
namespace {

constexpr const char* change_of_play = "Change the running game";
/// How long a frame waits for an edit to load. Small files then never lag behind.
constexpr float content_patience_seconds = 0.006F;

/// Says which edits are undone together: those of one frame, and those of one widget for as long as it is held.
class Gesture {
 public:
  void begin_frame() {
    is_this_frame_ = false;
    if (widget_ != Gui::active_widget()) widget_ = 0;
  }
  bool joins(const std::string& label) {
    const bool goes_on = std::exchange(is_this_frame_, true) || (widget_ != 0 && label == label_);
    widget_ = Gui::active_widget();
    label_ = label;
    return goes_on;
  }
  bool is_held(std::string_view label) const { return widget_ != 0 && label == label_; }

 private:
  bool is_this_frame_ = false;
  unsigned widget_ = 0;
  std::string label_;
};

}  // namespace

struct Desk::State {
  explicit State(app::Station& station)
      : game(station.launch.game),
        showing(station, problems),
        files(station.launch.assets, {station.folder.unsaved_work(), [this](Name file, const edit::SharedText& text,
                                                                            bool) { follow_edit(file, text); }}) {}
  State(const State&) = delete;

  /// A saved file keeps its draft, or it would be loaded again for nothing.
  void follow_edit(Name file, const edit::SharedText& text) {
    if (const auto [entry, is_new] = drafts.try_emplace(file, text);
        !is_new && std::exchange(entry->second, text) == text)
      return;
    set_draft(game, file, text);
    showing.note_edit();
    if (std::ranges::binary_search(all_files, file.view()) != (text != nullptr)) list_files();
  }

  void list_files() {
    const auto start = Tape::Clock::now();
    if (std::vector<std::string> now = files_of(game.content); now != all_files) {
      if (!std::exchange(all_files, std::move(now)).empty()) note_other_files(game);
    }
    seconds_to_list = 1.5F + 200 * std::chrono::duration<float>(Tape::Clock::now() - start).count();
  }

  /// Whether the next thing to undo, or to redo, is a change to the running game.
  bool undoes_play() const {
    return showing.play && showing.play->can_undo() && revision_at_play_change == files.revision();
  }
  bool redoes_play() const {
    return showing.play && showing.play->can_redo() && revision_at_play_change == files.revision();
  }

  const Game& game;
  Problems problems;
  Showing showing;
  Brush brush;
  Tabs tabs;
  Textures textures;
  Gesture gesture;
  std::map<Name, edit::SharedText> drafts;
  std::vector<std::string> all_files;
  std::uint64_t revision_at_play_change = 0;
  float seconds_to_poll = 0, seconds_to_list = 0, seconds_idle = 0, message_seconds = 0;
  std::string message;
  Color message_color;
  edit::Workspace files;  ///< Last, since it tells the others of recovered work as it is made.
};

Desk::Desk(app::Station& owner)
    : state_(std::make_unique<State>(owner)),
      station(owner),
      game(owner.launch.game),
      window(owner.screen.window),
      files(state_->files),
      showing(state_->showing),
      problems(state_->problems),
      brush(state_->brush),
      tabs(state_->tabs) {
  state_->list_files();
  tabs.add_all(*this);
}

Desk::~Desk() = default;

void Desk::begin_frame(float since_last) {
  State& state = *state_;
  seconds = since_last;
  state.message_seconds -= seconds;
  state.gesture.begin_frame();
  state.textures.begin_frame();
  const bool is_dragging = Gui::active_widget() != 0 && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  state.seconds_to_list -= seconds;
  if (state.seconds_to_list <= 0 && !is_dragging) state.list_files();
  state.seconds_to_poll -= seconds;
  if (state.seconds_to_poll <= 0) {
    state.seconds_to_poll = 0.2F;
    const std::uint64_t before = files.revision();
    complain(files.poll());
    if (files.revision() != before) say(files.undo_label() + ": another program has changed it");
  }

  const bool holds_world = is_playing() ? state.gesture.is_held(change_of_play) : is_dragging;
  showing.update(seconds, content_patience_seconds, holds_world);
  if (std::exchange(showing.is_cut_short, false))
    say("Only the ticks since the last change by hand can be played again");
  state.seconds_idle = Gui::active_widget() != 0 || showing.is_behind() ? 0 : state.seconds_idle + seconds;
  const bool is_running = showing.watched || (showing.play && !showing.play->is_paused);
  if (problems.is_stale() && problems.checks_quickly() && state.seconds_idle > 0.4F && !is_running)
    problems.check(game);
}

void Desk::put_away() {
  const std::vector<Name> unsaved = files.unsaved();
  std::erase_if(state_->drafts, [&](const auto& draft) {
    const bool is_saved = std::ranges::count(unsaved, draft.first) == 0;
    if (is_saved) drop_draft(game, draft.first);
    return is_saved;
  });
  station.shell.is_covered = false;
}

const World& Desk::world() const { return showing.world(); }
Level Desk::level() const { return showing.level(); }
bool Desk::is_playing() const { return showing.is_playing(); }
bool Desk::game_has_keys() const { return !station.shell.is_covered; }
std::uint64_t Desk::world_revision() const { return showing.revision(); }
Name Desk::map() const { return showing.is_prefab() ? Name{} : showing.file(); }

std::span<const Entity> Desk::selection() const { return showing.selection.entities(); }
Entity Desk::selected() const { return selection().empty() ? Entity{} : selection()[0]; }
void Desk::select(Entity entity) {
  showing.selection.set(world(), entity ? std::vector{entity} : std::vector<Entity>{});
}
std::string Desk::label_of(Entity entity) const { return editor::label_of(world(), entity); }

void Desk::pick(std::function<void(Entity)> take) {
  brush.picker = std::move(take);
  tabs.show("Scene");
}

void Desk::paint_on(std::size_t layer) {
  brush.layer = layer;
  if (!brush.lays_tiles()) brush.tool = Tool::paint;
  tabs.show("Scene");
}

const std::vector<std::string>& Desk::all_files() const { return state_->all_files; }

std::vector<std::string> Desk::files_ending(std::string_view ending) const {
  std::vector<std::string> found;
  for (const std::string_view file : all_files()) {
    if (file.size() >= ending.size() && matches(file.substr(file.size() - ending.size()), ending))
      found.emplace_back(file);
  }
  return found;
}

void Desk::open(Name file, int line) { tabs.open(*this, file, line); }
void Desk::open_as_text(Name file, int line) { tabs.open(*this, file, line, "Text"); }

bool Desk::change(const std::string& label, Name file, const Result<edit::Splices>& splices) {
  const Result<edit::SharedText> text = files.read(file);
  complain(text ? splices.errors() : text.errors());
  if (!text || !splices) return false;
  const Gesture before = state_->gesture;
  const std::uint64_t revision = files.revision();
  files.change(label, file, *splices, state_->gesture.joins(label));
  if (files.revision() == revision) state_->gesture = before;
  return true;
}

bool Desk::change_map(const std::string& label, Name map, Delegate<Result<edit::Splices>(const edit::MapFile&)> make) {
  const Result<edit::SharedText> text = files.read(map);
  if (!is_tiled_map(game.content, map)) {
    complain({{.file = concat(map), .message = "only Tiled's maps can be changed here; use this one's own editor"}});
    return false;
  }
  const Result<edit::MapFile> parsed = text ? edit::MapFile::parse(**text, map, &game.content) : text.errors();
  return change(label, map, parsed ? make(*parsed) : parsed.errors());
}

bool Desk::create(const std::string& label, Name file, std::string text) {
  const Gesture before = state_->gesture;
  const Errors errors = files.create(label, file, std::move(text), state_->gesture.joins(label));
  if (!errors.empty()) state_->gesture = before;
  complain(errors);
  return errors.empty();
}

bool Desk::change_play(const std::function<void(World&)>& how) try {
  require(showing.play != nullptr, "a match cannot be changed from outside");
  showing.play->change(how, state_->gesture.joins(change_of_play));
  showing.selection.follow(world());
  state_->revision_at_play_change = files.revision();
  return true;
} catch (const Fault& fault) {
  complain({{.message = fault.what()}});
  return false;
}

std::string Desk::undo_label() const { return state_->undoes_play() ? change_of_play : files.undo_label(); }
std::string Desk::redo_label() const { return state_->redoes_play() ? change_of_play : files.redo_label(); }

void Desk::undo() {
  say(undo_label().empty() ? "There is nothing to undo" : "Undone: " + undo_label());
  state_->undoes_play() ? showing.play->undo() : void(files.undo());
  showing.selection.follow(world());
}

void Desk::redo() {
  say(redo_label().empty() ? "There is nothing to redo" : "Redone: " + redo_label());
  state_->redoes_play() ? showing.play->redo() : void(files.redo());
  showing.selection.follow(world());
}

void Desk::say(std::string message) {
  state_->message = std::move(message);
  state_->message_color = ink::text;
  state_->message_seconds = 6;
}

void Desk::complain(const Errors& errors) {
  if (errors.empty()) return;
  say(to_string(errors));
  state_->message_color = ink::bad;
  state_->message_seconds = 15;
}

const std::string& Desk::message() const { return state_->message; }

void Desk::draw_message() const {
  const std::string_view message = state_->message_seconds > 0 ? std::string_view{state_->message} : "";
  text(message.substr(0, message.find('\n')), state_->message_color);
  if (message.empty()) return;
  mark(concat("message ", message));
  tip(message);
}

Desk::Texture Desk::texture(Name image) { return state_->textures.of(game.content, image); }

}  // namespace orrery::editor
