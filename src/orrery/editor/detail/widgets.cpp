#include "orrery/editor/detail/widgets.hpp"
