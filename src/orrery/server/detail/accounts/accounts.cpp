#include <map>

#include "orrery/archive/serialize.hpp"
#include "orrery/net/detail/throttle.hpp"
#include "orrery/server/detail/accounts/account_rows.hpp"
#include "orrery/server/detail/accounts/hasher.hpp"
#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/accounts/names.hpp"
#include "orrery/server/detail/hub.hpp"
#include "orrery/server/detail/refusals.hpp"
#include "orrery/server/detail/unicode.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t most_attempts = 2048, most_attempts_of_origin = 16, most_choices_bytes = 8192;
constexpr int most_wrong_passwords = 5;
constexpr const char* wrong_password = "wrong account name or password";
constexpr const char* too_busy = "the server is busy with other logins; try again in a moment";

class Accounts : public Desk {
 public:
  explicit Accounts(Hub& hub) : hub_(hub), hasher_(hub.options.accounts) {
    hub.on_request<SignUp>([this](Caller& caller, const SignUp& request) { sign_up(caller, request); });
    hub.on_request<LogIn>([this](Caller& caller, const LogIn& request) { log_in(caller, request); });
    hub.on_request<ShowTicket>([this](Caller& caller, const ShowTicket& request) { show_ticket(caller, request); });
    hub.on_request<MakeCharacter>([this](Caller& caller, const MakeCharacter& request) { make(caller, request); });
    hub.on_request<DeleteCharacter>([this](Caller& caller, const DeleteCharacter& request) { hide(caller, request); });
  }

  void update() override {
    const auto has_gone = [this](const auto& each) { return hub_.find(each.first) == nullptr; };
    std::erase_if(attempts_, has_gone);
    std::erase_if(wrong_passwords_, has_gone);
    hasher_.poll();
  }

  void settle() override { hasher_.settle(); }

 private:
  /// A connection's try at logging in, from its request to the answer. It goes when the connection does.
  struct Attempt {
    ConnectionId connection = 0;
    std::string origin, name;
    std::shared_ptr<const Password> password;
  };

  using Step = std::function<void(const Attempt&, const std::optional<StoredAccount>&)>;

  void sign_up(const Caller& caller, const SignUp& request) {
    if (!begin(caller, tries_, request.account, request.password)) return;
    const std::string name = tidy_name(request.account);
    std::string fault = fault_of_name(name, hub_.options.accounts.reserved_names);
    if (fault.empty()) fault = fault_of_password(request.password, name);
    if (!fault.empty()) return refuse(caller.connection, fault);

    look_up(caller.connection, [this](const Attempt& attempt, const std::optional<StoredAccount>& account) {
      if (account) return refuse(attempt.connection, name_is_taken);
      if (const double left = charge_origin(sign_ups_, attempt.origin); left > 0) {
        return refuse(attempt.connection, too_many("new accounts from your address", left));
      }
      hash(attempt, "", [this](const Attempt& same, const Hashed& hashed) {
        claim(same, "signed_up", [name = same.name, made = hashed.new_hash](Sql& sql, const Claim& mine) {
          return make_account(sql, mine, name, made);
        });
      });
    });
  }

  void log_in(const Caller& caller, const LogIn& request) {
    if (!begin(caller, tries_, request.account, request.password)) return;
    if (request.password.size() > most_typed_bytes) return refuse(caller.connection, wrong_password);
    look_up(caller.connection, [this](const Attempt& attempt, const std::optional<StoredAccount>& account) {
      check_password(attempt, account.value_or(StoredAccount{}));
    });
  }

  /// An account that there is none of has the id 0, and goes the same way.
  void check_password(const Attempt& attempt, const StoredAccount& account) {
    // Guesses from everywhere use up an account's allowance, so where its owner last came from does not need that.
    const bool is_from_home = account.id != 0 && account.origin == attempt.origin;
    const std::string key = name_key(attempt.name), key_here = concat(attempt.origin, ' ', key);
    const double left = std::max(guesses_here_.seconds_left(key_here, hub_.now),
                                 is_from_home ? 0 : guesses_.seconds_left(key, hub_.now));
    if (left > 0) return refuse(attempt.connection, too_many("wrong passwords for that account", left));
    // Charged now, or many guesses at once would all get through.
    guesses_here_.charge(key_here, hub_.now);
    if (!is_from_home) guesses_.charge(key, hub_.now);

    hash(attempt, account.password_hash, [=, this](const Attempt& same, const Hashed& hashed) {
      const ConnectionId connection = same.connection;
      if (!hashed.matches) {
        refuse(connection, wrong_password);
        if (++wrong_passwords_[connection] >= most_wrong_passwords)
          hub_.dismiss(connection, "too many wrong passwords");
        return;
      }
      guesses_here_.refund(key_here);
      if (!is_from_home) guesses_.refund(key);
      claim(same, "logged_in", [account, renewed = hashed.new_hash](Sql& sql, const Claim& mine) {
        return claim_account(sql, mine, account, renewed);
      });
    });
  }

  void show_ticket(const Caller& caller, const ShowTicket& request) {
    if (!begin(caller, tickets_, "", "")) return;
    const std::string ticket{request.ticket.view().substr(0, most_typed_bytes)};
    claim(attempts_.at(caller.connection), "handed_in",
          [ticket](Sql& sql, const Claim& mine) { return claim_by_ticket(sql, mine, ticket); });
  }

  /// Adds an attempt, or else refuses it.
  bool begin(const Caller& caller, net::Throttle& by_origin, std::string_view name, std::string_view password) {
    const auto is_neighbour = [&](const auto& each) { return each.second.origin == caller.origin; };
    // Half of the room is kept for origins that have none of it.
    const auto neighbours = net::is_remote(caller.origin) ? std::ranges::count_if(attempts_, is_neighbour) : 0;
    const bool is_full = attempts_.size() >= most_attempts / (neighbours > 0 ? 2 : 1) ||
                         std::cmp_greater_equal(neighbours, most_attempts_of_origin);
    const std::string_view typed = password.substr(0, most_typed_bytes);
    attempts_[caller.connection] = {caller.connection, caller.origin, tidy_name(name),
                                    std::make_shared<const Password>(normalised(typed))};
    std::string fault;
    if (caller.account != 0) {
      fault = "this connection is logged in already";
    } else if (is_full) {
      fault = too_busy;
    } else if (const double left = charge(requests_, concat(caller.connection)); left > 0) {
      fault = too_many("attempts", left);
    } else if (const double left_here = charge_origin(by_origin, caller.origin); left_here > 0) {
      fault = too_many("attempts from your address", left_here);
    }
    if (!fault.empty()) refuse(caller.connection, fault);
    return fault.empty();
  }

  /// Returns the seconds to wait, if it could not be charged.
  double charge(net::Throttle& throttle, const std::string& key) const {
    const double left = throttle.seconds_left(key, hub_.now);
    if (left == 0) throttle.charge(key, hub_.now);
    return left;
  }

  double charge_origin(net::Throttle& throttle, const std::string& origin) const {
    return net::is_remote(origin) ? charge(throttle, origin) : 0;
  }

  /// Null if the connection has gone.
  const Attempt* attempt_of(ConnectionId connection) const {
    const auto found = attempts_.find(connection);
    return found != attempts_.end() && hub_.find(connection) != nullptr ? &found->second : nullptr;
  }

  void refuse(ConnectionId connection, std::string_view why) {
    const auto attempt = attempts_.extract(connection);
    if (!attempt) return;
    ++hub_.metrics.logins_refused;
    if (charge(complaints_, "") == 0) {
      hub_.log.warn("login_refused",
                    {{"account", attempt.mapped().name}, {"origin", attempt.mapped().origin}, {"why", why}});
    }
    hub_.deny(connection, why);
  }

  void look_up(ConnectionId connection, const Step& next) {
    hub_.database->ask(
        [this, connection, next, name = attempts_.at(connection).name](Sql& sql) -> Database::Sequel {
          return [this, connection, next, account = find_account(sql, name)] {
            if (const Attempt* attempt = attempt_of(connection)) next(*attempt, account);
          };
        },
        [this, connection] { refuse(connection, database_is_away); });
  }

  void hash(const Attempt& attempt, const std::string& old_hash,
            const std::function<void(const Attempt&, const Hashed&)>& next) {
    hasher_.post({attempt.origin, attempt.password, old_hash,
                  [this, next, connection = attempt.connection](const Hashed& hashed) {
                    if (hashed.has_failed) return refuse(connection, too_busy);
                    if (const Attempt* same = attempt_of(connection)) next(*same, hashed);
                  }});
  }

  void claim(const Attempt& attempt, const char* event, const std::function<Verdict(Sql&, const Claim&)>& take) {
    const ConnectionId connection = attempt.connection;
    const Claim mine{new_id(), hub_.server, attempt.origin, hub_.options.lease_seconds};
    if (hub_.database->is_away()) return refuse(connection, database_is_away);
    hub_.database->ask(
        [=, this](Sql& sql) -> Database::Sequel {
          return [=, this, verdict = take(sql, mine)] { admit(connection, mine, event, verdict); };
        },
        [=, this] {
          take_back(mine);  // It may have been committed, and only the answer lost.
          refuse(connection, database_is_away);
        });
  }

  void admit(ConnectionId connection, const Claim& mine, const char* event, const Verdict& verdict) {
    if (!verdict.refusal.empty()) return refuse(connection, verdict.refusal);
    attempts_.erase(connection);
    Caller* caller = hub_.find(connection);
    if (caller == nullptr) return take_back(mine);
    caller->account = verdict.account;
    caller->account_name = verdict.account_name;
    ++hub_.metrics.logins;
    hub_.log.info(event, {{"account", verdict.account_name}, {"origin", caller->origin}});
    hub_.answer(connection, roster_of(verdict));
  }

  void take_back(const Claim& mine) const {
    hub_.database->insist([mine](Sql& sql) { return withdraw(sql, mine), Database::Sequel{}; });
  }

  void make(const Caller& caller, const MakeCharacter& request) {
    if (!may_change_roster(caller)) return;
    const std::string name = tidy_name(request.name);
    const std::string fault = fault_of_name(name, hub_.options.accounts.reserved_names);
    if (!fault.empty()) return hub_.deny(caller.connection, fault);
    const Result<Bytes> choices = serialize(request.choices, {.compress = false, .most_bytes = most_choices_bytes});
    if (!choices || choices->size() > most_choices_bytes) {
      return hub_.deny(caller.connection, concat("a character's choices may take ", most_choices_bytes, " bytes"));
    }
    change_roster(caller, "character_made", name,
                  [account = caller.account, server = hub_.server, character = StoredCharacter{name, *choices},
                   most = hub_.options.accounts.most_characters](Sql& sql) {
                    return add_character(sql, account, server, character, most);
                  });
  }

  void hide(const Caller& caller, const DeleteCharacter& request) {
    if (!may_change_roster(caller)) return;
    const std::string name = tidy_name(request.name);
    change_roster(caller, "character_deleted", name, [account = caller.account, server = hub_.server, name](Sql& sql) {
      return hide_character(sql, account, server, name);
    });
  }

  /// If not, it has been told why.
  bool may_change_roster(const Caller& caller) {
    if (caller.account == 0) return hub_.deny(caller.connection, not_logged_in), false;
    const double left = charge(requests_, concat(caller.connection));
    if (left > 0) hub_.deny(caller.connection, too_many("requests", left));
    return left == 0;
  }

  void change_roster(const Caller& caller, const char* event, const std::string& character,
                     const std::function<Verdict(Sql&)>& change) {
    const ConnectionId connection = caller.connection;
    hub_.database->ask(
        [=, this, account = caller.account_name](Sql& sql) -> Database::Sequel {
          return [=, this, verdict = change(sql)] {
            if (!verdict.refusal.empty()) return hub_.deny(connection, verdict.refusal);
            hub_.log.info(event, {{"account", account}, {"character", character}});
            hub_.answer(connection, roster_of(verdict));
          };
        },
        [=, this] { hub_.deny(connection, database_is_away); });
  }

  Any roster_of(const Verdict& verdict) const {
    Roster roster;
    for (const StoredCharacter& character : verdict.characters) {
      Any choices;
      const Result<Serialized> stored = Serialized::view(character.choices);
      if (stored && !stored->read(type_of<Any>(), &choices, {}, nullptr, &hub_.game).empty()) choices = {};
      roster.characters.push_back({character.name, std::move(choices)});
    }
    return Any{roster};
  }

  Hub& hub_;
  std::map<ConnectionId, Attempt> attempts_;
  std::map<ConnectionId, int> wrong_passwords_;
  net::Throttle requests_{30, 1};                                        ///< By connection.
  net::Throttle tries_{60, 2}, tickets_{600, 0.05}, sign_ups_{10, 360};  ///< By origin.
  net::Throttle guesses_{20, 5}, guesses_here_{5, 30};                   ///< By account, and by account and origin.
  net::Throttle complaints_{200, 0.05};                                  ///< Keeps a flood out of the log.
  Hasher hasher_;
};

}  // namespace

std::unique_ptr<Desk> open_accounts(Hub& hub) { return std::make_unique<Accounts>(hub); }

}  // namespace orrery::serving
