#include "orrery/content/content_loader.hpp"

#include <algorithm>
#include <map>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/needs.hpp"
#include "orrery/content/detail/replacement.hpp"
#include "orrery/content/detail/workshop.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

using namespace content;
using detail::FileStamp;
using detail::PieceKey;
using detail::Shelves;

namespace {

/// For a worker: loads pieces in a Content of its own, and returns all that it did not borrow.
std::vector<KeyedPiece> load_apart(const Shelves& lender, const std::set<PieceKey>& keys) {
  const Content own;
  Shelves& shelves = detail::shelves_of(own);
  shelves.borrow_from(lender, keys);
  for (const PieceKey key : keys) shelves.obtain(own, key);

  std::vector<KeyedPiece> loaded;
  for (std::uint32_t shelf = 0; shelf < shelves.by_type.size(); ++shelf) {
    for (auto& [name, piece] : shelves.by_type[shelf].pieces) {
      if (!piece.is_borrowed) loaded.push_back({{shelf, name}, {std::move(piece.loaded), std::move(piece.origin)}});
    }
  }
  return loaded;
}

/// `known` keeps the answers for the origins that many share.
bool has_any_of(const Shelves::Origin& origin, const std::set<FileStamp>& files,
                std::map<const Shelves::Origin*, bool>& known) {
  const auto [answer, is_new] = known.try_emplace(&origin);
  if (is_new) {
    answer->second =
        std::ranges::any_of(origin.files, [&](const FileStamp& file) { return files.contains(file); }) ||
        std::ranges::any_of(origin.parts, [&](const auto& part) { return has_any_of(*part, files, known); });
  }
  return answer->second;
}

}  // namespace

class ContentLoader::State final : public detail::Supplier {
 public:
  State(const Game& game, const LoaderOptions& options)
      : content_(game.content),
        shelves_(detail::shelves_of(content_)),
        folder_(Library::of(content_).folder),
        options_(options),
        workshop_(options.threads) {
    require(options.threads > 0, "a ContentLoader needs a thread");
    require(!shelves_.supplier, "a game can have only one ContentLoader at a time");
    shelves_.supplier = this;
    patience_ = duration_of(options_.patience_seconds);
  }
  State(const State&) = delete;
  ~State() { shelves_.supplier = nullptr; }

  void order(PieceKey key, bool is_urgent) override {
    const auto [entry, is_new] = orders_.try_emplace(key);
    if (is_new) {
      if (orders_.size() == 1 && arrivals_.empty()) progress_ = {};
      ++progress_.total;
      entry->second = post(key, is_urgent);
    }
    if (!is_urgent) return;
    workshop_.hurry(entry->second);
    const Clock::time_point deadline = Clock::now() + patience_;
    while (orders_.contains(key) && Clock::now() < deadline) workshop_.finish_jobs(deadline);
    patience_ = std::max(deadline - Clock::now(), Clock::duration{});
  }

  void await(PieceKey key) override {
    const auto entry = orders_.find(key);
    if (entry == orders_.end()) return;
    if (workshop_.cancel(entry->second)) return conclude(key);
    while (orders_.contains(key)) workshop_.finish_jobs(Clock::now() + duration_of(1));
  }

  void note_spawn(Name prefab, Entity root) override {
    if (!options_.watches) return;
    if (root.index >= spawned_.size()) spawned_.resize(root.index + std::size_t{1});
    spawned_[root.index] = {root, prefab};
  }

  std::optional<Reload> update(float seconds, Delegate<const World*()> find_world, bool may_change_simulation) {
    seconds_ += seconds;
    patience_ = duration_of(options_.patience_seconds);
    workshop_.finish_jobs();
    follow_arrivals();
    if (const auto now = static_cast<std::uint64_t>(seconds_); now != std::exchange(shelves_.now, now)) {
      prefetch_named_files();
      release_unused();
    }
    if (!is_watching_ && (must_look_ || (options_.watches && seconds_ >= watch_at_))) watch();
    if (!replacement_) return std::nullopt;

    const World* world = find_world();
    require(!world || &world->content() == &content_, "that world is of another game");
    Replacement replacement = *std::exchange(replacement_, std::nullopt);
    replacement.spawned = spawned_;
    replacement.may_change_simulation = may_change_simulation;
    is_watching_ = false;
    watched_.reset();
    // What a trial of the new content spawns is not to be noted.
    std::vector<Spawned> spawned = spawned_;
    Reload reload = replace_pieces(std::move(replacement), content_, world);
    spawned_ = std::move(spawned);
    return reload;
  }

  void look_now(float most_seconds) {
    const Clock::time_point deadline = Clock::now() + duration_of(most_seconds);
    for (must_look_ = true; is_behind() && !replacement_; workshop_.finish_jobs(deadline)) {
      if (!is_watching_) watch();
      if (Clock::now() >= deadline) return;
    }
  }

  bool is_behind() const { return must_look_ || (is_watching_ && trusts_first_look_); }

  std::vector<ContentLoader::Refusal> refusals() const {
    std::vector<ContentLoader::Refusal> all;
    each_origin([&](PieceKey key, const Shelves::Origin&) {
      if (const Errors& errors = shelves_.find(key)->refusal; !errors.empty()) all.push_back({key.name, errors});
    });
    std::ranges::sort(all, {}, [](const auto& each) { return each.piece.view(); });
    return all;
  }

  bool retry_refused() {
    bool has_any = false;
    each_origin([&](PieceKey key, const Shelves::Origin& origin) {
      Shelves::Piece& piece = *shelves_.find(key);
      const std::set<FileStamp> files = piece.refusal.empty() ? std::set<FileStamp>{} : origin.all_files();
      if (files.empty()) return;
      auto stale = std::make_shared<Shelves::Origin>(Shelves::Origin{origin.values, {files.begin(), files.end()}});
      ++stale->files.back().stamp;
      const std::scoped_lock lock{shelves_.mutex};
      piece.origin = std::move(stale);
      has_any = true;
    });
    if (has_any) watched_.reset();
    return has_any;
  }

  void release_replaced() {
    const auto stays = std::ranges::partition(shelves_.retired, &Shelves::Piece::is_first).begin();
    // Freeing a large map takes longer than a frame.
    workshop_.post(
        [old = std::vector(std::make_move_iterator(stays), std::make_move_iterator(shelves_.retired.end()))]() mutable {
          old.clear();
          return Workshop::Finish{[] {}};
        },
        false);
    shelves_.retired.erase(stays, shelves_.retired.end());
  }

  void prepare(const World& world, Level level) {
    named_ = {};
    prefetch_level(world, level, named_);
    prefetch_named_files();
  }

  void finish(float most_seconds) {
    const Clock::time_point deadline = Clock::now() + duration_of(most_seconds);
    for (follow_arrivals(); !orders_.empty() && Clock::now() < deadline; follow_arrivals())
      workshop_.finish_jobs(deadline);
  }

  /// Until they have been followed, more may be to come.
  LoadProgress progress() const { return {progress_.done, progress_.total + (arrivals_.empty() ? 0 : 1)}; }
  void forget_entities() { spawned_.clear(); }

 private:
  using Clock = Workshop::Clock;

  static Clock::duration duration_of(float seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>{seconds});
  }

  Workshop::Ticket post(PieceKey key, bool is_urgent) {
    return workshop_.post(
        [this, key, revision = shelves_.revision]() -> Workshop::Finish {
          return [this, key, revision, pieces = load_apart(shelves_, {key})]() mutable {
            // It may have borrowed what has been replaced since.
            if (revision != shelves_.revision) return void(orders_[key] = post(key, true));
            for (auto& [own_key, piece] : pieces) shelves_.put(own_key, std::move(piece));
            conclude(key);
          };
        },
        is_urgent);
  }

  void conclude(PieceKey key) {
    orders_.erase(key);
    ++progress_.done;
    arrivals_.push_back(key);
  }

  void follow_arrivals() {
    if (arrivals_.empty()) return;
    for (const PieceKey key : std::vector{arrivals_}) prefetch_named_by(content_, key, named_);
    prefetch_named_files();
    arrivals_.clear();
  }

  /// Those that are here already count as used, and so stay.
  void prefetch_named_files() const {
    for (const Name font : named_.fonts) content_.prefetch<FileBytes>(font);
    if (!options_.prefetch_sound) return;
    for (const Name sound : named_.sounds) options_.prefetch_sound(content_, sound, false);
    for (const Name stream : named_.streams) options_.prefetch_sound(content_, stream, true);
  }

  void release_unused() {
    std::vector<Shelves::Piece> released;  // Freed outside the lock.
    const std::scoped_lock lock{shelves_.mutex};
    for (Shelves::Shelf& shelf : shelves_.by_type) {
      for (auto each = shelf.pieces.begin(); shelf.is_releasable && each != shelf.pieces.end();) {
        Shelves::Piece& piece = each->second;
        if (piece.is_pinned || !piece.loaded || piece.loaded->use_count() > 1) piece.used_at = shelves_.now;
        if (static_cast<float>(shelves_.now - piece.used_at) <= options_.keep_seconds) {
          ++each;
          continue;
        }
        released.push_back(std::move(piece));
        each = shelf.pieces.erase(each);
        watched_.reset();
      }
    }
  }

  template <class Visit>
  void each_origin(Visit visit) const {
    for (std::uint32_t shelf = 0; shelf < shelves_.by_type.size(); ++shelf) {
      for (const auto& [name, piece] : shelves_.by_type[shelf].pieces) {
        if (piece.origin) visit(PieceKey{shelf, name}, *piece.origin);
      }
    }
  }

  /// Has a worker look at every file that some piece was made from.
  void watch() {
    if (std::exchange(pieces_when_watched_, shelves_.pieces_added) != shelves_.pieces_added || !watched_) {
      std::set<FileStamp> files;
      std::set<const Shelves::Origin*> seen;
      each_origin([&](PieceKey, const Shelves::Origin& origin) { origin.gather_files(files, seen); });
      watched_ = std::make_shared<const std::set<FileStamp>>(std::move(files));
    }
    is_watching_ = true;
    trusts_first_look_ = std::exchange(must_look_, false);
    workshop_.post(
        [this, files = watched_]() -> Workshop::Finish {
          Changes changes;
          for (const FileStamp& then : *files) {
            if (const std::uint64_t now = folder_.stamp(then.file); now != then.stamp) changes[then] = now;
          }
          return [this, found = std::move(changes)] { take_changes(found); };
        },
        true);
  }

  /// For each file as some piece saw it, its stamp now.
  using Changes = std::map<FileStamp, std::uint64_t>;

  void take_changes(const Changes& changes) {
    constexpr double seconds_between_looks = 0.15;
    watch_at_ = seconds_ + seconds_between_looks;
    // A file that is being written is left until two looks agree.
    std::set<FileStamp> settled;
    for (const auto& change : changes) {
      const auto last = last_changes_.find(change.first);
      if (trusts_first_look_ || (last != last_changes_.end() && *last == change)) settled.insert(change.first);
    }
    last_changes_ = changes;
    std::set<PieceKey> stale;
    if (!settled.empty()) {
      std::map<const Shelves::Origin*, bool> known;
      each_origin([&](PieceKey key, const Shelves::Origin& origin) {
        if (has_any_of(origin, settled, known)) stale.insert(key);
      });
    }
    is_watching_ = !stale.empty();
    if (stale.empty()) return;

    std::vector<Name> files;
    for (const FileStamp& file : settled) {
      if (files.empty() || files.back() != file.file) files.push_back(file.file);
    }
    std::ranges::sort(files, {}, &Name::view);
    workshop_.post(
        [this, stale, files]() -> Workshop::Finish {
          return [this, files, pieces = load_apart(shelves_, stale)]() mutable {
            replacement_ = {files, std::move(pieces)};
          };
        },
        true);
  }

  const Content& content_;
  Shelves& shelves_;
  const Folder& folder_;
  LoaderOptions options_;
  double seconds_ = 0;
  Clock::duration patience_{};  ///< What is left of this frame's.

  std::map<PieceKey, Workshop::Ticket> orders_;
  std::vector<PieceKey> arrivals_;
  LoadProgress progress_;
  NamedFiles named_;  ///< By the level, and by what has arrived since it was prepared.

  std::vector<Spawned> spawned_;
  std::shared_ptr<const std::set<FileStamp>> watched_;
  std::uint64_t pieces_when_watched_ = 0;
  Changes last_changes_;
  bool is_watching_ = false;  ///< A look, or the reload that it began, is under way.
  bool must_look_ = false, trusts_first_look_ = false;
  double watch_at_ = 0;
  std::optional<Replacement> replacement_;

  Workshop workshop_;  ///< Last, so that its threads end first.
};

ContentLoader::ContentLoader(const Game& game, const LoaderOptions& options)
    : state_(std::make_unique<State>(game, options)) {}
ContentLoader::~ContentLoader() = default;

void ContentLoader::prepare(const World& world, Level level) { state_->prepare(world, level); }
LoadProgress ContentLoader::progress() const { return state_->progress(); }
void ContentLoader::finish(float most_seconds) { state_->finish(most_seconds); }
void ContentLoader::forget_entities() { state_->forget_entities(); }

std::optional<Reload> ContentLoader::update(float seconds, const World& world, bool may_change_simulation) {
  return state_->update(seconds, [&world] { return &world; }, may_change_simulation);
}

std::optional<Reload> ContentLoader::update(float seconds, Delegate<const World*()> world) {
  return state_->update(seconds, world, true);
}

void ContentLoader::look_now(float most_seconds) { state_->look_now(most_seconds); }
bool ContentLoader::is_behind() const { return state_->is_behind(); }
std::vector<ContentLoader::Refusal> ContentLoader::refusals() const { return state_->refusals(); }
bool ContentLoader::retry_refused() { return state_->retry_refused(); }
void ContentLoader::release_replaced() { state_->release_replaced(); }

}  // namespace orrery
