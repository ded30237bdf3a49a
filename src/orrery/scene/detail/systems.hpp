#pragma once

namespace orrery {
class World;
}

namespace orrery::detail {

void turn(World& world);
void displace(World& world);
void wrap_around(World& world);
void follow_parents(World& world);
void animate(World& world);
void end_lifetimes(World& world);

}  // namespace orrery::detail
