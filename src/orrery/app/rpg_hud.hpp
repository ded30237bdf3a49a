#pragma once

namespace orrery {

class Menus;
class View;

/// Shows each local player's health, mana, statuses and abilities, what they are aiming, and the titles of regions. It
/// also has the first aim with the mouse while that is in use. The menus must outlive the view.
void rpg_hud(const Menus& menus, View& view);

}  // namespace orrery
