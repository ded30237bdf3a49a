#pragma once

// All that a game needs.

#include "orrery/app/run.hpp"
#include "orrery/content/project.hpp"
#include "orrery/content/properties.hpp"
#include "orrery/core/easing.hpp"
#include "orrery/core/noise.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/physics/contacts.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/states.hpp"
