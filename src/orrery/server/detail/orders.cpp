#include "orrery/server/detail/orders.hpp"

#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/hub.hpp"

namespace orrery::serving {
namespace {

constexpr double poll_seconds = 0.2;

class Orders : public Desk {
 public:
  explicit Orders(Hub& hub) : hub_(hub) {}

  void update() override {
    if (is_asking_ || hub_.now < next_at_) return;
    is_asking_ = true;
    next_at_ = hub_.now + poll_seconds;
    hub_.database->ask(
        [this, server = hub_.server](Sql& sql) -> Database::Sequel {
          return [this, rows = sql.rows("SELECT id, kind, target, sender, words FROM orders WHERE server = $1 "
                                        "ORDER BY place, id LIMIT 256",
                                        {server})] { take(rows); };
        },
        [this] { is_asking_ = false; });
  }

 private:
  /// They are deleted only once they are done, and before the next question, so none is lost or done twice.
  void take(const std::vector<SqlRow>& rows) {
    is_asking_ = false;
    if (rows.empty()) return;
    hub_.database->insist([rows](Sql& sql) {
      sql.transaction([&] {
        for (const SqlRow& row : rows) sql.change("DELETE FROM orders WHERE id = $1", {row.integer(0)});
      });
      return Database::Sequel{};
    });
    for (const SqlRow& row : rows) carry_out({row.text(1), row.text(2), row.text(3), row.text(4)});
  }

  void carry_out(const Order& order) {
    if (order.kind == Order::whisper) {
      for (Caller* caller : hub_.callers()) {
        if (caller->character != order.target || !caller->hearing_whispers.spend(hub_.now)) continue;
        return hub_.send(caller->connection, Any{ChatLine{ChatKind::whisper, order.sender, order.words}});
      }
    } else if (order.kind == Order::announce) {
      hub_.log.info("announced", {{"text", order.words}});
      const Any line{ChatLine{ChatKind::announcement, {}, order.words}};
      for (const Caller* caller : hub_.callers()) {
        if (!caller->character.empty()) hub_.send(caller->connection, line);
      }
    } else if (order.kind == Order::kick) {
      for (const Caller* caller : hub_.callers()) {
        if (concat(caller->account) != order.target) continue;
        hub_.log.info("kicked", {{"account", caller->account_name}, {"why", order.words}});
        return hub_.dismiss(caller->connection, order.words);
      }
    } else if (order.kind == Order::stop) {
      hub_.log.info("told_to_stop");
      hub_.is_stopping = true;
    }
  }

  Hub& hub_;
  double next_at_ = 0;
  bool is_asking_ = false;
};

}  // namespace

bool leave_order(Sql& sql, std::int64_t server, const Order& order) {
  return sql.change(
             "INSERT INTO orders (id, server, place, kind, target, sender, words) "
             "SELECT $1, id, (SELECT coalesce(max(place), 0) + 1 FROM orders WHERE server = $2), $3, $4, $5, $6 "
             "FROM servers WHERE id = $2",
             {new_id(), server, order.kind, order.target, order.sender, order.words}) == 1;
}

bool forward_whisper(Sql& sql, const std::string& from, const std::string& to, const std::string& text) {
  const std::vector<SqlRow> rows =
      sql.rows("SELECT server, name FROM characters WHERE name_key = $1 AND server IS NOT NULL", {name_key(to)});
  return !rows.empty() && leave_order(sql, rows[0].integer(0), {Order::whisper, rows[0].text(1), from, text});
}

std::unique_ptr<Desk> open_orders(Hub& hub) { return std::make_unique<Orders>(hub); }

}  // namespace orrery::serving
