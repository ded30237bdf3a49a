#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

#include "orrery/core/math.hpp"
#include "orrery/world/detail/loop.hpp"

namespace orrery {

/// In a Query: only entities that have a T. It gives no value.
template <class T>
struct With {};
/// In a Query: only entities that have no T. It gives no value.
template <class T>
struct Without {};

namespace detail {

/// How a query treats one of its terms. `Item` is what a loop gets for it, and `Stored` is what its column holds.
template <class T>
struct TermTraits {
  static_assert(!std::is_reference_v<T>, "a Query's terms have no &: write Query<T> to write a T, or Query<const T>");
  using Stored = T;
  using Item = T&;
  static constexpr Access access = std::is_const_v<T> ? Access::read : Access::write;
  static const TypeInfo& type() { return component_type<std::remove_const_t<T>>(); }
  static Item item(Stored* column, std::size_t row) { return column[std::is_empty_v<T> ? 0 : row]; }
};
template <class T>
struct TermTraits<T*> : TermTraits<T> {
  using Item = T*;
  static constexpr Access access = std::is_const_v<T> ? Access::read_if_present : Access::write_if_present;
  static Item item(T* column, std::size_t row) { return column ? &TermTraits<T>::item(column, row) : nullptr; }
};
template <>
struct TermTraits<Entity> {
  using Stored = const Entity;
  using Item = Entity;
  static constexpr Access access = Access::read;
  static const TypeInfo& type() { return type_of<Entity>(); }
  static Item item(const Entity* column, std::size_t row) { return column[row]; }
};
template <>
struct TermTraits<const Entity> : TermTraits<Entity> {};
template <class T>
struct TermTraits<With<T>> : TermTraits<const T> {
  static constexpr Access access = Access::present;
};
template <class T>
struct TermTraits<Without<T>> : TermTraits<const T> {
  static constexpr Access access = Access::absent;
};

/// Pointers into one block, for the terms that give values. `position` is where each stands among all the terms.
template <class Positions, class... Terms>
struct Columns;

template <std::size_t... position, class... Terms>
struct Columns<std::index_sequence<position...>, Terms...> {
  using Items = std::tuple<typename TermTraits<Terms>::Item...>;

  /// Returns the row of the block that is now row 0. `term_count` includes the terms that give no value.
  std::uint32_t point_at(Pass pass, Run run, std::size_t term_count) {
    if constexpr ((std::is_pointer_v<Terms> || ...)) {
      // The loop may have given the entity an optional component, or taken one away. Such a run has only one row.
      if (run.block->disturbed) [[unlikely]] {
        ((values[position] = pass.locate(run, position)), ...);
        return run.row;
      }
    }
    [[maybe_unused]] const std::uint32_t* columns = pass.columns() + run.match * term_count;
    ((values[position] =
          std::is_pointer_v<Terms> && columns[position] == 0 ? nullptr : run.block->spans[columns[position]].values),
     ...);
    return 0;
  }
  template <class Function>
  decltype(auto) call(Function& function, [[maybe_unused]] std::size_t row) const {
    return function(TermTraits<Terms>::item(column<Terms>(position), row)...);
  }
  Items items([[maybe_unused]] std::size_t row) const {
    return {TermTraits<Terms>::item(column<Terms>(position), row)...};
  }
  template <class Function>
  void call_with_spans(Function& function, std::size_t row, std::size_t count) const {
    function((values[position] ? std::span{column<Terms>(position) + row, count}
                               : std::span<typename TermTraits<Terms>::Stored>{})...);
  }

  template <class Term>
  auto* column(std::size_t index) const {
    return static_cast<typename TermTraits<Term>::Stored*>(values[index]);
  }

  static constexpr std::size_t end_position() {
    std::size_t end = 1;
    ((end = position + 1), ...);
    return end;
  }

  void* values[end_position()] = {};
};

/// Drops With and Without from a list of terms.
template <std::size_t next, class Kept, class... Terms>
struct ValueTerms {
  using Type = Kept;
};
template <std::size_t next, std::size_t... position, class... Kept, class Term, class... Rest>
struct ValueTerms<next, Columns<std::index_sequence<position...>, Kept...>, Term, Rest...>
    : ValueTerms<
          next + 1,
          std::conditional_t<TermTraits<Term>::access == Access::present || TermTraits<Term>::access == Access::absent,
                             Columns<std::index_sequence<position...>, Kept...>,
                             Columns<std::index_sequence<position..., next>, Kept..., Term>>,
          Rest...> {};

}  // namespace detail

/// The entities that have a set of components. Take one as a system's parameter, or from `World::query`:
///
///     for (auto [entity, health, shield] : world.query<Entity, Health, const Shield*, Without<Ghost>>()) ...
///
/// `T` writes and `const T` reads; prefer the second, since snapshots copy all that a loop could have written. `T*` is
/// optional, and null where absent. The order depends only on the state.
///
/// Anything may be done to the world inside a loop, and lookups by id see it at once. Queries pass over an entity that
/// is destroyed or stops matching, and meet those that are new or start to match once the outermost loop has ended.
template <class... Terms>
class Query {
  using Columns = typename detail::ValueTerms<0, detail::Columns<std::index_sequence<>>, Terms...>::Type;

 public:
  static constexpr bool is_read_only = ((detail::TermTraits<Terms>::access != detail::Access::write &&
                                         detail::TermTraits<Terms>::access != detail::Access::write_if_present) &&
                                        ...);

  class Iterator {
   public:
    typename Columns::Items operator*() const { return columns_.items(row_); }
    Iterator& operator++() {
      if (++row_ >= static_cast<std::size_t>(block_->limit)) [[unlikely]] {
        enter(loop_.pass().seek(match_, block_->first_row + skipped_ + static_cast<std::uint32_t>(row_)));
      }
      return *this;
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return block_ == nullptr; }

   private:
    friend Query;
    explicit Iterator(const detail::Scope& scope) : loop_(scope, term_list()) { enter(loop_.pass().seek(0, 0)); }

    void enter(detail::Run run) {
      block_ = run.block;
      match_ = run.match;
      skipped_ = block_ ? columns_.point_at(loop_.pass(), run, sizeof...(Terms)) : 0;
      row_ = run.row - skipped_;
    }

    detail::Loop loop_;
    const detail::Block* block_ = nullptr;
    std::uint32_t match_ = 0;
    std::uint32_t skipped_ = 0;
    std::size_t row_ = 0;
    Columns columns_;
  };

  Iterator begin() const { return Iterator{scope_}; }
  std::default_sentinel_t end() const { return {}; }

  /// Calls `function` with each entity's values.
  template <class Function>
  void each(Function function) const {
    walk([&function](const Columns& columns, const detail::Block& block, std::size_t row) {
      do {
        columns.call(function, row);
      } while (++row < static_cast<std::size_t>(block.limit));
      return row;
    });
  }

  /// Calls `function` with a std::span for each value, of up to 256 entities at a time. An absent optional component
  /// gives an empty span. Name tags with `With`, since they have no values to span.
  template <class Function>
  void each_span(Function function) const {
    walk([&function](const Columns& columns, const detail::Block& block, std::size_t row) {
      const std::size_t end = math::max(row + 1, static_cast<std::size_t>(block.limit));
      columns.call_with_spans(function, row, end - row);
      return end;
    });
  }

  /// Only one level, frozen or not.
  Query in(Level level) const { return with_reach(detail::Scope::Reach::one_level, level); }
  /// Frozen levels too.
  Query everywhere() const { return with_reach(detail::Scope::Reach::everywhere, {}); }

  std::size_t size() const { return detail::Loop{scope_, term_list()}.pass().count(); }
  bool empty() const { return size() == 0; }
  /// The entities that match, but that the query will not meet until the running loop has ended. None outside a loop.
  List<Entity> pending() const { return detail::Loop{scope_, term_list()}.pass().pending(); }

  /// A key for caches. It changes whenever the entities or the values that the query gives may have, by a write or a
  /// restore, and never comes back for other ones. It is not state: never let it reach the world.
  /// A write by id counts when `edit` is called, so one through a reference from before this call goes unseen.
  std::uint64_t version() const { return detail::Loop{scope_, term_list()}.pass().version(); }
  /// Adds to a survey, for the engine's own caches.
  void survey(detail::Survey& into) const { detail::Loop{scope_, term_list()}.pass().survey(into); }

 private:
  friend class World;
  Query(detail::Storage& storage, const detail::WorldLevels& levels) : scope_{&storage, &levels} {}

  static const detail::TermList& term_list() {
    static const detail::TermList terms{std::initializer_list<detail::Term>{
        {&detail::TermTraits<Terms>::type(), detail::TermTraits<Terms>::access}...}};
    return terms;
  }

  Query with_reach(detail::Scope::Reach reach, Level level) const {
    Query narrowed = *this;
    narrowed.scope_.reach = reach;
    narrowed.scope_.level = level;
    return narrowed;
  }

  /// `visit` handles a run, and returns the row at which it stopped.
  template <class Visit>
  void walk(Visit visit) const {
    const detail::Loop loop{scope_, term_list()};
    const detail::Pass pass = loop.pass();
    for (detail::Run run = pass.seek(0, 0); run.block;) {
      Columns columns;
      const std::uint32_t skipped = columns.point_at(pass, run, sizeof...(Terms));
      const auto end = static_cast<std::uint32_t>(visit(columns, *run.block, run.row - skipped));
      run = pass.seek(run.match, run.block->first_row + skipped + end);
    }
  }

  detail::Scope scope_;
};

}  // namespace orrery
