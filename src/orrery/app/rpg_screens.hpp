#pragma once

namespace orrery {

class Menus;
class UserData;
class View;

/// Adds the screens "bag" and "visit", and the HUD, for a game with the features of `rpg`. Call it before `run`, with
/// what will be given to that; `from_project` does so itself. A game's own screen of either name stays.
void rpg_screens(Menus& menus, View& view);

/// Puts the shops that sell between games on the title, as the screen "outfitter". Players then bring their profile's
/// `rpg::Outfit`, in place of anything else, and it gets the coins that they earn.
void rpg_outfitter(Menus& menus, UserData& data);

}  // namespace orrery
