// How far a base can slide before another stops it. natives.h says what the function gives.
#pragma once

#include "runtime/geometry/base.h"

namespace drillbook::geometry {

Ticks free_run(const Base& a, const Base& b, int way, Ticks most);

}  // namespace drillbook::geometry
