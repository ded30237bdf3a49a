#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/platform/window.hpp"

namespace orrery::app {

enum class Command : std::uint8_t {
  run,
  host,
  join,
  relay,
  serve,
  swarm,
  admin,
  submit,
  scores,
  replay,
  edit,
  synctest,
  check,
  inspect,
  diff,
  slots,
  reference,
  tiled,
  pack,
  make_patch,
  apply_patch,
  new_project,
  render,
  talk,
  strings,
  info
};

/// The options of `host`, `join` and `relay`, some of which the commands of a server have too.
struct OnlineRequest {
  std::string listen, relay, address, key, name;
  bool is_lockstep = false, spectates = false, shows_network = false;
  std::uint32_t local_players = 1;
  std::optional<std::uint32_t> delay_ticks;
  std::optional<float> timeout_seconds, rejoin_seconds;
  float lag_ms = 0, jitter_ms = 0, loss_percent = 0;
};

/// The options of `serve`, and of the commands that talk to such a server.
struct ServerRequest {
  std::string database, public_address, metrics, start;
  std::vector<std::string> levels;
  bool takes_over = false;
  std::optional<float> seconds;

  std::string account, character, board;
  bool registers = false;
  std::uint32_t clients = 0;
};

enum class AdminAction : std::uint8_t {
  list,
  kick,
  ban,
  unban,
  password,
  announce,
  undelete,
  backup,
  restore,
  shutdown
};

struct AdminRequest {
  AdminAction action = AdminAction::list;
  std::string subject;  ///< Whom or what it is about: a name, a text, a file or an address.
  std::string reason, span, character, new_name;
};

/// What `edit` starts with.
struct EditorRequest {
  std::vector<std::string> files, panels;
  std::string selected;
};

/// What the command line asks for.
struct Request {
  Command command = Command::run;
  std::string path;
  std::string assets;             ///< Of a game in C++: a folder or a pack in place of its own.
  std::string file, second_file;  ///< What `replay`, `edit --replay`, `inspect`, `diff` and `patch` read.

  bool headless = false;
  bool bot = false;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint32_t> players;
  std::string screenshot, capture;
  std::optional<std::uint64_t> capture_from;
  bool shows_physics = false;
  bool traces = false;
  bool as_node_model = false;

  std::string load, save, record;
  std::optional<std::string> slot;
  bool continues = false;
  std::string data_folder;
  std::optional<std::uint64_t> to;
  bool keyframe = false;

  OnlineRequest online;
  ServerRequest server;
  AdminRequest admin;
  EditorRequest editor;
  Placement placement = Placement::middle;

  std::string output;
  bool tiles_only = false;
  std::optional<IntBox> area;
  std::string level;
  std::size_t frame = 1;

  std::string node, language;
  bool is_for_players = false, encrypts = false;
  std::string template_name = "topdown";

  bool is_match() const { return command == Command::host || command == Command::join; }
  /// Whether it needs no more of the game than a server's client has.
  bool is_for_a_client() const {
    return command == Command::join || command == Command::swarm || command == Command::submit ||
           command == Command::scores;
  }
};

/// Throw it for a request that the command line allows and the game does not.
struct WrongUsage {
  std::string message;
};

}  // namespace orrery::app
