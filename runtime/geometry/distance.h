// How far apart two bases are, and which way. natives.h says what each function gives.
#pragma once

#include "runtime/geometry/base.h"

namespace drillbook::geometry {

Ticks gap(const Base& a, const Base& b);
Ticks overlap(const Base& a, const Base& b);
int bearing(const Base& a, const Base& b);

}  // namespace drillbook::geometry
