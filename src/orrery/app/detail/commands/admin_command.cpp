#include "orrery/app/detail/commands/admin_command.hpp"

#include <fmt/core.h>

#include <charconv>

#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/server/operator.hpp"

namespace orrery::app {
namespace {

std::optional<double> seconds_in(std::string_view span) {
  if (span.empty()) return std::nullopt;
  std::uint32_t count = 0;
  const std::string_view unit =
      span.substr(std::from_chars(span.data(), span.data() + span.size(), count).ptr - span.data());
  const double each = unit == "s" ? 1 : unit == "m" ? 60 : unit == "h" ? 3600 : unit == "d" ? 86'400 : 0;
  if (count * each == 0) throw WrongUsage{"--for: expected a whole number and s, m, h or d, such as 7d"};
  return count * each;
}

std::string servers(std::size_t count) { return concat(count, count == 1 ? " server" : " servers"); }

void print_listing(const std::vector<ServerListing>& listings) {
  if (listings.empty()) fmt::print("no server is running\n");
  for (const ServerListing& server : listings) {
    std::string levels;
    for (const std::string& level : server.levels) levels += concat(levels.empty() ? "" : ", ", level);
    fmt::print("server {}: {}; {} logged in{}\n", server.address, levels.empty() ? "all levels" : levels,
               server.logins.size(),
               server.is_silent() ? fmt::format("; silent for {:.0f} seconds", server.seconds_silent) : "");
    for (const LoginListing& login : server.logins) {
      const std::string playing =
          login.character.empty() ? ""
                                  : concat("  as ", login.character, login.level.empty() ? "" : " in ", login.level);
      fmt::print("  {:24} {:15}{}\n", archive::printable(login.account), login.origin, archive::printable(playing));
    }
  }
}

void operate(const Operator& boss, const AdminRequest& asked) {
  switch (asked.action) {
    case AdminAction::kick: return fmt::print("kicked {}\n", *boss.kick(asked.subject, asked.reason));
    case AdminAction::ban:
      return fmt::print("banned {}\n", *boss.ban(asked.subject, asked.reason, seconds_in(asked.span)));
    case AdminAction::unban: return fmt::print("unbanned {}\n", *boss.unban(asked.subject));
    case AdminAction::password:
      return fmt::print("changed the password of {}\n",
                        *boss.set_password(asked.subject, password_for(asked.subject, true)));
    case AdminAction::announce: return fmt::print("told {}\n", servers(*boss.announce(asked.subject)));
    case AdminAction::shutdown: return fmt::print("stopped {}\n", servers(*boss.shut_down(asked.subject)));
    case AdminAction::undelete:
      fail_on(boss.undelete(asked.subject, asked.character, asked.new_name));
      return fmt::print("the character is back from the account's next login\n");
    default: return print_listing(*boss.list());
  }
}

}  // namespace

void administer(const Launch& launch) {
  const AdminRequest& asked = launch.request.admin;
  const std::string database = database_of(launch);
  if (asked.action == AdminAction::backup) {
    fail_on(back_up_database(database, launch.game.name, asked.subject));
    fmt::print("backed up to {}\n", asked.subject);
  } else if (asked.action == AdminAction::restore) {
    fail_on(restore_database(asked.subject, launch.game.name, database));
    fmt::print("restored {}\n", asked.subject);
  } else {
    operate(*Operator::open(database, launch.game.name), asked);
  }
}

}  // namespace orrery::app
