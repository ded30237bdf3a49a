#include "orrery/edit/workspace.hpp"

#include <algorithm>
#include <filesystem>

#include "orrery/archive/files.hpp"
#include "orrery/content/detail/folder.hpp"
#include "orrery/edit/detail/journal.hpp"

namespace orrery::edit {
namespace {

namespace fs = std::filesystem;

std::string_view view_of(const SharedText& text) { return text ? std::string_view{*text} : std::string_view{}; }
bool same(const SharedText& a, const SharedText& b) { return a == b || (a && b && *a == *b); }
std::uint64_t hash_of(const SharedText& text) { return text ? hash_bytes(text->data(), text->size()) | 1 : 0; }
Error error_in(Name file, std::string message) {
  return {.file = std::string{file.view()}, .message = std::move(message)};
}

}  // namespace

class Workspace::State {
 public:
  struct File {
    SharedText text, disk;
    std::uint64_t stamp = 0;  ///< Of `disk`.
    std::uint64_t base = 0;   ///< The hash of the disk's text that `text` was made from.
    bool is_unsaved = false, is_in_conflict = false;
  };
  /// Applying it turns it into its own undoing.
  struct Edit {
    Name file;
    Splices splices;
    bool exists = true;
  };
  struct Step {
    std::string label;
    std::vector<Edit> edits;  ///< The last is applied first.
  };

  State(const std::string& path, WorkspaceOptions options)
      : root(fs::absolute(path)), folder(path), journal(options.journal), on_change(std::move(options.on_change)) {}

  std::string path_of(Name name) const { return (root / name.view()).string(); }

  Result<SharedText> read_disk(Name name) const {
    return content::guarded(name, [&] {
      return folder.stamp(name) == 0 ? nullptr : std::make_shared<const std::string>(folder.read(name));
    });
  }

  Result<File*> open(Name name) {
    if (const auto found = files.find(name); found != files.end()) return &found->second;
    const std::uint64_t stamp = folder.stamp(name);
    const Result<SharedText> text = read_disk(name);
    if (!text) return text.errors();
    return &(files[name] = {*text, *text, stamp, hash_of(*text)});
  }

  void announce(Name name, File& file) {
    file.is_unsaved = !same(file.text, file.disk);
    if (!file.is_unsaved) settle(file);
    if (on_change) on_change(name, file.text, file.is_unsaved);
  }

  static void settle(File& file) {
    file.base = hash_of(file.disk);
    file.is_in_conflict = false;
  }

  void apply(Edit& edit) {
    File& file = files.at(edit.file);
    Splices back;
    std::string text = spliced(view_of(file.text), edit.splices, &back);
    const bool exists = std::exchange(edit.exists, file.text != nullptr);
    edit.splices = std::move(back);
    file.text = exists ? std::make_shared<const std::string>(std::move(text)) : nullptr;
    ++revision;
    announce(edit.file, file);
  }

  void add(const std::string& label, Edit edit, bool joins) {
    apply(edit);
    if (!joins || past.empty() || !future.empty()) past.push_back({label});
    past.back().edits.push_back(std::move(edit));
    future.clear();
  }

  void replace(const std::string& label, Name name, const SharedText& text, bool joins = false) {
    add(label, {name, difference(view_of(files.at(name).text), view_of(text)), text != nullptr}, joins);
  }

  bool take_step(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return false;
    Step& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    std::ranges::reverse(step.edits);
    for (Edit& edit : step.edits) apply(edit);
    keep_journal();
    return true;
  }

  Errors look_at_disk(Name name, File& file) {
    file.stamp = folder.stamp(name);
    const Result<SharedText> now = read_disk(name);
    if (!now || same(*now, file.disk)) return now.errors();
    file.disk = *now;
    if (file.is_unsaved) {
      file.is_in_conflict = hash_of(file.disk) != file.base;
      announce(name, file);
    } else {
      replace(concat("Reload ", name), name, *now);
    }
    return {};
  }

  Errors write(Name name, File& file) {
    // A stamp can miss a change, so the bytes are compared.
    if (Errors errors = look_at_disk(name, file); !errors.empty()) return errors;
    if (file.is_in_conflict)
      return {error_in(name, "another program has changed it too; choose which version to keep")};
    const fs::path path = path_of(name);
    std::error_code failure;
    if (file.text) {
      fs::create_directories(path.parent_path(), failure);
      if (Errors errors = write_file(path.string(), std::as_bytes(std::span{*file.text})); !errors.empty())
        return errors;
    } else if (fs::remove(path, failure); failure) {
      return {error_in(name, "cannot be removed: " + failure.message())};
    }
    file.disk = file.text;
    file.stamp = folder.stamp(name);
    announce(name, file);
    return {};
  }

  void recover() {
    for (const Journal::Entry& entry : journal.take_over()) {
      const Result<File*> file = open(entry.file);
      if (file && same((*file)->text, entry.text)) continue;
      File& opened = file ? **file : files[entry.file];
      replace("Recover unsaved work", entry.file, entry.text, !recovered.empty());
      opened.is_in_conflict = std::exchange(opened.base, entry.base) != entry.base;
      recovered.push_back(entry.file);
    }
    keep_journal();
  }

  std::vector<Name> files_with(bool File::* flag) const {
    std::vector<Name> names;
    for (const auto& [name, file] : files) {
      if (file.*flag) names.push_back(name);
    }
    std::ranges::sort(names, {}, &Name::view);
    return names;
  }

  void keep_journal() {
    std::vector<Journal::Entry> entries;
    for (const Name name : files_with(&File::is_unsaved)) entries.push_back({name, files[name].base, files[name].text});
    if (Errors errors = journal.keep(std::move(entries)); !errors.empty()) journal_errors = std::move(errors);
  }

  fs::path root;
  content::Folder folder;
  Journal journal;
  Errors journal_errors;
  decltype(WorkspaceOptions::on_change) on_change;
  std::map<Name, File> files;
  std::vector<Step> past, future;
  std::vector<Name> recovered;
  std::uint64_t revision = 0;
};

Workspace::Workspace(const std::string& folder, WorkspaceOptions options)
    : state_(std::make_unique<State>(folder, std::move(options))) {
  state_->recover();
}

Workspace::~Workspace() = default;

Result<SharedText> Workspace::read(Name file) {
  const Result<State::File*> opened = state_->open(file);
  if (!opened) return opened.errors();
  if (!(*opened)->text) return error_in(file, state_->folder.why_missing(file));
  return (*opened)->text;
}

void Workspace::change(const std::string& label, Name file, Splices splices, bool joins) {
  const auto found = state_->files.find(file);
  require(found != state_->files.end() && found->second.text, "a file must be read before it is changed");
  const std::string_view text = *found->second.text;
  std::erase_if(splices, [text](const Splice& splice) {
    return splice.at <= text.size() && splice.count == splice.text.size() &&
           text.substr(splice.at).starts_with(splice.text);
  });
  if (splices.empty()) return;
  state_->add(label, {file, std::move(splices)}, joins);
  state_->keep_journal();
}

Errors Workspace::create(const std::string& label, Name file, std::string text, bool joins) {
  const fs::path path{file.view()};
  if (!path.has_filename() || path.is_absolute() || content::resolve({}, file.view()) != file || *path.begin() == "..")
    return {error_in(file, "a new file needs a plain path within the project, such as maps/cave.tmx")};
  const Result<State::File*> opened = state_->open(file);
  if (!opened) return opened.errors();
  if ((*opened)->text) return {error_in(file, "there is a file of that name already")};
  state_->add(label, {file, {{0, 0, std::move(text)}}}, joins);
  state_->keep_journal();
  return {};
}

std::string Workspace::undo_label() const { return state_->past.empty() ? "" : state_->past.back().label; }
std::string Workspace::redo_label() const { return state_->future.empty() ? "" : state_->future.back().label; }
bool Workspace::undo() { return state_->take_step(state_->past, state_->future); }
bool Workspace::redo() { return state_->take_step(state_->future, state_->past); }
std::uint64_t Workspace::revision() const { return state_->revision; }
std::vector<Name> Workspace::unsaved() const { return state_->files_with(&State::File::is_unsaved); }
std::vector<Name> Workspace::conflicts() const { return state_->files_with(&State::File::is_in_conflict); }
const std::vector<Name>& Workspace::recovered() const { return state_->recovered; }

Errors Workspace::save() {
  Errors errors;
  for (const Name name : unsaved()) {
    for (Error& error : state_->write(name, state_->files.at(name))) errors.push_back(std::move(error));
  }
  state_->keep_journal();
  return errors;
}

void Workspace::discard() {
  bool joins = false;
  for (const Name name : unsaved())
    state_->replace("Discard the edits", name, state_->files.at(name).disk, std::exchange(joins, true));
  state_->keep_journal();
}

Errors Workspace::poll() {
  for (auto& [name, file] : state_->files) {
    // One that cannot be read now keeps the text that it had, and saving it reports why.
    if (state_->folder.stamp(name) != file.stamp) state_->look_at_disk(name, file);
  }
  state_->keep_journal();
  return std::exchange(state_->journal_errors, {});
}

void Workspace::resolve(Name file, Side keep) {
  const auto found = state_->files.find(file);
  if (found == state_->files.end() || !found->second.is_in_conflict) return;
  const SharedText mine = found->second.text;
  state_->replace(concat("Take the other program's ", file), file, found->second.disk);
  if (keep == Side::mine) state_->replace(concat("Keep the editor's ", file), file, mine);
  state_->keep_journal();
}

}  // namespace orrery::edit
