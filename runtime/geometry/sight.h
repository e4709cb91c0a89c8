// Arcs, and lines through bases. natives.h says what each function gives.
#pragma once

#include "runtime/geometry/base.h"

namespace drillbook::geometry {

bool in_arc(const Base& a, const Base& b, std::int64_t spread);
Ticks crossing(Vector from, Vector to, const Base& base);

}  // namespace drillbook::geometry
