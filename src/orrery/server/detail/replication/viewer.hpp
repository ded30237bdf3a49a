#pragma once

#include "orrery/server/detail/replication/cue_board.hpp"
#include "orrery/server/detail/replication/glossary.hpp"

namespace orrery::replication {

/// What a round has for one client.
struct Outlook {
  Level level;
  Entity body;
  bool is_seated = false;
  std::vector<Entity> own;                       ///< Parents first.
  std::span<const detail::Revelation> revealed;  ///< By entity.
  Consumption consumed;
};

/// The working memory of the client whose turn it is.
struct Workbench {
  /// An entity that it sees more of than others do.
  struct Wish {
    Entity entity;
    bool is_own = false;
    std::span<const detail::Revelation> revealed{};
  };

  /// A message to write: about a slot, or else of an entity that has none yet.
  struct Task {
    float urgency = 0;
    std::uint32_t order = 0;
    Slot slot = 0;
    Entity newcomer{};
  };

  /// A bulky part to send in pieces.
  struct Large {
    Round filled = 0;
    Slot slot = 0;
    const Layout* part = nullptr;
  };

  /// A record to write.
  struct Mover {
    Slot slot = 0;
    std::uint32_t rank = 0;
  };

  std::vector<Wish> wishes;
  std::vector<Slot> referrers;
  std::vector<Task> tasks;
  std::vector<Large> large;
  std::vector<Mover> movers, ranked;
  std::vector<std::uint64_t> chosen;  ///< A bit for each slot.
  std::vector<std::uint32_t> notices;
  BitWriter message, pieces, packet, record;
};

/// One client, as the server knows it: what it has been told, and what it has acknowledged.
class Viewer final : ValueWriter {
 public:
  using Sender = Delegate<void(ByteView)>;

  struct Shared {
    Survey survey;
    CueBoard cues;
    Workbench bench;
    double bytes_a_round = 0;
    std::size_t header_bytes = 0;
    Round turns = 1;  ///< Each client is sent to in one of so many rounds.
  };

  Viewer(Shared& shared, Player player);
  Viewer(const Viewer&) = delete;

  /// Nothing is sent to it until it has said which it is.
  std::uint32_t visit = 0;

  void note(const Receipt& receipt);
  std::int64_t latest_packet() const { return packets_; }
  void charge(std::size_t bytes) { credit_ -= static_cast<double>(bytes); }
  /// It will get it exactly once.
  void give(const Any& cue);
  /// Whether so much is waiting for it that some has had to be dropped.
  bool is_swamped() const { return is_swamped_; }
  void translate(Any& command) const;

  void send(const Outlook& outlook, Sender send);

 private:
  /// What the client has of a bulky part.
  struct Fill {
    Round round = 0;
    std::uint64_t signature = 0;
  };

  struct Known {
    Entity entity;
    Packed* packed = nullptr;  ///< Null while the slot is free.
    /// The client has it as of `base`, or will have, and perhaps as of `sent`.
    Round base = 0, sent = 0, filled = 0, waiting_since = 0;
    std::uint64_t in_flight = 0;  ///< A bit for each of `flights_` with a record of it.
    std::uint64_t told_at = 0;    ///< Where the latest message with its numbers ends.
    std::uint64_t signature = 0;  ///< Of what the references of its flat parts came to.
    Standing standing;
    bool needs_telling = false, has_referred = false, is_player = false;
  };

  /// The rest of that, which a round seldom needs.
  struct Told {
    const Shape* shape = nullptr;
    std::uint32_t generation = 0;
    std::vector<Fill> fills;
    std::unique_ptr<Packed> own;
  };

  struct Flight {
    Round round = 0;
    bool is_open = false;
  };

  /// An `entity` message that is going in pieces.
  struct Bulk {
    Slot slot = 0;
    const Layout* part = nullptr;
    Bytes bytes{};
    std::size_t sent = 0;
  };

  /// The same box, and its copies across the edges of a level that wraps.
  struct Areas {
    std::array<Box, 4> boxes;
    std::size_t count = 0;

    std::span<const Box> all() const { return std::span{boxes}.first(count); }
    bool meet(const Box& box) const;
  };

  static constexpr std::size_t flight_count = 64, most_packets_a_round = 4;
  static constexpr Slot no_slot = UINT32_MAX;
  /// Urgencies. A scene needs all that has the last or more.
  static constexpr float own_urgency = 1e9F, scene_urgency = 1e8F;

  // viewer_sight.cpp: what it is to be told.
  void look();
  void aim();
  void gather_wishes();
  const Workbench::Wish* wish_for(const Spot& spot, Entity entity) const;
  /// False if the client is not to see it.
  bool follow(Slot slot, const Areas& areas);
  void use(Known& known, Packed& packed);
  void settle(Known& known);
  void classify(Slot slot);
  void find_newcomers();
  float nearness(const Box& box) const;
  float urgency(Known& known);

  // viewer_messages.cpp: the stream.
  void write_messages(std::size_t share, std::size_t room);
  void start(Message kind);
  void finish();
  void stamp();
  void enter_level();
  void forget(Slot slot);
  void introduce(Entity entity);
  void tell(Slot slot);
  void put_flat_parts(Slot slot);
  void reshape_fills(Slot slot);
  void put_fill(Slot slot, std::size_t part);
  bool is_fill_due(Slot slot, std::size_t part);
  static bool is_large(const Packed& packed, std::size_t part);
  void queue_large(Slot slot, std::size_t part);
  void write_pieces(std::size_t until);
  void write_cues(std::size_t room);
  void write_cue(const Layout& layout, const Any& value, bool is_certain);
  std::uint64_t signature_of(const Packed& packed, std::size_t first_part, std::size_t end_part);
  std::uint64_t flat_signature(const Packed& packed);
  Slot slot_of(Entity entity);
  std::uint64_t to_wire(const Leaf& leaf, std::uint64_t value) override;
  std::uint32_t id_of(const Layout& layout) override { return glossary_.id_of(layout); }

  // viewer.cpp: the packets.
  void close_flight(std::int64_t packet, bool was_received);
  void rank_movers();
  void write_packet(std::size_t room);
  std::size_t choose_records(std::size_t bits);
  void put_records(std::size_t count);
  Round client_round() const { return survey_.round() - first_round_ + 1; }

  Shared& shared_;
  Survey& survey_;
  Workbench& bench_;
  Player player_;
  const Outlook* outlook_ = nullptr;
  std::uint64_t turn_ = 0;

  Level level_;
  Name level_name_;
  bool has_scene_ = false;
  Vec2 centre_;
  Areas seen_, kept_;
  std::vector<Known> known_;
  std::vector<Told> told_;
  std::vector<Slot> free_slots_;

  OutStream stream_;
  Glossary glossary_{stream_};
  Bulk bulk_;
  List<Any> own_cues_;
  bool is_swamped_ = false;
  Round first_round_ = 0, served_round_ = 0, credited_round_ = 0, stamped_round_ = 0, longest_wait_ = 0;
  std::uint64_t tick_offset_ = 0;

  double credit_ = 0;
  std::int64_t packets_ = 0, oldest_open_ = 1;
  std::array<Flight, flight_count> flights_{};
  std::uint64_t received_ = 0, lost_ = 0;  ///< The flights that have closed since the last look.
};

}  // namespace orrery::replication
