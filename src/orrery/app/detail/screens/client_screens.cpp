// The screens of a visit to a server.

#include "orrery/app/detail/online/windowed_client.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"
#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app {
namespace {

constexpr std::size_t most_name_bytes = 96, most_password_bytes = 256;

/// Why the latest request was refused, or that one is under way, or else the hint.
void status_line(Shell& shell, Ui& ui, std::string_view hint = " ") {
  const std::string& refusal = shell.menus.shown.refusal;
  if (shell.visit->client.is_waiting()) return note(ui, "One moment…");
  if (refusal.empty()) return note(ui, hint);
  ui.label(sentence(archive::printable(refusal)), {0.85F, ui.theme.bad, Align::center});
}

/// One of a form's `count`, which Tab and Return step through. It returns whether Return was pressed in the last.
bool form_field(Shell& shell, Ui& ui, std::string_view text, std::string& value, FieldStyle style, int place,
                int count) {
  int& next = shell.visit->forms.next_field;
  const bool is_returned = ui.form_field(text, value, style);
  if (next == place) {
    ui.take_focus();
    next = -1;
  } else if (ui.has_focus() && (ui.input().key == "tab" || (is_returned && place + 1 < count))) {
    next = (place + 1) % count;
    ui.take_input();
  }
  return is_returned && place + 1 == count;
}

void send_credentials(Shell& shell) {
  WindowedClient& visit = *shell.visit;
  const WindowedClient::Forms& forms = visit.forms;
  if (!forms.registers) return visit.client.log_in(forms.account, forms.password);
  if (forms.password == forms.password_again) return visit.client.sign_up(forms.account, forms.password);
  shell.menus.shown.refusal = "the two passwords differ";
}

void ask_to_delete(Shell& shell, const std::string& name) {
  shell.ask({"Delete this character?", concat("“", one_line(name), "” will be gone for good, with all that they own."),
             "Delete", [&visit = *shell.visit, name] {
               visit.forms.is_deleting = false;
               if (!visit.client.is_waiting()) visit.client.delete_character(name);
             }});
}

void character_row(Shell& shell, Ui& ui, const World& world, const CharacterListing& listing) {
  WindowedClient& visit = *shell.visit;
  const std::string name{listing.name.view()};
  const auto& summary = shell.menus.character_choices.summary;
  const bool is_chosen = ui.entry(one_line(name), summary ? summary(world, listing.choices) : "");
  const bool is_erased = ui.has_focus() && ui.input().erase;
  if (visit.client.is_waiting() || (!is_chosen && !is_erased)) return;
  is_erased || visit.forms.is_deleting ? ask_to_delete(shell, name) : visit.client.enter(name);
}

void name_toggles(Shell& shell, Ui& ui, const World& world) {
  if (bool shows = shell.profile.get<MenuPreferences>().shows_names; ui.toggle("Show names", shows))
    shell.profile.edit<MenuPreferences>().shows_names = shows;
  bool shows_own = !world.query<const Persona, const NameTag>().empty();
  if (ui.toggle("Others see my name", shows_own)) shell.visit->client.show_name(shows_own);
}

}  // namespace

void connecting_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  if (!shell.visit) return shell.menus.close();
  const bool is_connecting = shell.visit->client.stage() == ClientStage::connecting;
  ui.window(is_connecting ? "Connecting…" : "Entering…", {.width = 28}, [&] {
    note(ui, one_line(shell.visit->address));
    if (ui.button("Cancel") || ui.cancelled()) shell.menus.leave_server();
  });
}

void log_in_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  if (!shell.visit) return shell.menus.close();
  WindowedClient::Forms& forms = shell.visit->forms;
  ui.window(shell.title(), {.width = 42}, [&] {
    const bool registers = ui.tabs({"Log in", "New account"}) == 1;
    if (std::exchange(forms.registers, registers) != registers) shell.menus.shown.refusal.clear();
    const int count = registers ? 3 : 2;
    const FieldStyle secret{most_password_bytes, true};
    form_field(shell, ui, "Account", forms.account, {most_name_bytes}, 0, count);
    ui.prefer_focus();
    bool is_sent = form_field(shell, ui, "Password", forms.password, secret, 1, count);
    if (!forms.account.empty()) ui.prefer_focus();
    if (registers) is_sent = form_field(shell, ui, "Once more", forms.password_again, secret, 2, count);
    status_line(shell, ui, registers ? "Use a password that you use nowhere else" : one_line(shell.visit->address));

    const bool is_ready = !forms.account.empty() && !forms.password.empty();
    ui.grid(2, [&] {
      is_sent = ui.button(registers ? "Register" : "Log in", is_ready) || is_sent;
      if (ui.button("Leave") || ui.cancelled()) shell.menus.leave_server();
    });
    if (is_sent && is_ready && !shell.visit->client.is_waiting()) send_credentials(shell);
  });
}

void characters_screen(Shell& shell, Ui& ui, const World& world) {
  if (!shell.visit) return shell.menus.close();
  WindowedClient::Forms& forms = shell.visit->forms;
  const List<CharacterListing> characters = shell.visit->client.characters();
  forms.is_deleting = forms.is_deleting && !characters.empty();
  ui.window("Your characters", {.width = 46}, [&] {
    ui.scroll("characters", 23, [&] {
      for (const CharacterListing& listing : characters) character_row(shell, ui, world, listing);
    });
    status_line(shell, ui,
                forms.is_deleting    ? "Choose one to delete"
                : characters.empty() ? "You have none yet"
                                     : "Choose who to play");
    ui.grid(3, [&] {
      if (ui.button("New character")) {
        forms.character.clear();
        shell.menus.shown.refusal.clear();
        shell.menus.open("new_character");
      }
      if (ui.button(forms.is_deleting ? "Stop deleting" : "Delete one", !characters.empty()))
        forms.is_deleting = !forms.is_deleting;
      if (ui.button("Leave")) shell.menus.leave_server();
    });
  });
}

void new_character_screen(Shell& shell, Ui& ui, const World& world) {
  if (!shell.visit) return shell.menus.close();
  WindowedClient::Forms& forms = shell.visit->forms;
  const auto& controls = shell.menus.character_choices.controls;
  ui.window("New character", {.width = forms.choices.empty() ? 40.0F : 64}, [&] {
    // Where there are choices, a Return after the name must not settle them unseen.
    bool is_sent = ui.form_field("Name", forms.character, {most_name_bytes}) && forms.choices.empty();
    if (controls) controls(ui, world, forms.choices);
    status_line(shell, ui);
    ui.grid(2, [&] {
      is_sent = ui.button("Create", !forms.character.empty()) || is_sent;
      back_button(shell, ui);
    });
    if (is_sent && !forms.character.empty() && !shell.visit->client.is_waiting())
      shell.visit->client.make_character(forms.character, forms.choices);
  });
}

void chat_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  if (!shell.visit || shell.visit->chat.show_open(ui, shell.visit->client)) shell.menus.close();
}

void dismissed_screen(Shell& shell, Ui& ui, const World& /*world*/) {
  if (!shell.visit) return shell.menus.close();
  ui.window("Disconnected", {.width = 40}, [&] {
    ui.label(sentence(archive::printable(shell.menus.shown.refusal)), {.align = Align::center});
    ui.space(0.5F);
    if (ui.button("Close") || ui.cancelled()) shell.menus.leave_server();
  });
}

void visit_menu(Shell& shell, Ui& ui, const World& world) {
  Menus& menus = shell.menus;
  ui.window("Menu", {.width = 28}, [&] {
    note(ui, "The world goes on meanwhile");
    if (ui.button("Resume")) menus.close();
    shell.add_extensions("pause", ui, world);
    if (ui.button("Chat")) {
      menus.close_all();
      menus.open("chat");
    }
    name_toggles(shell, ui, world);
    if (ui.button("Settings")) menus.open("settings");
    if (ui.button("Log off")) {
      shell.visit->client.log_off();
      menus.close_all();
    }
  });
}

}  // namespace orrery::app
