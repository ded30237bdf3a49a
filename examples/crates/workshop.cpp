#include "workshop.hpp"

namespace crates {
namespace {

constexpr std::uint32_t proof_ticks_a_frame = 60;

/// A code has no spaces to wrap at.
std::string in_lines(std::string_view code) {
  constexpr std::size_t width = 44, most_lines = 4;
  std::string lines;
  for (std::size_t at = 0; at < code.size() && at < width * most_lines; at += width)
    lines += concat(at == 0 ? "" : "\n", code.substr(at, width));
  return code.size() > width * most_lines ? lines + "…" : lines;
}

}  // namespace

Workshop::Workshop(const Game& game, Menus& menus, const UserData& data) : game_(game), menus_(menus), data_(data) {
  for (const char* name : {"title", "pause"}) {
    menus.extend(name, [this](Ui& ui, const World& /*world*/) {
      if (ui.button("Your levels")) open_list();
    });
  }
  menus.screen("levels", [this](Ui& ui, const World& /*world*/) { show_list(ui); });
  menus.screen("level", [this](Ui& ui, const World& /*world*/) { show_level(ui); });
  menus.screen("builder", [this](Ui& ui, const World& world) { show_builder(ui, world); }, {.can_cancel = false});
  menus.screen("proof", [this](Ui& ui, const World& /*world*/) { show_proof(ui); });
  menus.hud([this](Ui& ui, const World& world) { watch(world, ui.canvas().frame_seconds()); });
}

void Workshop::tell(const Errors& errors) {
  notice_ = errors.empty() ? "" : to_string(errors.front());
  notice_seconds_ = 4;
  is_bad_news_ = true;
}

std::string Workshop::code_of(const LevelFile& level) const {
  if (level.is_imported()) return level.code();
  Result<edit::SharedLevel> shared = edit::read_level_code(game_, level_rules(), level.code());
  if (!shared || !is_same_level(*shared->level.as<Design>(), level.design())) return "";
  if (shared->is_from_another_version) return level.code();
  shared->level = Any{level.design()};  // It may have a new name.
  const Result<std::string> code = edit::write_level_code(game_, level_rules(), *shared);
  return code ? *code : "";
}

void Workshop::open_list() {
  entries_.clear();
  for (const Name map : LevelFile::all_in(folder())) {
    const LevelFile level{folder(), map};
    const std::string_view title = level.design().title;
    entries_.push_back({map, std::string{title.empty() ? map.view() : title},
                        !level.is_readable()     ? "Damaged"
                        : level.is_imported()    ? concat("Imported, par ", int{level.design().par})
                        : code_of(level).empty() ? "Not yet solved"
                                                 : "Ready to share"});
  }
  tell({});
  menus_.open("levels");
}

void Workshop::open_level(Name map) {
  // The one that is open keeps its history.
  if (!level_ || level_->name() != map || !level_->is_readable()) level_.emplace(folder(), map);
  level_->poll();
  is_deleting_ = false;
  open_list();
  tell(level_->errors());
  menus_.open("level");
}

void Workshop::import(std::string_view text) {
  Result<edit::SharedLevel> shared = edit::read_level_code(game_, level_rules(), text);
  if (!shared) return tell(shared.errors());
  prove(*std::move(shared), true);
}

void Workshop::play() {
  if (const std::string fault = fault_of(level_->design()); !fault.empty())
    return tell({{.message = concat("The level cannot be played: ", fault, '.')}});
  menus_.shown.is_in_play ? menus_.close_all() : menus_.new_game();
  menus_.send(level_->design());
  tell({});
}

void Workshop::prove(edit::SharedLevel shared, bool is_import) {
  proof_.emplace(game_, level_rules(), std::move(shared));
  is_importing_ = is_import;
  menus_.open("proof");
}

void Workshop::accept(const edit::Proof& proof) {
  const Result<std::string> code = edit::write_level_code(game_, level_rules(), proof.shared());
  if (!code) return tell(code.errors());
  if (is_importing_) {
    Design design = *proof.shared().level.as<Design>();
    // A par is what marks a level as imported, so one that solves itself gets one too.
    design.par = static_cast<std::uint8_t>(math::max<int>(proof.world().get<Attempt>().clicks, 1));
    const Result<Name> kept = LevelFile::keep(game_, folder(), design, *code);
    if (!kept) return tell(kept.errors());
    open_level(*kept);
  } else {
    level_->set_code(*code);
    tell(level_->errors());
  }
  if (!notice_.empty()) return;
  notice_ = is_importing_ ? "Its solution works. Can you match it?" : "Solved! Send this code to a friend.";
  is_bad_news_ = false;
}

void Workshop::watch(const World& world, float seconds) {
  const Outing* outing = world.find<Outing>();
  const Attempt& attempt = world.get<Attempt>();
  const bool is_visiting = outing && level_ && hash_value(outing->design) == hash_value(level_->design());
  const bool has_left = std::exchange(was_visiting_, is_visiting) && !outing;
  const bool has_won = !std::exchange(was_won_, attempt.won != Medal::none) && was_won_;
  if (has_won && is_visiting && !level_->is_imported()) {
    cleared_ = *outing;
    cheer_seconds_ = 1.2F;
  }
  if (!menus_.current().empty()) return;

  const MenuInput& input = menus_.shown.input;
  if (world.state<Mode>() == Mode::select && input.released && workshop_button.contains(input.pointer)) open_list();
  if (has_left) level_->is_imported() ? open_list() : (open_level(level_->name()), menus_.open("builder"));
  // The player may still be clicking, so no buttons come up at once.
  cheer_seconds_ -= seconds;
  if (!cleared_ || (cheer_seconds_ > 0 && !has_left)) return;
  const Outing cleared = *std::exchange(cleared_, std::nullopt);
  if (!level_ || !is_same_level(cleared.design, level_->design())) return;
  open_level(level_->name());
  if (cleared.shots.empty())
    return tell({{.message = "The crates fall off by themselves. Give them a place to stand."}});
  prove(shared_from(cleared), false);
}

void Workshop::show_list(Ui& ui) {
  ui.window("Your levels", {.width = 44}, [&] {
    const std::string pasted = ui.input().key == "v" ? ui.input().typed : "";
    if (pasted.size() > 1) import(pasted);
    ui.grid(2, [&] {
      if (ui.button("Paste a code")) import(menus_.clipboard());
      if (!ui.button("New level")) return;
      const Result<Name> made = LevelFile::make(game_, folder());
      if (!made) return tell(made.errors());
      open_level(*made);
      menus_.open("builder");
    });
    if (!notice_.empty()) ui.label(notice_, {.color = ui.theme.bad, .align = Align::center});
    Name chosen;
    ui.scroll("levels", 22, [&] {
      for (const Entry& entry : entries_) chosen = ui.entry(entry.title, entry.note) ? entry.map : chosen;
    });
    if (!chosen.empty()) open_level(chosen);
    if (ui.button("Back")) menus_.close();
  });
}

void Workshop::show_level(Ui& ui) {
  const bool is_own = !level_->is_imported() && level_->is_readable();
  const std::string code = code_of(*level_);
  std::string title{level_->design().title.view()};
  ui.window(is_own ? "Your level" : concat(' ', title, ' '), {.width = 44}, [&] {
    if (is_own && ui.text_field("Name", title, most_title_bytes)) {
      level_->set_title(title);
      tell(level_->errors());
    }
    const std::string_view plain = code.empty() && is_own ? "Clear it in a test, and it gets a code to share." : "";
    if (const std::string_view words = notice_.empty() ? plain : notice_; !words.empty()) {
      const Color color = notice_.empty() ? ui.theme.dim : is_bad_news_ ? ui.theme.bad : ui.theme.accent;
      ui.label(words, {.color = color, .align = Align::center});
    }
    if (!code.empty()) ui.label(in_lines(code), {.scale = 0.9F, .color = ui.theme.dim, .align = Align::center});
    ui.grid(is_own ? 3 : 2, [&] {
      if (is_own && ui.button("Build")) menus_.open("builder");
      if (ui.button(is_own ? "Test" : "Play", level_->is_readable())) play();
      ui.prefer_focus();
      if (!ui.button("Copy code", !code.empty())) return;
      is_bad_news_ = !menus_.copy_to_clipboard(code);
      notice_ = is_bad_news_ ? "The clipboard cannot be reached." : "Copied.";
    });
    ui.grid(2, [&] {
      if (ui.button(is_deleting_ ? "Yes, delete it" : "Delete") && std::exchange(is_deleting_, true)) {
        level_->discard();
        const Errors errors = level_->errors();
        level_.reset();
        open_list();
        tell(errors);
      }
      if (ui.button("Back") || ui.cancelled()) open_list();
    });
  });
}

void Workshop::show_builder(Ui& ui, const World& world) {
  const float seconds = ui.canvas().frame_seconds();
  poll_seconds_ -= seconds;
  notice_seconds_ -= seconds;
  if (poll_seconds_ < 0) {
    poll_seconds_ = 0.5F;
    level_->poll();
  }
  if (notice_seconds_ < 0 || !is_bad_news_) notice_.clear();
  if (!level_->is_readable()) return open_level(level_->name());
  const std::string words = level_->errors().empty() ? notice_ : "Not saved: " + to_string(level_->errors().front());
  const Builder::Wish wish = builder_.show(ui, world, *level_, words);
  if (wish == Builder::Wish::test) play();
  if (wish == Builder::Wish::menu) open_level(level_->name());
}

void Workshop::show_proof(Ui& ui) {
  ui.window("Checking the solution", {}, [&] {
    ui.bar("From a fresh start", proof_->progress(), 1);
    if (ui.button("Cancel")) menus_.close();
  });
  if (menus_.current() != "proof" || !proof_->run(proof_ticks_a_frame)) return;
  menus_.close();
  if (proof_->is_solved()) return accept(*proof_);
  tell(proof_->errors());
  if (!is_importing_) notice_ += " Test it again, without Undo.";
}

}  // namespace crates
