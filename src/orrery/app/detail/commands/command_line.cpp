#include "orrery/app/detail/commands/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "orrery/core/message.hpp"

namespace orrery::app {
namespace {

/// Plain decimal digits only. CLI11 by itself reads "010" as octal, and wraps "-1" round.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX) {
  const auto normalise = [least, most](std::string& text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most) {
      return concat("expected a whole number from ", least, most == UINT64_MAX ? " up" : concat(" to ", most),
                    " but found \"", text, '"');
    }
    text = concat(number);
    return std::string{};
  };
  return {normalise, ""};
}

/// CLI11's own range lets "nan" through.
CLI::Validator number_within(float least, float most) {
  const auto check = [least, most](const std::string& text) {
    float number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fits = error == std::errc{} && end == text.data() + text.size() && number >= least && number <= most;
    return fits ? std::string{} : concat("expected a number from ", least, " to ", most, " but found \"", text, '"');
  };
  return {check, ""};
}

/// It keeps a slip of the keyboard from writing a picture over a map.
CLI::Validator png_name() {
  const auto check = [](const std::string& path) {
    return path.ends_with(".png") || path.ends_with(".PNG")
               ? std::string{}
               : concat("expected a name that ends in .png but found \"", path, '"');
  };
  return {check, ""};
}

IntBox area_of(const std::vector<std::int32_t>& numbers) {
  constexpr std::int32_t farthest = 1 << 24;
  const bool in_range = std::ranges::all_of(numbers, [](std::int32_t n) { return n >= -farthest && n <= farthest; });
  if (!in_range || numbers[2] <= 0 || numbers[3] <= 0) {
    throw CLI::ValidationError("--area", concat("expected X,Y,W,H within ", farthest, ", with W and H above 0"));
  }
  return {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

class CommandLine {
 public:
  explicit CommandLine(const Program& program) : program_(program), app_("", program.name) {
    const std::string map = program.is_stock ? " town.tmx" : "";
    app_.set_version_flag("--version", concat(program.name, " ", program.version));
    app_.require_subcommand(0, 1);
    app_.footer(concat("With no command it plays; `", program.name,
                       " run --help` lists the options for that.\nExample: ", program.name, map));

    add_run_options(command(Command::run, "run",
                            "Play. Hold Backspace to rewind; F5 saves, F9 loads, F8 lists the saves",
                            map + " --headless --bot --ticks 600 --save end.save"));
    add_host_options(command(Command::host, "host", "Start an online match once its players are in",
                             map + " --listen 0.0.0.0:7777 --players 2"));
    add_join_options(command(Command::join, "join", "Join an online match, or a persistent world",
                             " 192.168.1.5:7777" + map + " --key KEY"));
    add_listen(command(Command::relay, "relay", "Carry matches for players who can open no port, until interrupted",
                       " --listen 0.0.0.0:7777"))
        ->required();
    add_serve_options(
        command(Command::serve, "serve", "Run a persistent world, until interrupted", map + " --listen 0.0.0.0:7777"));
    add_swarm_options(command(Command::swarm, "swarm", "Load such a server with bots, and report delay and traffic",
                              " 127.0.0.1:7777" + map + " --clients 100 --seconds 30"));
    add_admin_actions(command(Command::admin, "admin", "Run a persistent world's servers, through their database",
                              " ban Ann --for 7d --reason spam"));
    add_submit_options(command(Command::submit, "submit", "Send a replay to a server's leaderboards",
                               " best.replay 192.168.1.5:7777 --account Ann"));
    add_scores_options(command(Command::scores, "scores", "Print a server's leaderboard", " 192.168.1.5:7777 points"));
    add_replay_options(
        command(Command::replay, "replay", "Play a recording back, and check its checksums", " run.replay --to 300"));
    add_edit_options(command(Command::edit, "edit", "Open the editor. F1 opens it over a game that is running", map));
    add_simulation_options(
        command(Command::synctest, "synctest", "Play with bots, rolling back 8 ticks on every tick and reloading",
                map + " --players 2"),
        "How many ticks to play (600)");
    CLI::App& check = command(Command::check, "check", "Report everything wrong with a project or a file", " town.tmx");
    check.add_option("PATH", request_.path, "A folder or file; by default the game's own folder")->type_name("");
    if (!program.is_stock) add_project(check);
    add_file(command(Command::inspect, "inspect",
                     "Print a save, a replay, serialized data or what a pack holds as JSON", " quick.save"),
             "FILE", request_.file, "Any game's file")
        ->required();
    CLI::App& diff = command(Command::diff, "diff", "List what differs between two saves; exits 1 if anything does",
                             " before.save after.save");
    add_file(diff, "A", request_.file, "A save")->required();
    add_file(diff, "B", request_.second_file, "Another")->required();
    CLI::App& slots = command(Command::slots, "slots", "List the player's saves, and say where they are", map);
    add_project(slots);
    add_data_folder(slots);
    command(Command::reference, "reference", "Print all the parts, actions and functions that data may name", "")
        .add_flag("--nodes", request_.as_node_model, "Print the actions as a node model, for Groot2 to import");
    add_project(command(Command::tiled, "tiled", "Write the game's classes and enums into its Tiled project file", ""));
    add_pack_options(command(Command::pack, "pack", "Check a project, and compile it into one file", " -o game.pack"));
    add_patch_actions(*app_.add_subcommand("patch", "Make or apply an update from one pack to another"));

    if (!program.is_stock) return;
    add_new_options(command(Command::new_project, "new", "Start a project", " caves --template platformer"));
    add_render_options(
        command(Command::render, "render", "Draw a map or a sprite to a picture", " town.tmx -o town.png"));
    add_talk_options(command(Command::talk, "talk", "Play dialogue in the terminal", " village.yarn --node Baker"));
    add_strings_options(command(Command::strings, "strings",
                                "Write or update a table of the dialogue's lines, to be translated",
                                " --language de -o translations/de.csv"));
    command(Command::info, "info", "Print the version, vector instructions and GPU", "");
  }

  std::optional<Request> parse(std::vector<std::string> arguments) {
    std::vector<std::string_view> names{"-h", "--help", "--version"};
    for (const CLI::App* each : app_.get_subcommands({})) names.emplace_back(each->get_name());
    const std::string first = arguments.empty() ? "" : arguments.front();
    const bool names_command = std::ranges::count(names, first) > 0;
    if (!names_command) arguments.insert(arguments.begin(), "run");

    std::ranges::reverse(arguments);  // As CLI11 wants them.
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& answered) {
      app_.exit(answered);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw WrongUsage{error.what() + (names_command ? "" : did_you_mean(first, names))};
    }
    OnlineRequest& online = request_.online;
    if (request_.command == Command::host && online.listen.empty() && online.relay.empty())
      throw WrongUsage{"host needs --listen ADDRESS:PORT, such as 0.0.0.0:7777, or --relay ADDRESS:PORT"};
    if (!request_.headless && online.lag_ms + online.jitter_ms + online.loss_percent > 0) online.shows_network = true;
    return request_;
  }

 private:
  CLI::App& command(Command which, const std::string& name, const std::string& summary, const std::string& example) {
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.footer(concat("Example: ", program_.name, " ", name, example));
    added.callback([this, which] { request_.command = which; });
    return added;
  }

  /// An empty name, as from a shell variable that is not set, would otherwise pass for no option at all.
  static CLI::Option* add_word(CLI::App& to, const std::string& name, std::string& word, const std::string& about,
                               const std::string& if_empty = "it is empty") {
    const auto check = [if_empty](const std::string& given) { return given.empty() ? if_empty : std::string{}; };
    return to.add_option(name, word, about)->check(CLI::Validator{check, ""});
  }

  static CLI::Option* add_file(CLI::App& to, const std::string& name, std::string& path, const std::string& about) {
    return add_word(to, name, path, about, "the name is empty")->type_name(name.starts_with("--") ? "FILE" : "");
  }

  void add_project(CLI::App& to) {
    if (!program_.is_stock) {
      add_file(to, "--assets", request_.assets, "A folder or a pack, in place of the game's own")->type_name("PATH");
      return;
    }
    to.add_option("PATH", request_.path,
                  "A project folder, pack, map or world; by default the working folder, or a file's own")
        ->type_name("");
  }

  void add_output(CLI::App& to, const std::string& about) {
    add_file(to, "-o,--output", request_.output, about)->type_name("FILE")->required();
  }

  void add_pack_options(CLI::App& to) {
    if (program_.is_stock) {
      add_file(to, "PATH", request_.path, "A project folder, or a lone map; by default the working folder");
    } else {
      add_file(to, "PATH", request_.assets, "A folder; by default the game's own");
    }
    add_output(to, "The pack to write");
    to.add_flag("--no-server", request_.is_for_players, "Leave out the folders called `server`");
    to.add_flag("--encrypt", request_.encrypts, "With the game's key, or else one made from ORRERY_PACK_PASSWORD");
  }

  void add_patch_actions(CLI::App& to) {
    to.require_subcommand(1);
    const auto action = [&](Command which, const char* name, const char* summary, const char* example) -> CLI::App& {
      CLI::App& added = *to.add_subcommand(name, summary);
      added.footer(concat("Example: ", program_.name, " patch ", name, example));
      added.callback([this, which] { request_.command = which; });
      add_file(added, "OLD", request_.file, "The pack that players have")->required();
      return added;
    };
    CLI::App& make = action(Command::make_patch, "make", "Write what differs", " 1.0.pack 1.1.pack -o 1.1.patch");
    add_file(make, "NEW", request_.second_file, "The pack that they should have")->required();
    add_output(make, "The patch to write");
    CLI::App& apply = action(Command::apply_patch, "apply", "Check a patch, and write the pack that it leads to",
                             " game.pack 1.1.patch -o game.pack");
    add_file(apply, "FILE", request_.second_file, "The patch")->required();
    add_output(apply, "The pack to write, which may be the old one");
    to.footer(make.get_footer());
  }

  void add_new_options(CLI::App& to) {
    add_file(to, "FOLDER", request_.path, "A new or empty folder, whose name becomes the game's")->required();
    to.add_option("--template", request_.template_name, "The first two are data alone (topdown)")
        ->check(CLI::IsMember({"topdown", "platformer", "cpp"}))
        ->option_text("topdown|platformer|cpp");
  }

  void add_data_folder(CLI::App& to) {
    add_file(to, "--data", request_.data_folder, "Where games keep saves and recordings; also ORRERY_DATA")
        ->type_name("FOLDER");
  }

  /// Those that every command with a window has.
  void add_play_options(CLI::App& to, const std::string& about_record, const char* pace = "at full speed") {
    to.add_flag("--headless", request_.headless, concat("No window; runs ", pace, " and prints the checksum"));
    add_screenshot(to, "Draw the last tick to a file");
    to.add_flag("--show-physics", request_.shows_physics, "Draw colliders, contacts and joints; F3 does too");
    to.add_flag("--trace", request_.traces, "Print each signal of the game's wiring");
    add_language(to, "The translation of the dialogue to read, in place of the player's setting");
    add_file(to, "--save", request_.save, "Save at the end");
    add_file(to, "--record", request_.record, about_record);
    add_data_folder(to);
  }

  void add_run_options(CLI::App& to) {
    add_simulation_options(to, "Stop after so many more ticks (600 if headless)");
    add_bot(to);
    add_play_options(to, "Record a replay");
    add_capture(to);
    add_slot_options(to);
  }

  void add_capture(CLI::App& to) {
    to.add_option("--capture", request_.capture, "Draw the run as an animated PNG, of up to a minute")
        ->type_name("PNG")
        ->check(png_name())
        ->needs("--headless");
    to.add_option("--from", request_.capture_from, "Start the capture at that tick")
        ->type_name("TICK")
        ->transform(whole_number(0))
        ->needs("--capture");
  }

  void add_bot(CLI::App& to) {
    to.add_flag("--bot", request_.bot, "Random inputs that depend only on the seed, player and tick");
  }

  void add_slot_options(CLI::App& to) {
    to.add_flag("--continue", request_.continues, "Start from the player's newest save, if there is one")
        ->excludes("--load", "--headless");
    to.add_option("--slot", request_.slot, "Start from the player's save of that name")
        ->type_name("NAME")
        ->excludes("--load", "--headless", "--continue");
  }

  CLI::Option* add_listen(CLI::App& to) {
    return add_word(to, "--listen", request_.online.listen, "Where to take connections; port 0 picks a free one")
        ->type_name("ADDRESS:PORT");
  }

  void add_host_options(CLI::App& to) {
    OnlineRequest& online = request_.online;
    add_listen(to);
    add_word(to, "--relay", online.relay, "Host through a relay, and print an invite")
        ->type_name("ADDRESS:PORT")
        ->excludes("--listen");
    add_word(to, "--key", online.key, "The match's secret; one is made up and printed if none is given");
    to.add_option_function<std::string>(
          "--mode", [&online](const std::string& mode) { online.is_lockstep = mode == "lockstep"; },
          "How the match hides lag (rollback)")
        ->check(CLI::IsMember({"rollback", "lockstep"}))
        ->option_text("rollback|lockstep");
    add_simulation_options(to, "Stop at that tick, once it is confirmed (600 after the start if headless)",
                           "How many players to wait for, the host's included (2)");
    add_match_options(to);
    add_slot_options(to);
  }

  void add_join_options(CLI::App& to) {
    OnlineRequest& online = request_.online;
    add_word(to, "ADDRESS", online.address, "The ADDRESS:PORT of a host or a server, or an invite")
        ->type_name("")
        ->required();
    add_project(to);
    add_word(to, "--key", online.key,
             "The match's secret, which an invite includes; or the key that a server must have");
    add_ticks(to, "Stop at that tick, once it is confirmed; on a server, after so many");
    add_match_options(to);
    to.add_flag("--spectate", online.spectates, "Watch without playing")->excludes("--local");
    add_account(to)->needs("--headless");
    add_word(to, "--character", request_.server.character, "Who to play there, made if need be (the account's name)")
        ->type_name("NAME")
        ->needs("--account");
  }

  CLI::Option* add_account(CLI::App& to) {
    CLI::Option* account = add_word(to, "--account", request_.server.account,
                                    "On a server; its password is ORRERY_PASSWORD, or is asked for")
                               ->type_name("NAME");
    to.add_flag("--register", request_.server.registers, "Make that account first")->needs(account);
    return account;
  }

  CLI::Option* add_database(CLI::App& to) {
    return add_word(to, "--database", request_.server.database,
                    "A SQLite file or a postgresql:// URL (world.sqlite, in the game's data folder)")
        ->type_name("FILE-OR-URL");
  }

  CLI::Option* add_seconds(CLI::App& to, const std::string& about) {
    return to.add_option("--seconds", request_.server.seconds, about)->type_name("N")->check(number_within(0, 1e7));
  }

  void add_serve_options(CLI::App& to) {
    ServerRequest& server = request_.server;
    add_project(to);
    add_listen(to)->required();
    add_database(to);
    to.add_option("--levels", server.levels, "The maps that it runs, where several servers share a database (all)")
        ->type_name("MAP,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_word(to, "--address", server.public_address, "Where the other servers send clients (where it listens)")
        ->type_name("ADDRESS:PORT");
    to.add_flag("--take-over", server.takes_over, "Take its levels at once from any server that has them");
    add_word(to, "--metrics", server.metrics, "Serve a Prometheus page there, on loopback")->type_name("ADDRESS:PORT");
    add_word(to, "--start", server.start, "Where new characters begin; in a rectangle, they are spread over it")
        ->type_name("MAP[#OBJECT]");
    to.add_option("--seed", request_.seed, "The world's seed (random)")->type_name("N")->transform(whole_number(0));
    add_ticks(to, "Stop after so many ticks");
    add_seconds(to, "Stop after so long");
    add_conditions(to);
    add_data_folder(to);
  }

  void add_admin_actions(CLI::App& to) {
    AdminRequest& admin = request_.admin;
    to.require_subcommand(1);
    const auto action = [&](AdminAction which, const char* name, const char* summary, const char* subject = nullptr,
                            const char* about = "An account or a character") -> CLI::App& {
      CLI::App& added = *to.add_subcommand(name, summary);
      added.footer("");
      added.callback([&admin, which] { admin.action = which; });
      if (subject != nullptr) add_word(added, subject, admin.subject, about)->type_name("")->required();
      if (which == AdminAction::undelete)
        add_word(added, "CHARACTER", admin.character, "Its name")->type_name("")->required();
      add_project(added);
      add_database(added);
      add_data_folder(added);
      return added;
    };
    action(AdminAction::list, "list", "List the servers, and who is on them");
    CLI::App& kick = action(AdminAction::kick, "kick", "Close a player's connection", "WHO");
    CLI::App& ban = action(AdminAction::ban, "ban", "Kick, and refuse the account's logins", "WHO");
    for (CLI::App* each : {&kick, &ban}) add_word(*each, "--reason", admin.reason, "What they are told");
    add_word(ban, "--for", admin.span, "Such as 30m, 12h or 7d (for ever)")->type_name("TIME");
    action(AdminAction::unban, "unban", "Lift a ban", "WHO");
    action(AdminAction::password, "password", "Set a new one, which is ORRERY_PASSWORD or is asked for", "WHO");
    action(AdminAction::announce, "announce", "Tell all who are playing", "TEXT", "One line");
    add_word(action(AdminAction::undelete, "undelete", "Give a deleted character back", "ACCOUNT", "Whose it was"),
             "--as", admin.new_name, "A new name, if another has the old one")
        ->type_name("NAME");
    action(AdminAction::backup, "backup", "Copy the database while its servers run", "FILE", "A new SQLite file");
    action(AdminAction::restore, "restore", "Copy a backup into an empty database", "FILE", "The backup");
    add_word(action(AdminAction::shutdown, "shutdown", "Have the servers save and stop, and wait until they have"),
             "--address", admin.subject, "Only that one, as `list` shows it")
        ->type_name("ADDRESS:PORT");
  }

  /// For a command that asks something of a server.
  void add_server(CLI::App& to) {
    add_word(to, "ADDRESS", request_.online.address, "The server's ADDRESS:PORT")->type_name("")->required();
    add_word(to, "--key", request_.online.key, "The key that the server must have");
    add_data_folder(to);
  }

  void add_submit_options(CLI::App& to) {
    add_file(to, "FILE", request_.file, "A replay of a solo game, from its start")->required();
    add_server(to);
    add_project(to);
    add_account(to)->required();
  }

  void add_scores_options(CLI::App& to) {
    add_server(to);
    add_word(to, "BOARD", request_.server.board, "Its name (the first)")->type_name("");
    add_project(to);
  }

  void add_swarm_options(CLI::App& to) {
    ServerRequest& server = request_.server;
    add_server(to);
    add_project(to);
    to.add_option("--clients", server.clients, "How many bots")
        ->type_name("N")
        ->transform(whole_number(1, 4000))
        ->required();
    add_seconds(to, "How long they play, once all are in")->required();
    add_word(to, "--metrics", server.metrics, "The server's Prometheus page, for the times of its ticks")
        ->type_name("ADDRESS:PORT");
    add_word(to, "--account", server.account, "What the names of the bots' accounts start with")->type_name("PREFIX");
  }

  template <class Number>
  static void add_number(CLI::App& to, const char* name, Number& number, const char* unit, Vec2 range,
                         const char* about) {
    to.add_option(name, number, about)->type_name(unit)->check(number_within(range.x, range.y));
  }

  void add_conditions(CLI::App& to) {
    OnlineRequest& online = request_.online;
    add_number(to, "--lag", online.lag_ms, "MS", {0, 5000}, "For testing: delay all that this peer sends");
    add_number(to, "--jitter", online.jitter_ms, "MS", {0, 5000}, "For testing: vary that delay by so much either way");
    add_number(to, "--loss", online.loss_percent, "PERCENT", {0, 100}, "For testing: drop so much of what it sends");
  }

  /// Those that `host` and `join` share.
  void add_match_options(CLI::App& to) {
    OnlineRequest& online = request_.online;
    to.add_option("--name", online.name, "What the others see this machine as");
    to.add_option("--local", online.local_players, "How many play at this machine (1)")
        ->type_name("N")
        ->transform(whole_number(1, UINT32_MAX));
    to.add_option("--delay", online.delay_ticks, "A fixed input delay in place of the adaptive one")
        ->type_name("TICKS")
        ->transform(whole_number(0, 120));
    add_number(to, "--timeout", online.timeout_seconds, "SECONDS", {0.5F, 3600}, "How long a peer may be silent (5)");
    add_number(to, "--rejoin", online.rejoin_seconds, "SECONDS", {0, 3600},
               "How long a lost guest has to get back (25)");
    add_conditions(to);
    to.add_flag("--show-network", online.shows_network, "Draw ping, loss, rollbacks and traffic; F4 does too");
    to.add_option_function<std::string>(
          "--window",
          [this](const std::string& side) { request_.placement = side == "left" ? Placement::left : Placement::right; },
          "Open the window in that half of the display")
        ->check(CLI::IsMember({"left", "right"}))
        ->option_text("left|right");
    add_bot(to);
    add_play_options(to, "Record a replay", "in real time");
  }

  void add_replay_options(CLI::App& to) {
    add_file(to, "FILE", request_.file, "A replay")->required();
    add_project(to);
    to.add_option("--to", request_.to, "Stop at that tick; in a window, start there, paused")
        ->type_name("TICK")
        ->transform(whole_number(0));
    add_play_options(to, "Write the replay as far as it was played, and all that follows taking over");
    add_capture(to);
    to.add_flag("--keyframe", request_.keyframe,
                "Play nothing: save the last keyframe up to that tick. Any version's will do")
        ->needs("--save")
        ->excludes("--screenshot", "--capture", "--record");
  }

  void add_edit_options(CLI::App& to) {
    EditorRequest& editor = request_.editor;
    add_simulation_options(to, "Start in play, paused after so many ticks");
    if (!program_.is_stock) to.add_option("PATH", editor.files, "Files of the game's to open")->type_name("");
    to.add_option("--open", editor.files, "A file to open as well")->type_name("FILE")->allow_extra_args(false);
    to.add_option("--panel", editor.panels, "A panel to bring to the front")
        ->type_name("TITLE")
        ->allow_extra_args(false);
    add_word(to, "--select", editor.selected, "The entity to select")->type_name("NAME");
    add_file(to, "--replay", request_.file, "A replay to put on the timeline")
        ->excludes("--load", "--seed", "--players");
    add_bot(to);
    to.add_flag("--headless", request_.headless, "No window; draws one frame and prints the checksum");
    add_screenshot(to, "Draw the editor's last frame to a file");
    add_data_folder(to);
  }

  void add_screenshot(CLI::App& to, const std::string& about) {
    to.add_option("--screenshot", request_.screenshot, about)->type_name("PNG")->check(png_name());
  }

  void add_ticks(CLI::App& to, const std::string& about) {
    to.add_option("--ticks", request_.ticks, about)->type_name("N")->transform(whole_number(0));
  }

  void add_simulation_options(CLI::App& to, const std::string& about_ticks,
                              const std::string& about_players = "How many players (1)") {
    add_project(to);
    add_file(to, "--load", request_.load, "Start from a save, which brings its seed and players");
    add_ticks(to, about_ticks);
    to.add_option("--seed", request_.seed, "The world's seed (random in a window, else 0)")
        ->type_name("N")
        ->transform(whole_number(0));
    to.add_option("--players", request_.players, about_players)->type_name("N")->transform(whole_number(1, UINT32_MAX));
  }

  void add_render_options(CLI::App& to) {
    to.add_option("FILE", request_.path, "A map, world, image or sprite sheet")->type_name("")->required();
    to.add_option("-o,--output", request_.output, "The picture to write")
        ->type_name("PNG")
        ->check(png_name())
        ->required();
    to.add_flag("--tiles-only", request_.tiles_only, "Leave out objects and the background");
    to.add_option_function<std::vector<std::int32_t>>(
          "--area", [this](const std::vector<std::int32_t>& numbers) { request_.area = area_of(numbers); },
          "The part to draw, in the map's pixels")
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->option_text("X,Y,W,H");
    to.add_option("--level", request_.level, "One map of a world")->type_name("NAME");
    to.add_option("--frame", request_.frame, "A sprite's frame, from 1")
        ->type_name("N")
        ->transform(whole_number(1, 65536));
  }

  void add_language(CLI::App& to, const std::string& about) {
    add_word(to, "--language", request_.language, about)->type_name("TAG");
  }

  void add_talk_options(CLI::App& to) {
    add_file(to, "FILE", request_.path, "A .yarn or .yarnproject file, or a folder")->required();
    add_word(to, "--node", request_.node, "Where to begin; by default Start, or else the file's first node")
        ->type_name("TITLE");
    add_language(to, "The translation to read, such as de");
    to.add_option("--seed", request_.seed, "For what is left to chance (0)")
        ->type_name("N")
        ->transform(whole_number(0));
  }

  void add_strings_options(CLI::App& to) {
    add_file(to, "PATH", request_.path, "A folder, or a .yarn or .yarnproject file; by default the working folder");
    add_language(to, "What the table is to be translated into; by default the name of its file");
    add_file(to, "-o,--output", request_.output, "The table, whose translations are kept; by default it is printed")
        ->type_name("CSV");
  }

  const Program& program_;
  Request request_;
  CLI::App app_;
};

}  // namespace

std::optional<Request> read_command_line(const Program& program, std::vector<std::string> arguments) {
  return CommandLine{program}.parse(std::move(arguments));
}

}  // namespace orrery::app
